/* Functions and static objects as LLVM globals. A plural object's global holds the number of the
   cell that has its offset on each array. */
#include "llvm/acu/acu.h"

#include "llvm/abi/abi.h"
#include "llvm/acu/own_names.h"

#include <stdlib.h>
#include <string.h>

static void set_linkage(LLVMValueRef global, const IrObject *object)
{
    static const LLVMLinkage linkages[] = {LLVMInternalLinkage, LLVMExternalLinkage,
                                           LLVMWeakAnyLinkage, LLVMCommonLinkage};
    if (object->is_defined)
        LLVMSetLinkage(global, object->name ? linkages[object->linkage] : LLVMPrivateLinkage);
    else if (object->linkage == IR_WEAK)
        LLVMSetLinkage(global, LLVMExternalWeakLinkage);
    if (object->linkage != IR_INTERNAL && object->visibility > VISIBILITY_DEFAULT)
        LLVMSetVisibility(global, object->visibility == VISIBILITY_HIDDEN
                                      ? LLVMHiddenVisibility
                                      : LLVMProtectedVisibility);
}

/* External names are taken first, and an internal one never takes the name of a library's. */
static const char *symbol_name(const Emitter *emitter, const IrObject *object)
{
    if (!object->name)
        return "mpl.data";
    bool is_contested = map_get(&emitter->ir->externals, object->name) ||
                        strncmp(object->name, "mpl_", strlen("mpl_")) == 0 ||
                        own_names_is_libcall(object->name);
    if (object->linkage == IR_INTERNAL && is_contested &&
        map_get(&emitter->ir->externals, object->name) != object)
        return arena_printf(emitter->arena, "%s.%d", object->name, object->id);
    return object->name;
}

LLVMValueRef emit_declare_function(Emitter *emitter, const IrObject *object, LLVMTypeRef type)
{
    Binding *binding = &emitter->objects[object->id];
    if (binding->on_acu)
        return binding->on_acu;
    const char *name = symbol_name(emitter, object);
    LLVMValueRef function = object->is_defined ? NULL : LLVMGetNamedFunction(emitter->module, name);
    if (!function)
        function = LLVMAddFunction(emitter->module, name, type);
    set_linkage(function, object);
    if (object->is_noreturn)
        emit_add_attribute(emitter, function, "noreturn", 0);
    if (object->returns_twice)
        emit_add_attribute(emitter, function, "returns_twice", 0);
    return binding->on_acu = function;
}

bool emit_is_fixup(const IrRelocation *relocation)
{
    return relocation->target->is_plural && !relocation->is_to_symbol;
}

