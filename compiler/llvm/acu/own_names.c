#include "llvm/acu/own_names.h"

#include "llvm/helpers.h"

#include <string.h>

/* The maths names stand for their float and long double forms too. */
static const char maths[] =
    " exp10 fmax fmin frexp ldexp llrint llround logb lrint lround roundeven"
    " sincos ";
static const char others[] =
    " bcmp bzero calloc fputc fputs fwrite malloc memccpy memchr memcmp memcpy memmove mempcpy"
    " memrchr memset putchar puts stpcpy strchr strcmp strcpy strdup strlen strncmp strncpy"
    " strnlen strrchr wcslen ";

static bool is_listed(const char *list, const char *name, size_t length)
{
    for (const char *at = list; at[1]; at = strchr(at + 1, ' '))
        if (strncmp(at + 1, name, length) == 0 && at[1 + length] == ' ')
            return true;
    return false;
}

static bool is_math(const char *name, size_t length)
{
    char stem[16] = {0};
    return length < sizeof stem &&
           (ir_math_find(memcpy(stem, name, length)) || is_listed(maths, name, length));
}

bool own_names_is_libcall(const char *name)
{
    size_t length = strlen(name);
    return is_listed(others, name, length) || is_math(name, length) ||
           (length && strchr("fl", name[length - 1]) && is_math(name, length - 1));
}

/* LLVM has the absolute value of the least integer undefined, so wrapping rules those out. */
static void add_by_options(Emitter *emitter, NameList *names)
{
    static const char *const absolutes[] = {"abs", "labs", "llabs"};
    VEC_EACH (name, emitter->options->not_builtin)
        VEC_PUSH(emitter->arena, *names, *name);
    for (size_t i = 0; i < COUNT_OF(absolutes) && emitter->ir->signed_wraps; i++)
        VEC_PUSH(emitter->arena, *names, absolutes[i]);
}

/* A function is the C library's if a system header declares it and the module does not define it.
   Calls to any other are left as they are, and no other call is turned into one to it. */
void own_names_protect(Emitter *emitter)
{
    NameList names = {0};
    add_by_options(emitter, &names);
    VEC_EACH (entry, emitter->ir->globals) {
        const IrObject *object = *entry;
        LLVMValueRef global = emitter->objects[object->id].on_acu;
        if (!global || !object->name || (object->is_system && !object->is_defined))
            continue;
        if (LLVMIsAFunction(global))
            emit_add_attribute(emitter, global, "nobuiltin", 0);
        if (object->linkage != IR_INTERNAL && own_names_is_libcall(object->name))
            VEC_PUSH(emitter->arena, names, object->name);
    }

    for (LLVMValueRef function = LLVMGetFirstFunction(emitter->module); function;
         function = LLVMGetNextFunction(function)) {
        if (LLVMIsDeclaration(function))
            continue;
        if (emitter->options->no_builtins)
            emit_mark(function, "no-builtins");
        VEC_EACH (name, names)
            emit_mark(function, arena_printf(emitter->arena, "no-builtin-%s", *name));
    }
}
