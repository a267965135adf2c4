/* Where the active set can change: inside a plural if, inside `all`, and inside a block that PEs
   leave from one of those. */
#include "passes/steps.h"

typedef VEC(IrInst *) InstList;

typedef struct Marker {
    Arena *arena;
    InstList *exits; /* by block */
} Marker;

static bool has_own_set(const IrInst *inst)
{
    return inst->op == IR_ALL || (inst->op == IR_IF && inst->a->is_plural) ||
           (inst->op == IR_BLOCK && inst->is_masked);
}

/* Inner blocks are settled first, since an exit through a masked one parks PEs too. */
static void mark_list(Marker *marker, IrList *list)
{
    IR_EACH (inst, list) {
        mark_list(marker, &inst->body);
        mark_list(marker, &inst->otherwise);
        if (inst->op == IR_EXIT)
            VEC_PUSH(marker->arena, marker->exits[inst->target->id], inst);
        VEC_EACH (exit, marker->exits[inst->id])
            for (const IrInst *between = (*exit)->parent; between != inst && !inst->is_masked;
                 between = between->parent)
                inst->is_masked = has_own_set(between);
    }
}

void scopes_mark(Pass *pass, IrFunction *function)
{
    ir_number(function);
    mark_list(
        &(Marker){&pass->scratch, ARENA_ARRAY(&pass->scratch, InstList, function->inst_count)},
        &function->body);
}

typedef struct Callers {
    const IrFunction *function;
    bool changed;
} Callers;

static bool is_all_active_at(const IrFunction *function, const IrInst *inst)
{
    const IrInst *scope = inst->parent;
    while (scope && !has_own_set(scope))
        scope = scope->parent;
    if (!scope)
        return function->starts_all_active;
    return scope->op == IR_ALL && !scope->a && scope->remote.network == IR_OWN;
}

static void refute(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Callers *callers = context;
    IR_EACH_OPERAND (operand, inst) {
        IrFunction *named = (*operand)->kind == IR_ADDRESS ? (*operand)->object->function : NULL;
        bool is_call = inst->op == IR_CALL && operand == &inst->a;
        if (named && named->starts_all_active &&
            !(is_call && is_all_active_at(callers->function, inst))) {
            named->starts_all_active = false;
            callers->changed = true;
        }
    }
}

void scopes_find_all_active(Pass *pass)
{
    IrModule *module = pass->module;
    VEC_EACH (entry, module->functions) {
        IrFunction *function = *entry;
        bool is_hidden = function->object->linkage == IR_INTERNAL && !function->is_destructor;
        function->starts_all_active = function->is_main || (is_hidden && pass->options->level > 0);
        ir_number(function);
    }
    VEC_EACH (object, module->globals)
        VEC_EACH (relocation, (*object)->relocations)
            if (relocation->target->function)
                relocation->target->function->starts_all_active = false;

    for (bool changed = true; changed;) {
        changed = false;
        VEC_EACH (function, module->functions) {
            Callers callers = {*function, false};
            ir_walk(&(*function)->body, refute, &callers);
            changed |= callers.changed;
        }
    }
}