static int compare_relocations(const void *left, const void *right)
{
    const IrRelocation *a = left, *b = right;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static LLVMValueRef image_bytes(const Emitter *emitter, const IrObject *object, int64_t from,
                                int64_t to)
{
    if (from >= object->image_size)
        return LLVMConstNull(LLVMArrayType2(emitter->i8, to - from));
    return LLVMConstStringInContext2(emitter->context, (const char *)object->image + from,
                                     to - from, true);
}

/* The first value as a packed struct of bytes and addresses. If `is_outline`, only its type is
   right: the addresses may not exist yet. Those of plural objects are left to the runtime. */
static LLVMValueRef image_constant(Emitter *emitter, const IrObject *object, bool is_outline)
{
    VEC(LLVMValueRef) parts = {0};
    int64_t done = 0;
    VEC_EACH (relocation, object->relocations) {
        LLVMValueRef address = LLVMConstNull(emitter->ptr),
                     addend = emit_i64(emitter, relocation->addend);
        if (!is_outline && !emit_is_fixup(relocation))
            address =
                LLVMConstGEP2(emitter->i8, emit_global(emitter, relocation->target), &addend, 1);
        if (relocation->offset > done)
            VEC_PUSH(emitter->arena, parts, image_bytes(emitter, object, done, relocation->offset));
        VEC_PUSH(emitter->arena, parts, address);
        done = relocation->offset + 8;
    }
    if (object->image_size > done) {
        VEC_PUSH(emitter->arena, parts, image_bytes(emitter, object, done, object->image_size));
        done = object->image_size;
    }
    if (object->size > done || !parts.count)
        VEC_PUSH(emitter->arena, parts, image_bytes(emitter, object, done, object->size));
    return parts.count == 1
               ? parts.items[0]
               : LLVMConstStructInContext(emitter->context, parts.items, parts.count, true);
}

static bool needs_fixups(const IrObject *object)
{
    VEC_EACH (relocation, object->relocations)
        if (emit_is_fixup(relocation))
            return true;
    return false;
}

/* C may add a subscript to a visible object's symbol, so that is as large as the object. */
static LLVMTypeRef symbol_type(const Emitter *emitter, const IrObject *object)
{
    return object->is_visible && object->size > 8 ? LLVMArrayType2(emitter->i8, object->size)
                                                  : emitter->i64;
}

static LLVMValueRef declare_data(Emitter *emitter, const IrObject *object)
{
    LLVMTypeRef type = LLVMArrayType2(emitter->i8, 0);
    if (object->is_plural)
        type = symbol_type(emitter, object);
    else if (object->is_defined)
        type = LLVMTypeOf(image_constant(emitter, object, true));
    const char *name = symbol_name(emitter, object);
    LLVMValueRef global = object->is_defined ? NULL : LLVMGetNamedGlobal(emitter->module, name);
    if (!global)
        global = LLVMAddGlobal(emitter->module, type, name);
    set_linkage(global, object);
    LLVMSetAlignment(global, object->is_plural ? 8 : object->align);
    LLVMSetThreadLocal(global, object->is_thread_local);
    if (object->is_literal)
        LLVMSetUnnamedAddress(global, LLVMGlobalUnnamedAddr);
    LLVMSetGlobalConstant(global, object->is_constant && !object->is_plural &&
                                      object->linkage != IR_COMMON && !needs_fixups(object));
    return global;
}

LLVMValueRef emit_global(Emitter *emitter, const IrObject *object)
{
    if (object->storage == IR_CODE)
        return emit_declare_function(emitter, object,
                                     LLVMFunctionType(emitter->void_type, NULL, 0, true));
    Binding *binding = &emitter->objects[object->id];
    if (!binding->on_acu)
        binding->on_acu = declare_data(emitter, object);
    return binding->on_acu;
}

LLVMValueRef emit_image(const Emitter *emitter, const IrObject *object)
{
    return object->is_plural ? emitter->images[object->id] : emitter->objects[object->id].on_acu;
}

void emit_declare_globals(Emitter *emitter)
{
    VEC_EACH (function, emitter->ir->functions)
        emit_declare_function(emitter, (*function)->object,
                              abi_function_signature(emitter, *function).type);
    VEC_EACH (entry, emitter->ir->globals) {
        IrObject *object = *entry;
        if (object->relocations.count)
            qsort(object->relocations.items, object->relocations.count, sizeof(IrRelocation),
                  compare_relocations);
        if (object->storage == IR_STATIC && object->is_defined)
            emit_global(emitter, object);
    }
}

void emit_define_globals(Emitter *emitter)
{
    VEC_EACH (entry, emitter->ir->globals) {
        const IrObject *object = *entry;
        if (object->storage != IR_STATIC || !object->is_defined)
            continue;
        LLVMValueRef global = emit_global(emitter, object);
        LLVMSetInitializer(global, object->is_plural ? LLVMConstNull(symbol_type(emitter, object))
                                                     : image_constant(emitter, object, false));
        if (object->is_plural && (object->image || object->relocations.count)) {
            emitter->images[object->id] =
                emit_private_constant(emitter, image_constant(emitter, object, false));
            LLVMSetGlobalConstant(emitter->images[object->id], !needs_fixups(object));
        }
    }
}
