/* What runs when an object file is loaded: it checks the processor and the runtime, tells the
   runtime of its plural statics, starts the machine, and then runs the program's own constructors.
 */
#include "llvm/acu/acu.h"
#include "llvm/x86/x86.h"

#include "sema/tree.h"

#include "ir/profile.h"

#include <string.h>

typedef VEC(LLVMValueRef) ValueList;

void emit_in_section(Emitter *emitter, const char *section, LLVMValueRef value)
{
    LLVMValueRef global = emit_private_constant(emitter, value);
    LLVMSetSection(global, section);
    LLVMSetUnnamedAddress(global, LLVMNoUnnamedAddr);
    bool is_pointer = LLVMTypeOf(value) == emitter->ptr;
    LLVMSetAlignment(global, is_pointer ? 8 : 1);
    LLVMSetGlobalConstant(global, !is_pointer);
    VEC_PUSH(emitter->arena, emitter->kept, global);
}

static LLVMValueRef record(const Emitter *emitter, LLVMValueRef *fields, size_t count)
{
    return LLVMConstStructInContext(emitter->context, fields, count, false);
}

static LLVMValueRef table(const Emitter *emitter, const ValueList *rows)
{
    if (!rows->count)
        return LLVMConstNull(emitter->ptr);
    return emit_private_constant(
        emitter, LLVMConstArray2(LLVMTypeOf(rows->items[0]), rows->items, rows->count));
}

/* An MplStatic. */
static LLVMValueRef describe_static(Emitter *emitter, const IrObject *object)
{
    LLVMValueRef image = emit_image(emitter, object);
    int64_t unit = object->unit ? object->unit : object->is_typed;
    LLVMValueRef fields[] = {emit_global(emitter, object), emit_i64(emitter, object->size),
                             emit_i64(emitter, object->align), emit_i64(emitter, unit),
                             image ? image : LLVMConstNull(emitter->ptr)};
    return record(emitter, fields, COUNT_OF(fields));
}

/* An MplFixup. */
static LLVMValueRef describe_fixup(Emitter *emitter, const IrObject *object,
                                   const IrRelocation *relocation)
{
    LLVMValueRef offset = emit_i64(emitter, relocation->offset);
    LLVMValueRef fields[] = {LLVMConstGEP2(emitter->i8, emit_image(emitter, object), &offset, 1),
                             emit_global(emitter, relocation->target),
                             emit_i64(emitter, relocation->addend),
                             emit_i64(emitter, !object->is_plural)};
    return record(emitter, fields, COUNT_OF(fields));
}

/* Any file of the program may define it, a C file too, or none. */
static LLVMValueRef shape_hook(const Emitter *emitter)
{
    LLVMValueRef hook = LLVMGetNamedFunction(emitter->module, "mpl_choose_shape");
    if (!hook) {
        hook = LLVMAddFunction(emitter->module, "mpl_choose_shape",
                               LLVMFunctionType(emitter->void_type, NULL, 0, true));
        LLVMSetLinkage(hook, LLVMExternalWeakLinkage);
    }
    return hook;
}

static LLVMValueRef address_or_null(Emitter *emitter, const IrObject *object)
{
    return object ? emit_global(emitter, object) : LLVMConstNull(emitter->ptr);
}

static int64_t largest_slots(const IrModule *ir)
{
    int64_t bytes = 0;
    VEC_EACH (function, ir->functions)
        if ((*function)->outgoing_size > bytes)
            bytes = (*function)->outgoing_size;
    return bytes;
}

/* An MplModule. */
static LLVMValueRef describe_module(Emitter *emitter)
{
    const IrModule *ir = emitter->ir;
    ValueList statics = {0}, fixups = {0};
    VEC_EACH (entry, ir->globals) {
        const IrObject *object = *entry;
        if (object->is_plural && object->is_defined)
            VEC_PUSH(emitter->arena, statics, describe_static(emitter, object));
        VEC_EACH (relocation, object->relocations)
            if (emit_is_fixup(relocation))
                VEC_PUSH(emitter->arena, fixups, describe_fixup(emitter, object, relocation));
    }
    LLVMValueRef fields[] = {LLVMConstNull(emitter->ptr),
                             emit_i64(emitter, 0),
                             emit_i32(emitter, ir->width),
                             emit_i32(emitter, ir->height),
                             shape_hook(emitter),
                             table(emitter, &statics),
                             emit_i64(emitter, (int64_t)statics.count),
                             table(emitter, &fixups),
                             emit_i64(emitter, (int64_t)fixups.count),
                             address_or_null(emitter, ir->observer),
                             address_or_null(emitter, ir->observed),
                             emit_i64(emitter, largest_slots(ir))};
    LLVMValueRef module = emit_private_constant(emitter, record(emitter, fields, COUNT_OF(fields)));
    LLVMSetGlobalConstant(module, false);
    return module;
}

/* A function that the loader calls with argc and argv. */
static Code begin_at_load(Emitter *emitter, const char *section)
{
    LLVMTypeRef parameters[] = {emitter->i32, emitter->ptr};
    LLVMValueRef function = LLVMAddFunction(
        emitter->module, "mpl.load", LLVMFunctionType(emitter->void_type, parameters, 2, false));
    LLVMSetLinkage(function, LLVMInternalLinkage);
    emit_in_section(emitter, section, function);
    return emit_code_begin(emitter, function);
}

