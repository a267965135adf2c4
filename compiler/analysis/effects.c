#include "analysis/effects.h"

#include "analysis/address.h"

bool effects_access(IrInst *inst, const IrInst *loop, IrAccess *access)
{
    IrValue *holder;
    switch (inst->op) {
    case IR_LOAD:
    case IR_STORE: holder = NULL; break;
    case IR_SEND: holder = inst->dst; break;
    case IR_FETCH:
    case IR_FILL:
    case IR_SPILL: holder = inst->a; break;
    default: return false;
    }
    *access = (IrAccess){
        .inst = inst,
        .holder = holder,
        .bytes = ir_type_size(holder ? holder->type : address_access_type(inst)),
        .writes = inst->op == IR_STORE || inst->op == IR_SEND || inst->op == IR_SPILL,
        .on_pe = holder || inst->memory.on_pe,
        .map = inst->remote,
        .loop = loop,
    };
    if (!holder)
        access->address = address_of(inst->memory.address);
    else if (inst->op == IR_SPILL && inst->spill.spare)
        access->address.object = inst->spill.spare;
    else
        access->address.object = holder->plane;
    return true;
}

static unsigned network_traits(const IrInst *inst, const IrInst *loop)
{
    const IrRemote *remote = &inst->remote;
    if (remote->network == IR_XNET)
        return IR_USES_XNET | (loop ? IR_LOOPS_ON_XNET : 0);
    if (remote->route == IR_ROUTE_AFFINE) /* like the xnet, it is best taken row by row */
        return IR_USES_XNET | IR_USES_COORDINATES | (loop ? IR_LOOPS_ON_XNET : 0);
    if (remote->route == IR_ROUTE_PACKED)
        return IR_WHOLE;
    bool gathers =
        remote->network == IR_ROUTER && remote->route == IR_ROUTE_ANY && !ir_is_serial(inst);
    return gathers ? IR_HEAVY : 0;
}

/* The order of a minimum or a maximum shows only in the sign of a zero. */
bool effects_is_ordered(const IrInst *reduction)
{
    const IrInst *square = ir_defined_by(reduction->a, IR_FMUL);
    const IrInst *math = ir_defined_by(reduction->a, IR_MATH);
    bool is_unsigned = (square && square->a == square->b) ||
                       (math && math->arithmetic.math == ir_math_find("fabs"));
    MplCombine combine = reduction->combining.combine;
    return ir_type_is_floating(reduction->a->type) &&
           !(is_unsigned && (combine == MPL_COMBINE_MIN || combine == MPL_COMBINE_MAX));
}

unsigned effects_traits(IrInst *inst, const IrInst *loop)
{
    unsigned traits = network_traits(inst, loop) | (ir_is_serial(inst) ? IR_SERIAL : 0);
    IR_EACH_OPERAND (operand, inst)
        if ((*operand)->kind == IR_MACHINE &&
            ((*operand)->machine == IR_IXPROC || (*operand)->machine == IR_IYPROC))
            traits |= IR_USES_COORDINATES;
    switch (inst->op) {
    case IR_LOOP: return traits | IR_LOOPS | IR_HEAVY;
    case IR_SWITCH: return traits | IR_SWITCHES;
    case IR_SCAN: return traits | IR_WHOLE;
    case IR_REDUCE: return traits | (effects_is_ordered(inst) ? IR_ORDERED : 0);
    case IR_MATH: {
        IrMathKind kind = inst->arithmetic.math->kind;
        return traits | (kind != IR_MATH_EXACT ? IR_HEAVY : 0) |
               (kind == IR_MATH_SLEEF && inst->dst->is_plural ? IR_CALLS_MATHS : 0);
    }
    default: return traits;
    }
}

bool effects_are_rival_slots(const IrAccess *a, const IrAccess *b)
{
    const IrObject *x = a->address.object, *y = b->address.object;
    return x && y && x != y && x->storage == IR_OUTGOING && y->storage == IR_OUTGOING;
}

bool effects_may_alias(const IrAccess *a, const IrAccess *b)
{
    const IrObject *x = a->address.object, *y = b->address.object;
    if (a->on_pe != b->on_pe)
        return false;
    if (x != y)
        return x && y ? effects_are_rival_slots(a, b) : !(x ? x : y)->is_private;
    /* A root that a loop recomputes is not one address. */
    bool root_is_steady = a->address.root->kind != IR_TEMP || (!a->loop && !b->loop);
    if (!address_same_root(&a->address, &b->address) || !root_is_steady ||
        a->address.root->is_plural)
        return true;
    return a->address.from_root < b->address.from_root + b->bytes &&
           b->address.from_root < a->address.from_root + a->bytes;
}
