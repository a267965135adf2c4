/* Code under a plural condition is guarded by a test for an empty set. Short stretches that are
   harmless without it are better off outside the guard. */
#include "analysis/address.h"
#include "passes/steps.h"

enum { LONGEST_UNGUARDED = 16, LONGEST_EARLY_START = 24 };

/* Whether it is quick, and safe to run for no PE. */
static bool can_run_unguarded(const IrInst *inst)
{
    if (inst->remote.network == IR_ROUTER || inst->remote.network == IR_PROC)
        return false;
    switch (inst->op) {
    case IR_LOAD:
    case IR_STORE:
        return !inst->a->is_plural && address_is_inside_object(inst) &&
               (inst->on_pe || (inst->op == IR_LOAD && !inst->is_volatile));
    case IR_FETCH:
        return inst->remote.east->kind == IR_CONSTANT && inst->remote.south->kind == IR_CONSTANT;
    case IR_SDIV:
    case IR_UDIV:
    case IR_SREM:
    case IR_UREM: return inst->b->kind == IR_CONSTANT && inst->b->integer > 0;
    case IR_MATH:
    case IR_FDIV: return false;
    default:
        return ir_op_flags(inst->op) & IR_PURE &&
               (inst->dst->is_plural || inst->dst->kind == IR_TEMP);
    }
}

/* Tests on a PE's position leave whole tiles empty, in a pattern that is easily predicted. */
static bool is_positional(const IrValue *value, int depth)
{
    if (!value || !value->is_plural || value->kind == IR_MACHINE)
        return true;
    const IrInst *def = value->kind == IR_TEMP && depth < 6 ? value->def : NULL;
    return def && ir_op_flags(def->op) & IR_PURE && is_positional(def->a, depth + 1) &&
           is_positional(def->b, depth + 1) && is_positional(def->c, depth + 1);
}

static IrInst *guard_of(const IrInst *block)
{
    IrInst *skip = block->op == IR_BLOCK ? block->body.first : NULL;
    return skip && skip->op == IR_SKIP && skip->target == block ? skip : NULL;
}

/* In a tile, a test on data is mispredicted often enough to cost more than a short arm. */
static bool is_better_unguarded(const IrInst *block)
{
    const IrInst *skip = guard_of(block);
    if (!skip)
        return false;
    int length = 0;
    for (const IrInst *inst = skip->next; inst; inst = inst->next) {
        if (!can_run_unguarded(inst))
            return false;
        length += ir_is_plural(inst) && inst->op != IR_MOVE;
    }
    return length <= LONGEST_UNGUARDED && !is_positional(skip->a, 0);
}

static void unguard(IrList *list, bool is_in_kernel)
{
    IR_EACH (inst, list) {
        unguard(&inst->body, is_in_kernel || inst->op == IR_KERNEL);
        unguard(&inst->otherwise, is_in_kernel);
        if (is_in_kernel && is_better_unguarded(inst)) {
            ir_remove(&inst->body, inst->body.first);
            ir_splice(list, inst, &inst->body);
            ir_remove(list, inst);
        }
    }
}

static bool can_start_early(const IrInst *inst)
{
    return can_run_unguarded(inst) ||
           (inst->mask && (inst->op == IR_REDUCE || inst->op == IR_SCAN || inst->op == IR_CHECK ||
                           (inst->op == IR_SEND && inst->remote.route == IR_ROUTE_PACKED)));
}

/* A block with a reduction cannot join a kernel, but what leads up to the reduction can. */
static void start_early(void *context, IrList *list, IrInst *block)
{
    (void)context;
    IrInst *skip = guard_of(block), *last = NULL;
    int length = 0;
    for (IrInst *inst = skip ? skip->next : NULL;
         inst && can_start_early(inst) && length <= LONGEST_EARLY_START; inst = inst->next) {
        length += ir_is_plural(inst) && inst->op != IR_MOVE;
        last = inst->op == IR_REDUCE ? inst : last;
    }
    for (IrInst *moved = NULL; moved != last;) {
        moved = skip->next;
        ir_remove(&block->body, moved);
        ir_insert(list, block, moved);
    }
}

void guards_start_early(Pass *pass, IrFunction *function)
{
    (void)pass;
    ir_walk(&function->body, start_early, NULL);
}

void guards_run(Pass *pass, IrFunction *function)
{
    (void)pass;
    unguard(&function->body, false);
}
