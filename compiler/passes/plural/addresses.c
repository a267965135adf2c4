/* Notes on each load and store what it lies in, and whether it is aligned. */
#include "analysis/address.h"
#include "passes/steps.h"

static void annotate(void *context, IrList *list, IrInst *inst)
{
    (void)context, (void)list;
    if (!ir_is_access(inst))
        return;
    IrAddress address = address_of(inst->memory.address);
    int64_t size = ir_type_size(address_access_type(inst));
    int64_t unit = size < 4 ? size : 4;
    inst->memory.object = address.object;
    /* Every object in PE memory starts on a word. */
    inst->memory.is_aligned = unit == 1 || (address.object && address.from_object % unit == 0 &&
                                            address.stride % unit == 0);
}

void addresses_run(Pass *pass, IrFunction *function)
{
    (void)pass;
    ir_walk(&function->body, annotate, NULL);
}