static void end_at_load(Code *code)
{
    LLVMBuildRetVoid(code->builder);
    emit_code_end(code);
}

/* Passes on `argument`, or else argc and argv. */
static void call_at_load(Emitter *emitter, const char *section, const char *callee,
                         LLVMValueRef argument)
{
    Code code = begin_at_load(emitter, section);
    LLVMValueRef arguments[] = {argument ? argument : LLVMGetParam(code.function, 0),
                                LLVMGetParam(code.function, 1)};
    emit_external_call(&code, callee, emitter->void_type, arguments, argument ? 1 : 2);
    end_at_load(&code);
}

/* The reference is weak, so that an object file with no plural code links without the runtime. */
static void require_extensions(Emitter *emitter)
{
    LLVMTypeRef type = LLVMFunctionType(emitter->void_type, &emitter->i64, 1, false);
    LLVMValueRef require = LLVMAddFunction(emitter->module, "mpl_require_extensions", type);
    LLVMSetLinkage(require, LLVMExternalWeakLinkage);
    LLVMValueRef needed = emit_i64(emitter, (int64_t)emitter->target->extensions);

    Code code = begin_at_load(emitter, ".init_array.00100");
    x86_use_baseline(code.function);
    Detour detour = emit_detour(&code, LLVMBuildIsNotNull(code.builder, require, ""));
    LLVMBuildCall2(code.builder, type, require, &needed, 1, "");
    emit_detour_end(&code, &detour);
    end_at_load(&code);
}

/* libmpl has its routines for several processors, and runs only those that suit this one. */
static bool is_part_of_library(const IrModule *module)
{
    VEC_EACH (function, module->functions) {
        const IrObject *object = (*function)->object;
        const Symbol *symbol = object->symbol;
        if (object->linkage == IR_EXTERNAL && symbol && symbol->is_library)
            return true;
    }
    return false;
}

static bool is_runtime_name(LLVMValueRef global)
{
    size_t length;
    const char *name = LLVMGetValueName2(global, &length);
    return LLVMIsDeclaration(global) && LLVMGetLinkage(global) == LLVMExternalLinkage &&
           strncmp(name, "mpl_", strlen("mpl_")) == 0;
}

static bool uses_runtime(LLVMModuleRef module)
{
    for (LLVMValueRef it = LLVMGetFirstFunction(module); it; it = LLVMGetNextFunction(it))
        if (is_runtime_name(it))
            return true;
    for (LLVMValueRef it = LLVMGetFirstGlobal(module); it; it = LLVMGetNextGlobal(it))
        if (is_runtime_name(it))
            return true;
    return false;
}

static void require_abi(Emitter *emitter)
{
    const char *source = emitter->ir->name;
    LLVMValueRef arguments[] = {
        emit_i32(emitter, MPL_ABI_VERSION + emitter->ir->backend * MPL_ABI_BACKEND_UNIT),
        emit_private_constant(
            emitter, LLVMConstStringInContext2(emitter->context, source, strlen(source), false))};
    emit_in_section(emitter, MPL_ABI_SECTION, arguments[0]);
    Code code = begin_at_load(emitter, ".init_array.00099");
    if (emitter->target->extensions)
        x86_use_baseline(code.function);
    emit_external_call(&code, "mpl_require_abi", emitter->void_type, arguments,
                       COUNT_OF(arguments));
    end_at_load(&code);
}

void emit_startup(Emitter *emitter)
{
    if (emitter->target->extensions && !is_part_of_library(emitter->ir))
        require_extensions(emitter);
    const IrObject *hook = map_get(&emitter->ir->externals, "mpl_choose_shape");
    if (emitter->ir->uses_machine || emitter->ir->width || (hook && hook->is_defined)) {
        call_at_load(emitter, ".init_array.00101", "mpl_add_module", describe_module(emitter));
        call_at_load(emitter, ".init_array.00102", "mpl_start", NULL);
    }
    if (emitter->ir->profile)
        call_at_load(emitter, ".init_array.00101", "mpl_profile_register",
                     emit_global(emitter, emitter->ir->profile->unit));
    if (uses_runtime(emitter->module))
        require_abi(emitter);
    VEC_EACH (function, emitter->ir->functions) {
        if ((*function)->is_constructor)
            emit_in_section(emitter, ".init_array", emit_global(emitter, (*function)->object));
        if ((*function)->is_destructor)
            emit_in_section(emitter, ".fini_array", emit_global(emitter, (*function)->object));
    }
    if (!emitter->kept.count)
        return;
    LLVMValueRef list = LLVMConstArray2(emitter->ptr, emitter->kept.items, emitter->kept.count);
    LLVMValueRef used = LLVMAddGlobal(emitter->module, LLVMTypeOf(list), "llvm.compiler.used");
    LLVMSetInitializer(used, list);
    LLVMSetLinkage(used, LLVMAppendingLinkage);
    LLVMSetSection(used, "llvm.metadata");
}
