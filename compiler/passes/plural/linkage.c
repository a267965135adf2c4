/* What the rest of the program can see of this module. */
#include "passes/steps.h"

typedef struct Reach {
    Pass *pass;
    bool *is_reached; /* by object */
    IrObjectList pending;
} Reach;

void linkage_internalize(Pass *pass)
{
    World world = pass->options->world;
    VEC_EACH (entry, pass->module->globals) {
        IrObject *object = *entry;
        const IrFunction *function = object->function;
        if (object->is_plural && object->is_defined && !object->is_visible && world != WORLD_OPEN)
            object->linkage = IR_INTERNAL;
        /* Singular names stay: the C library may want them, as it would from a C program. */
        if (function && function->uses_pes && !function->is_main && world == WORLD_CLOSED &&
            object != map_get(&pass->module->externals, "mpl_choose_shape"))
            object->linkage = IR_INTERNAL;
    }
}

static void reach_object(Reach *reach, IrObject *object)
{
    if (!reach->is_reached[object->id])
        VEC_PUSH(&reach->pass->scratch, reach->pending, object);
    reach->is_reached[object->id] = true;
}

static void reach_operands(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    IR_EACH_OPERAND (operand, inst)
        if ((*operand)->kind == IR_ADDRESS)
            reach_object(context, (*operand)->object);
}

void linkage_prune(Pass *pass)
{
    IrModule *module = pass->module;
    Reach reach = {pass, ARENA_ARRAY(&pass->scratch, bool, module->object_count), {0}};
    VEC_EACH (object, module->globals) {
        const IrFunction *function = (*object)->function;
        if (!function || (*object)->linkage != IR_INTERNAL || function->is_constructor ||
            function->is_destructor)
            reach_object(&reach, *object);
    }
    for (size_t i = 0; i < reach.pending.count; i++) {
        IrObject *object = reach.pending.items[i];
        VEC_EACH (relocation, object->relocations)
            reach_object(&reach, relocation->target);
        if (object->function)
            ir_walk(&object->function->body, reach_operands, &reach);
    }
    size_t kept = 0;
    VEC_EACH (function, module->functions)
        if (reach.is_reached[(*function)->object->id])
            module->functions.items[kept++] = *function;
    module->functions.count = kept;
}
