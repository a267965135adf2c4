/* Marks the kernels that pass over the empty stretches of their domains. */
#include "ir/kernel.h"
#include "passes/steps.h"

static void choose(void *context, IrList *list, IrInst *inst)
{
    (void)context, (void)list;
    if (inst->op == IR_KERNEL)
        inst->kernel->is_sparse = inst->kernel->domain && !(inst->kernel->traits & IR_WHOLE) &&
                                  !(inst->a && ir_kernel_swaps(inst->kernel));
}

void sparse_run(Pass *pass, IrFunction *function)
{
    const IrModule *module = pass->module;
    if (!module->width || module->width * module->height > MPL_GRAIN)
        ir_walk(&function->body, choose, NULL);
}
