/* Notes on each load and store what it lies in, and whether it is aligned. */
#include "analysis/address.h"
#include "analysis/alignment.h"
#include "passes/steps.h"

/* `alignment` is NULL if only objects are to be trusted. */
static bool is_aligned(const FunctionAlignment *alignment, IrValue *address, int64_t unit)
{
    if (unit == 1 || (alignment && alignment_is_whole(alignment, address)))
        return true;
    IrAddress parts = address_of(address);
    for (const IrInst *step; (step = ir_defined_by(address, IR_OFFSET));)
        address = step->a;
    /* Every object in PE memory starts on a word. */
    return (parts.object || (alignment && alignment_is_whole(alignment, address))) &&
           parts.from_object % unit == 0 && parts.stride % unit == 0;
}

static void annotate(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    if (!ir_is_access(inst))
        return;
    int64_t size = ir_type_size(address_access_type(inst));
    inst->memory.object = address_of(inst->memory.address).object;
    inst->memory.is_aligned = is_aligned(context, inst->memory.address, size < 4 ? size : 4);
}

void addresses_run(Pass *pass)
{
    FunctionAlignment *alignments = pass_enabled(pass, OPTIMIZE_ALIGNMENT)
                                        ? alignment_compute(&pass->scratch, pass->module)
                                        : NULL;
    VEC_EACH (function, pass->module->functions)
        if ((*function)->uses_pes)
            ir_walk(&(*function)->body, annotate,
                    alignments ? &alignments[(*function)->object->id] : NULL);
}
