#include "ir/neighbours.h"

enum { SHORT_STEP = 8 };

/* (position + distance) modulo `size`, for a position below it and any distance. */
static IrValue *wrap(IrBuilder *builder, IrValue *position, IrValue *distance, IrValue *size)
{
    if (ir_is_constant(distance, 0))
        return position;
    IrValue *step = ir_binary(builder, IR_WRAP, distance, ir_resize(builder, size, IR_I64, false));
    step = ir_resize(builder, step, IR_I32, false);
    IrValue *sum = ir_binary(builder, IR_ADD, position, step);
    IrValue *past = ir_binary(builder, IR_SUB, sum, size);
    IrValue *anywhere = ir_select(builder, ir_binary(builder, IR_ULT, sum, past), sum, past);
    if (!position->is_plural || distance->kind != IR_CONSTANT || distance->integer < -SHORT_STEP ||
        distance->integer > SHORT_STEP)
        return anywhere;

    /* A kernel knows that this test fails in the interior of a row. */
    int64_t reach = distance->integer;
    IrValue *is_at_edge =
        reach < 0 ? ir_binary_constant(builder, IR_SLT, position, -reach)
                  : ir_binary(builder, IR_SLE, ir_binary_constant(builder, IR_SUB, size, reach),
                              position);
    return ir_select(builder, is_at_edge, anywhere,
                     ir_binary_constant(builder, IR_ADD, position, reach));
}

IrValue *ir_pe_at(IrBuilder *builder, IrValue *column, IrValue *row)
{
    IrInst product = {.op = IR_MUL, .a = row, .b = ir_machine(builder, IR_NXPROC)};
    product.arithmetic.no_wrap = product.arithmetic.is_within = !row->is_plural;
    IrInst sum = {.op = IR_ADD, .a = ir_compute(builder, IR_I32, product), .b = column};
    sum.arithmetic.no_wrap = sum.arithmetic.is_within = !sum.a->is_plural && !column->is_plural;
    return ir_compute(builder, IR_I32, sum);
}

/* The sum, if ir_pe_at made the number from a row that is not a constant. */
static const IrInst *parts_of(const IrValue *pe)
{
    const IrInst *sum = ir_defined_by(pe, IR_ADD);
    const IrInst *product = sum && sum->arithmetic.is_within ? ir_defined_by(sum->a, IR_MUL) : NULL;
    return product && product->arithmetic.is_within ? sum : NULL;
}

IrValue *ir_column_of(IrBuilder *builder, IrRemote remote)
{
    IrValue *width = ir_machine(builder, IR_NXPROC);
    if (remote.pe)
        return parts_of(remote.pe) ? parts_of(remote.pe)->b
                                   : ir_binary(builder, IR_UREM, remote.pe, width);
    IrValue *own = ir_machine(builder, IR_IXPROC);
    return remote.east ? wrap(builder, own, remote.east, width) : own;
}

IrValue *ir_row_of(IrBuilder *builder, IrRemote remote)
{
    if (remote.pe && parts_of(remote.pe))
        return parts_of(remote.pe)->a->def->a;
    if (remote.pe)
        return ir_binary(builder, IR_UDIV, remote.pe, ir_machine(builder, IR_NXPROC));
    IrValue *own = ir_machine(builder, IR_IYPROC);
    return remote.south ? wrap(builder, own, remote.south, ir_machine(builder, IR_NYPROC)) : own;
}

IrValue *ir_neighbour(IrBuilder *builder, IrRemote from, IrRemote step)
{
    IrValue *width = ir_machine(builder, IR_NXPROC), *height = ir_machine(builder, IR_NYPROC);
    IrValue *row = wrap(builder, ir_row_of(builder, from), step.south, height);
    return ir_pe_at(builder, wrap(builder, ir_column_of(builder, from), step.east, width), row);
}
