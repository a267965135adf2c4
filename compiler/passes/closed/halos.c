#include "passes/closed/halos.h"

#include "analysis/address.h"

/* A subscript of a smaller object need not be known, as the halo can have all of it. */
enum { LARGEST_WHOLE_OBJECT = 256 };

static bool has_known_planes(const IrInst *inst)
{
    const IrObject *object = inst->op == IR_LOAD ? address_of(inst->memory.address).object : NULL;
    return inst->op != IR_LOAD || (object && object->size && object->size <= LARGEST_WHOLE_OBJECT);
}

bool halo_serves(const IrInst *inst)
{
    const IrRemote *remote = &inst->remote;
    return (remote->network == IR_XNET || remote->route == IR_ROUTE_BUTTERFLY ||
            remote->route == IR_ROUTE_OFFSET) &&
           !(inst->op == IR_LOAD && inst->memory.address->is_plural);
}

HaloOperands halo_operands(IrInst *inst)
{
    HaloOperands operands = {{&inst->remote.by}, 1};
    if (inst->remote.network == IR_XNET)
        operands = (HaloOperands){{&inst->remote.east, &inst->remote.south}, 2};
    if (has_known_planes(inst))
        return operands;
    IrValue **root = &inst->memory.address;
    for (IrInst *step; (step = ir_defined_by(*root, IR_OFFSET)) && step->b->kind == IR_CONSTANT &&
                       (step->a->kind == IR_TEMP || step->a->kind == IR_ADDRESS);)
        root = &step->a;
    operands.slots[operands.count++] = root;
    return operands;
}
