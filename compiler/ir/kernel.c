#include "ir/kernel.h"

bool ir_kernel_skips(const IrKernel *kernel)
{
    return kernel->is_sparse && kernel->domain;
}

bool ir_precedes_kernel(const IrValue *value, const IrInst *kernel)
{
    if (value->kind != IR_TEMP)
        return value->kind != IR_VARIABLE;
    return !value->def || value->def->id < kernel->id;
}

IrValue *ir_capture_root(IrValue *value, int64_t *offset)
{
    for (const IrInst *sum; (sum = ir_defined_by(value, IR_OFFSET)); value = sum->a) {
        if (sum->b->kind != IR_CONSTANT || (sum->a->kind != IR_TEMP && sum->a->kind != IR_ADDRESS))
            break;
        *offset = (int64_t)((uint64_t)*offset + (uint64_t)sum->b->integer);
    }
    return value;
}

/* One that may change is compared with its last copy at every launch. */
bool ir_reads_table(const IrInst *access)
{
    enum { LARGEST_VARIABLE = 256 << 10, LARGEST_CONSTANT = 16 << 20 };
    const IrObject *object = access->op == IR_LOAD ? access->memory.object : NULL;
    return object && !object->is_plural && !access->memory.is_volatile &&
           object->linkage != IR_WEAK && object->size >= ir_type_size(access->dst->type) &&
           object->size <= (object->is_constant ? LARGEST_CONSTANT : LARGEST_VARIABLE);
}

IrWhereabouts ir_whereabouts(const IrObject *object)
{
    if (object->is_in_tile)
        return IR_FIXED;
    if (!object->is_plural)
        return object->is_captured || object->is_thread_local || object->storage == IR_LOCAL
                   ? IR_CAPTURED
                   : IR_FIXED;
    bool is_automatic = object->storage == IR_LOCAL || object->storage == IR_INCOMING;
    return is_automatic && !object->is_swapped ? IR_IN_FRAME : IR_CAPTURED;
}

void ir_use_lift(IrUse *use)
{
    use->first = use->first->parent;
    use->last_write = use->last_write ? use->first : NULL;
}

bool ir_kernel_swaps(const IrKernel *kernel)
{
    VEC_EACH (access, kernel->accesses)
        if (access->inst->op == IR_SPILL && access->inst->spill.spare)
            return true;
    return false;
}
