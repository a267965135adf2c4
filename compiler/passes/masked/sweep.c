/* Removes the writes that nothing reads before the next one, and what only they needed. */
#include "analysis/liveness.h"
#include "passes/steps.h"

static void sweep(void *context, IrList *list, IrInst *inst)
{
    if (((const Liveness *)context)->is_dead[inst->id])
        ir_remove(list, inst);
}

void sweep_run(Pass *pass, IrFunction *function)
{
    Liveness liveness = liveness_compute(&pass->scratch, function, LIVENESS_OF_ARRAY);
    ir_walk(&function->body, sweep, &liveness);
}
