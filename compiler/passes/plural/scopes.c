/* Where the active set can change: inside a plural if, inside `all`, and inside a block that PEs
   leave from one of those. */
#include "passes/steps.h"

#include <string.h>

typedef VEC(IrInst *) InstList;

typedef struct Marker {
    Arena *arena;
    InstList *exits; /* by block */
} Marker;

static bool has_own_set(const IrInst *inst)
{
    return inst->op == IR_ALL || (inst->op == IR_IF && inst->a->is_plural) ||
           ir_is_masked_block(inst);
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
            for (const IrInst *between = (*exit)->parent; between != inst && !inst->block.is_masked;
                 between = between->parent)
                inst->block.is_masked = has_own_set(between);
    }
}

void scopes_mark(Pass *pass, IrFunction *function)
{
    ir_number(function);
    mark_list(
        &(Marker){&pass->scratch, ARENA_ARRAY(&pass->scratch, InstList, function->inst_count)},
        &function->body);
}

/* All that is assumed until a call is found that says otherwise. */
typedef struct Callers {
    const IrFunction *function;
    bool c_is_all_active; /* the program's own C code runs only with all PEs active */
    bool changed;
} Callers;

bool scopes_is_all_active(const IrFunction *function, const IrInst *inst)
{
    const IrInst *scope = inst->parent;
    while (scope && !has_own_set(scope))
        scope = scope->parent;
    if (!scope)
        return function->starts_all_active;
    return scope->op == IR_ALL && !scope->a && scope->remote.network == IR_OWN;
}

static void clear(Callers *callers, bool *assumption)
{
    callers->changed |= *assumption;
    *assumption = false;
}

static void may_run_masked(Callers *callers, IrObject *object)
{
    if (object->function)
        clear(callers, &object->function->starts_all_active);
    else if (object->storage == IR_CODE && !object->is_system)
        clear(callers, &callers->c_is_all_active);
}

/* The C library may run any C code that it was ever given: at exit, on a signal, in a fork. */
static bool may_run_c(const IrInst *call)
{
    const IrObject *callee = ir_callee(call);
    return !callee ||
           !(callee->function || call->call->is_library || strncmp(callee->name, "mpl_", 4) == 0);
}

static void refute(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Callers *callers = context;
    bool is_masked_call = inst->op == IR_CALL && !scopes_is_all_active(callers->function, inst);
    if (is_masked_call && may_run_c(inst))
        clear(callers, &callers->c_is_all_active);
    IR_EACH_OPERAND (operand, inst) {
        bool is_callee = inst->op == IR_CALL && operand == &inst->call->callee;
        if ((*operand)->kind == IR_ADDRESS && (is_masked_call || !is_callee))
            may_run_masked(callers, (*operand)->object);
    }
}

void scopes_find_all_active(Pass *pass)
{
    IrModule *module = pass->module;
    bool is_optimizing = pass->options->level > 0;
    Callers callers = {.c_is_all_active = pass->options->world != WORLD_OPEN};
    VEC_EACH (entry, module->functions) {
        IrFunction *function = *entry;
        function->starts_all_active =
            function->is_main || (is_optimizing && !function->is_destructor);
        ir_number(function);
    }
    VEC_EACH (object, module->globals)
        VEC_EACH (relocation, (*object)->relocations)
            may_run_masked(&callers, relocation->target);

    do {
        callers.changed = false;
        VEC_EACH (entry, module->functions) {
            IrFunction *function = *entry;
            if (!callers.c_is_all_active && function->object->linkage != IR_INTERNAL &&
                !function->is_main)
                clear(&callers, &function->starts_all_active);
            callers.function = function;
            ir_walk(&function->body, refute, &callers);
        }
    } while (callers.changed);
}
