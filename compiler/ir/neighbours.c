#include "ir/neighbours.h"

/* (position + distance) modulo `size`, for a position below it and any distance. */
static IrValue *wrap(IrBuilder *builder, IrValue *position, IrValue *distance, IrValue *size)
{
    if (ir_is_constant(distance, 0))
        return position;
    IrValue *step = ir_binary(builder, IR_WRAP, distance, ir_resize(builder, size, IR_I64, false));
    step = ir_resize(builder, step, IR_I32, false);
    IrValue *sum = ir_binary(builder, IR_ADD, position, step);
    IrValue *past = ir_binary(builder, IR_SUB, sum, size);
    return ir_select(builder, ir_binary(builder, IR_ULT, sum, past), sum, past);
}

IrValue *ir_column_of(IrBuilder *builder, IrRemote remote)
{
    IrValue *width = ir_machine(builder, IR_NXPROC);
    if (remote.pe)
        return ir_binary(builder, IR_UREM, remote.pe, width);
    IrValue *own = ir_machine(builder, IR_IXPROC);
    return remote.east ? wrap(builder, own, remote.east, width) : own;
}

IrValue *ir_row_of(IrBuilder *builder, IrRemote remote)
{
    if (remote.pe)
        return ir_binary(builder, IR_UDIV, remote.pe, ir_machine(builder, IR_NXPROC));
    IrValue *own = ir_machine(builder, IR_IYPROC);
    return remote.south ? wrap(builder, own, remote.south, ir_machine(builder, IR_NYPROC)) : own;
}

IrValue *ir_neighbour(IrBuilder *builder, IrRemote from, IrRemote step)
{
    IrValue *width = ir_machine(builder, IR_NXPROC), *height = ir_machine(builder, IR_NYPROC);
    IrValue *row = wrap(builder, ir_row_of(builder, from), step.south, height);
    IrValue *column = wrap(builder, ir_column_of(builder, from), step.east, width);
    return ir_binary(builder, IR_ADD, ir_binary(builder, IR_MUL, row, width), column);
}
