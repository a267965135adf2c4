/* reduceBins. The kernel before the call tests the indices, and leaves them in a plane of bytes if
   they fit. A value that all PEs share needs no plane. */
#include "lower/lowering.h"

static bool fits_a_byte(const IrValue *count, const Expr *index)
{
    return (count->kind == IR_CONSTANT && count->integer <= UINT8_MAX + 1) ||
           (index->kind == EXPR_CONVERT && type_size(index->operand->type) == 1);
}

static IrValue *checked_index(Lowering *lowering, IrValue *index, IrValue *count)
{
    IrBuilder *builder = &lowering->builder;
    IrValue *zero = ir_zero(builder, IR_I32);
    IrValue *limit = ir_select(builder, ir_binary(builder, IR_SLT, count, zero), zero, count);
    IrValue *is_outside = ir_binary(builder, IR_ULE, limit, index);
    if (!ir_is_constant(is_outside, 0))
        lower_emit(lowering, (IrInst){.op = IR_CHECK,
                                      .check = {is_outside, index, NULL, MPL_FAULT_BIN, NULL}});
    return index;
}

static IrValue *stored(Lowering *lowering, Place place, IrValue *value)
{
    place.is_new = true;
    place_store(lowering, place, value);
    return place.address;
}

IrValue *lower_bins(Lowering *lowering, const Expr *call, const char *combination)
{
    IrBuilder *builder = &lowering->builder;
    Expr *const *arguments = call->call.arguments.items;
    IrValue *bins = lower_value(lowering, arguments[0]),
            *count = lower_value(lowering, arguments[1]);
    IrValue *index = lower_value(lowering, arguments[2]),
            *value = lower_value(lowering, arguments[3]);
    bool is_shared = !value->is_plural;
    IrType narrow = fits_a_byte(count, arguments[2]) ? IR_I8 : IR_I32;

    index = ir_resize(builder, checked_index(lowering, index, count), narrow, false);
    IrValue *operands[] = {bins,
                           count,
                           stored(lowering, place_typed_plane(lowering, narrow), index),
                           ir_integer(builder, IR_I32, ir_type_size(narrow)),
                           is_shared
                               ? ir_zero(builder, IR_I64)
                               : stored(lowering, place_typed_plane(lowering, value->type), value),
                           is_shared ? value : ir_zero(builder, value->type)};
    operands[5] =
        value->type < IR_I32 ? ir_resize(builder, operands[5], IR_I32, false) : operands[5];
    const char *name = arena_printf(builder->module->arena, "mpl_bins_%s", combination);
    ir_runtime_call(builder, name, operands, 6)->call->is_library = true;
    builder->module->uses_machine = true;
    return ir_zero(builder, IR_I32);
}
