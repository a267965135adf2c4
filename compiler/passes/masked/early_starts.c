/* A guarded block with a reduction cannot join a kernel, but what leads up to the reduction can.
   That much moves in front of the block. */
#include "analysis/safety.h"
#include "passes/steps.h"

enum { LONGEST_EARLY_START = 24 };

static bool can_start_early(const IrInst *inst)
{
    return safety_needs_no_guard(inst) ||
           (inst->mask && (inst->op == IR_REDUCE || inst->op == IR_SCAN || inst->op == IR_CHECK ||
                           (inst->op == IR_SEND && inst->remote.route == IR_ROUTE_PACKED)));
}

static void start_early(void *context, IrList *list, IrInst *block)
{
    (void)context;
    IrInst *skip = ir_guard_of(block), *last = NULL;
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

void early_starts_run(Pass *pass, IrFunction *function)
{
    (void)pass;
    ir_walk(&function->body, start_early, NULL);
}
