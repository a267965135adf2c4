#include "ir/profile.h"
#include "passes/profile/profile.h"

/* After it, other PEs may be active, or control may have come from or gone elsewhere. Calls count
   things of their own, which must stay in order. */
static bool ends_run(const IrInst *inst)
{
    return ir_op_flags(inst->op) & IR_NESTS || inst->op == IR_LABEL || inst->op == IR_CALL ||
           inst->op == IR_TRAP || inst->target;
}

static void merge_list(Pass *pass, IrFunction *function, IrList *list)
{
    IrBatch merged = {0};
    IrInst *last_end = NULL;
    for (IrInst *inst = list->first, *next;; inst = next) {
        const IrBatch *batch = inst ? ir_profile_batch(pass->module, inst) : NULL;
        next = inst ? inst->next : NULL;
        if (batch) {
            VEC_EACH (item, *batch)
                VEC_PUSH(pass->module->arena, merged, *item);
            ir_remove(list, inst);
            continue;
        }
        if (inst && !ends_run(inst))
            continue;
        IrBuilder start = ir_builder_before(pass->module, function, list,
                                            last_end ? last_end->next : list->first);
        if (merged.count)
            ir_profile_mark_batch(&start, merged);
        if (!inst)
            return;
        merge_list(pass, function, &inst->body);
        merge_list(pass, function, &inst->otherwise);
        merged = (IrBatch){0};
        last_end = inst;
    }
}

void profile_merge(Pass *pass, IrFunction *function)
{
    merge_list(pass, function, &function->body);
}
