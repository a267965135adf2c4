/* Functions and static objects. Only those that are external or referred to enter the module. */
#include "lower/lower.h"

#include "lower/lowering.h"

#include <string.h>

const char *lower_link_name(const Symbol *symbol)
{
    return symbol->link_name ? symbol->link_name : symbol->name;
}

bool lower_is_exported(const Symbol *symbol)
{
    return symbol->linkage == LINKAGE_EXTERNAL && !symbol->is_inline_only;
}

static bool returns_twice(const char *name)
{
    name += strspn(name, "_");
    return strcmp(name, "setjmp") == 0 || strcmp(name, "sigsetjmp") == 0 ||
           strcmp(name, "vfork") == 0 || strcmp(name, "getcontext") == 0;
}

static bool is_read_only(const Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->base;
    return (type->qualifiers & (QUALIFIER_CONST | QUALIFIER_VOLATILE)) == QUALIFIER_CONST;
}

static IrObject *object_for(Lowering *lowering, const Symbol *symbol)
{
    IrModule *module = lowering->builder.module;
    const char *name = lower_link_name(symbol);
    IrStorage storage = symbol->type->kind == TYPE_FUNCTION ? IR_CODE : IR_STATIC;
    bool is_plural = storage == IR_STATIC && type_is_plural(symbol->type);

    IrObject *object = lower_is_exported(symbol) ? map_get(&module->externals, name) : NULL;
    if (object && (object->storage != storage || object->is_plural != is_plural)) {
        lowering->conflict = symbol;
        object = NULL;
    }
    if (!object) {
        object = ir_object_new(module, storage, name);
        object->is_plural = is_plural;
        if (lower_is_exported(symbol)) {
            object->linkage = symbol->is_weak ? IR_WEAK : IR_EXTERNAL;
            object->returns_twice = returns_twice(name);
            map_put(module->arena, &module->externals, name, object);
        }
    }
    object->is_visible |= symbol->is_visible;
    object->is_system |= symbol->is_library || symbol->is_builtin ||
                         (symbol->location.file && symbol->location.file->is_system);
    if (symbol->visibility > object->visibility)
        object->visibility = symbol->visibility;
    object->is_noreturn |= symbol->is_noreturn;
    object->is_thread_local |= symbol->is_thread_local;
    module->uses_machine |= is_plural;
    if (storage == IR_STATIC)
        lower_link_record(lowering, symbol, NULL, is_plural ? MPL_SIGNATURE_RESULT : 0);
    return object;
}

IrValue *lower_symbol_address(Lowering *lowering, const Symbol *symbol)
{
    IrValue **address = &lowering->addresses[symbol->id];
    if (!*address && symbol->is_automatic)
        lower_allocate(lowering, symbol);
    if (!*address) {
        *address = ir_address(&lowering->builder, object_for(lowering, symbol));
        VEC_PUSH(lowering->arena, lowering->pending, symbol);
        if (symbol->linkage == LINKAGE_NONE)
            outline_variable(lowering, symbol, 0);
    }
    return ir_read(&lowering->builder, *address);
}

/* Whether the symbol's definition takes the place of any that the object has from another file. */
static bool claim(Lowering *lowering, const Symbol *symbol, IrObject *object)
{
    bool gives_way = symbol->is_weak || symbol->is_tentative;
    if (object->is_defined && (gives_way || object->linkage == IR_EXTERNAL)) {
        if (!gives_way)
            lowering->conflict = symbol;
        return false;
    }
    object->is_defined = true;
    object->symbol = symbol;
    if (lower_is_exported(symbol)) {
        object->linkage = symbol->is_weak ? IR_WEAK : IR_EXTERNAL;
        if (symbol->is_tentative && !symbol->is_weak && !symbol->is_thread_local)
            object->linkage = IR_COMMON;
    }
    return true;
}

static void define_data(Lowering *lowering, const Symbol *symbol, IrObject *object)
{
    int64_t size = type_size(symbol->type), align = symbol_alignment(symbol);
    size = symbol->image && symbol->image_size > size ? symbol->image_size : size;
    object->size = size > object->size ? size : object->size;
    object->align = align > object->align ? align : object->align;
    watch_static(lowering, symbol, object, size);
    if (!claim(lowering, symbol, object))
        return;

    object->is_literal = symbol->is_literal;
    object->is_constant = symbol->is_literal || is_read_only(symbol->type);
    object->image = symbol->image;
    object->image_size = symbol->image ? size : 0;
    object->relocations.count = 0;
    VEC_EACH (relocation, symbol->relocations) {
        IrObject *target = lower_symbol_address(lowering, relocation->target)->object;
        VEC_PUSH(lowering->arena, object->relocations,
                 (IrRelocation){relocation->offset, target, relocation->addend, false});
    }
}

const Symbol *lower_unit(IrModule *module, const Unit *unit)
{
    Lowering lowering = {.builder.module = module, .arena = module->arena};
    lowering.addresses = ARENA_ARRAY(module->arena, IrValue *, unit->symbol_count);
    watch_unit(&lowering);
    VEC_EACH (global, unit->globals) {
        const Symbol *symbol = *global;
        if ((symbol->is_defined || symbol->body) &&
            (lower_is_exported(symbol) || symbol->is_constructor || symbol->is_destructor))
            lower_symbol_address(&lowering, symbol);
    }
    for (size_t i = 0; i < lowering.pending.count && !lowering.conflict; i++) {
        const Symbol *symbol = lowering.pending.items[i];
        IrObject *object = lowering.addresses[symbol->id]->object;
        if (object->storage == IR_STATIC && symbol->is_defined)
            define_data(&lowering, symbol, object);
        else if (symbol->body && claim(&lowering, symbol, object))
            lower_function(&lowering, symbol, object);
    }
    return lowering.conflict;
}
