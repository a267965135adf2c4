#include "analysis/address.h"

#include <stdlib.h>

int64_t address_gcd(int64_t a, int64_t b)
{
    return b ? address_gcd(b, a % b) : llabs(a);
}

/* A number that the value is always a multiple of. */
static int64_t factor_of(const IrValue *value, int depth)
{
    enum { DEEPEST = 4, LARGEST = 1 << 30 };
    if (value->kind == IR_CONSTANT)
        return value->integer > -LARGEST && value->integer < LARGEST ? llabs(value->integer) : 1;
    const IrInst *def = value->kind == IR_TEMP && depth < DEEPEST ? value->def : NULL;
    if (def && def->op == IR_MUL) {
        int64_t product = factor_of(def->a, depth + 1) * factor_of(def->b, depth + 1);
        return product < LARGEST ? product : 1;
    }
    if (def && (def->op == IR_ADD || def->op == IR_SUB))
        return address_gcd(factor_of(def->a, depth + 1), factor_of(def->b, depth + 1));
    return 1;
}

IrAddress address_of(IrValue *value)
{
    IrAddress address = {.root = value};
    uint64_t constant = 0;
    for (const IrInst *step; (step = ir_defined_by(value, IR_OFFSET)); value = step->a) {
        if (step->b->kind != IR_CONSTANT) {
            address.stride = address_gcd(address.stride, factor_of(step->b, 0));
            continue;
        }
        constant += (uint64_t)step->b->integer;
        if (address.root == value) {
            address.root = step->a;
            address.from_root = (int64_t)constant;
        }
    }
    address.from_object = (int64_t)constant;
    address.object = value->kind == IR_ADDRESS ? value->object : NULL;
    return address;
}

bool address_same_root(const IrAddress *a, const IrAddress *b)
{
    if (a->root->kind == IR_ADDRESS && b->root->kind == IR_ADDRESS)
        return a->object == b->object;
    return a->root == b->root && a->root->kind == IR_TEMP;
}

IrType address_access_type(const IrInst *access)
{
    return access->op == IR_LOAD ? access->dst->type : access->memory.value->type;
}

bool address_is_by_pe(const IrValue *address, int64_t size)
{
    const IrInst *sum = ir_defined_by(address, IR_OFFSET);
    if (!sum || sum->a->is_plural)
        return false;
    const IrValue *index = sum->b;
    if (size != 1) {
        const IrInst *product = ir_defined_by(index, IR_MUL);
        if (!product || !ir_is_constant(product->b, size))
            return false;
        index = product->a;
    }
    const IrInst *widening = ir_defined_by(index, IR_SEXT);
    return widening && widening->a->kind == IR_MACHINE && widening->a->machine == IR_IPROC;
}
