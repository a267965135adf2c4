#include "ir/text/listing.h"

#include "ir/text/schema.h"

typedef struct Lister {
    Arena *arena;
    bool *is_seen; /* by object */
    IrObjectList objects;
    bool *is_used, *is_written; /* by variable */
} Lister;

static void note_object(Lister *lister, IrObject *object)
{
    if (object && !lister->is_seen[object->id]) {
        lister->is_seen[object->id] = true;
        VEC_PUSH(lister->arena, lister->objects, object);
    }
}

static void note_value(Lister *lister, const IrValue *value)
{
    note_object(lister, value->kind == IR_ADDRESS ? value->object : value->plane);
    if (value->kind == IR_VARIABLE)
        lister->is_used[value->id] = true;
}

static void note_inst(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Lister *lister = context;
    IR_EACH_OPERAND (operand, inst)
        note_value(lister, *operand);
    if (inst->dst)
        note_value(lister, inst->dst);
    if (inst->dst && inst->dst->kind == IR_VARIABLE)
        lister->is_written[inst->dst->id] = true;
    if (inst->op == IR_CALL)
        VEC_EACH (slot, inst->call->slots)
            note_object(lister, *slot);
    char *record = ir_form_record(inst);
    for (const IrAttribute *it = ir_form_attributes(inst->op); record && it->words; it++)
        if (it->kind == IR_ATTRIBUTE_OBJECT)
            note_object(lister, *(IrObject **)(record + it->offset));
}

static void note_function(Lister *lister, IrFunction *function)
{
    lister->is_used = ARENA_ARRAY(lister->arena, bool, function->variables.count);
    lister->is_written = ARENA_ARRAY(lister->arena, bool, function->variables.count);
    ir_walk(&function->body, note_inst, lister);
}

/* A name goes to the external object that has it, or else to the first. */
static bool *choose_owners(Arena *arena, const IrModule *module, const bool *is_listed)
{
    bool *is_owner = ARENA_ARRAY(arena, bool, module->object_count);
    Map taken = {0};
    VEC_EACH (entry, module->globals) {
        IrObject *object = *entry;
        if (!object->name || !is_listed[object->id] || map_get(&taken, object->name))
            continue;
        IrObject *external = map_get(&module->externals, object->name);
        IrObject *owner = external && is_listed[external->id] ? external : object;
        map_put(arena, &taken, object->name, owner);
        is_owner[owner->id] = true;
    }
    return is_owner;
}

IrListing ir_list_module(Arena *arena, const IrModule *module)
{
    Lister lister = {.arena = arena, .is_seen = ARENA_ARRAY(arena, bool, module->object_count)};
    VEC_EACH (function, module->functions) {
        note_object(&lister, (*function)->object);
        note_function(&lister, *function);
    }
    VEC_EACH (object, module->globals) {
        if ((*object)->storage == IR_STATIC && (*object)->is_defined)
            note_object(&lister, *object);
        VEC_EACH (relocation, (*object)->relocations)
            note_object(&lister, relocation->target);
    }
    return (IrListing){lister.is_seen, choose_owners(arena, module, lister.is_seen)};
}

IrUndeclared ir_list_undeclared(Arena *arena, const IrModule *module, IrFunction *function)
{
    Lister lister = {.arena = arena, .is_seen = ARENA_ARRAY(arena, bool, module->object_count)};
    VEC_EACH (slot, function->slots)
        lister.is_seen[(*slot)->id] = true;
    VEC_EACH (local, function->locals)
        lister.is_seen[(*local)->id] = true;
    note_function(&lister, function);

    IrUndeclared undeclared = {0};
    VEC_EACH (object, lister.objects)
        if ((*object)->storage > IR_CODE)
            VEC_PUSH(arena, undeclared.objects, *object);
    VEC_EACH (entry, function->variables) {
        IrValue *variable = *entry;
        if (lister.is_used[variable->id] && variable != function->result.value &&
            (variable->plane || !lister.is_written[variable->id]))
            VEC_PUSH(arena, undeclared.variables, variable);
    }
    return undeclared;
}
