#include "analysis/safety.h"

#include "analysis/address.h"

static bool is_inside_object(const IrInst *access)
{
    IrAddress address = address_of(access->memory.address);
    return address.object && address.object->linkage != IR_WEAK && !address.stride &&
           address.from_object >= 0 && address.from_object < address.object->size;
}

bool safety_may_trap(const IrInst *inst)
{
    if (ir_is_plural(inst))
        return false;
    if (ir_is_access(inst)) {
        /* The size of the runtime's own objects is not known here. */
        IrAddress address = address_of(inst->memory.address);
        return !is_inside_object(inst) && !inst->memory.is_speculative &&
               !(address.object && address.object->is_system && !address.stride);
    }
    if (inst->op < IR_SDIV || inst->op > IR_UREM)
        return inst->op == IR_CHECK;
    const IrValue *divisor = inst->b;
    return divisor->kind == IR_MACHINE ? divisor->machine > IR_NYPROC
                                       : divisor->kind != IR_CONSTANT || divisor->integer <= 0;
}

/* Whether an xnet distance takes no work to bring within the array. */
static bool is_ready(const IrValue *distance)
{
    return distance->kind == IR_CONSTANT || ir_defined_by(distance, IR_WRAP);
}

bool safety_is_total(const IrInst *inst)
{
    bool shifts = inst->op >= IR_SHL && inst->op <= IR_ASHR;
    return !safety_may_trap(inst) && inst->op != IR_FTOS && inst->op != IR_FTOU &&
           inst->op != IR_MATH && inst->op != IR_CLZ && inst->op != IR_CTZ &&
           (!shifts || inst->b->kind == IR_CONSTANT);
}

bool safety_needs_no_guard(const IrInst *inst)
{
    if (inst->remote.network == IR_ROUTER || inst->remote.network == IR_PROC)
        return inst->op == IR_FETCH && ir_is_line(&inst->remote);
    switch (inst->op) {
    case IR_LOAD:
    case IR_STORE:
        return !inst->memory.address->is_plural && is_inside_object(inst) &&
               (inst->memory.on_pe || (inst->op == IR_LOAD && !inst->memory.is_volatile));
    case IR_FETCH: return is_ready(inst->remote.east) && is_ready(inst->remote.south);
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
