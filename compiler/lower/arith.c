/* Operators and conversions. Singular ones are C's. Plural ones are defined for all operands, as
   inactive PEs compute too: they wrap, take shift counts modulo the width, and saturate. */
#include "lower/lowering.h"

IrValue *lower_nonzero(Lowering *lowering, IrValue *value)
{
    IrOp op = ir_type_is_floating(value->type) ? IR_FNE : IR_NE;
    return ir_binary(&lowering->builder, op, value, ir_zero(&lowering->builder, value->type));
}

IrValue *lower_convert(Lowering *lowering, IrValue *value, const Type *from, const Type *to)
{
    IrBuilder *builder = &lowering->builder;
    IrType type = lower_type(to);
    if (to->kind == TYPE_BOOL && from->kind != TYPE_BOOL)
        return ir_resize(builder, lower_nonzero(lowering, value), type, false);
    if (type == value->type)
        return value;
    if (ir_type_is_floating(value->type)) {
        if (ir_type_is_floating(type))
            return ir_unary(builder, IR_FCAST, type, value);
        IrOp op = type_is_signed(to) ? IR_FTOS : IR_FTOU;
        return ir_compute(
            builder, type,
            (IrInst){.op = op, .a = value, .arithmetic.saturates = type_is_plural(to)});
    }
    if (ir_type_is_floating(type))
        return ir_unary(builder, type_is_signed(from) ? IR_STOF : IR_UTOF, type, value);
    if (value->type == IR_PTR)
        value = ir_unary(builder, IR_PTOI, IR_I64, value);
    value = ir_resize(builder, value, type == IR_PTR ? IR_I64 : type, type_is_signed(from));
    return type == IR_PTR ? ir_unary(builder, IR_ITOP, IR_PTR, value) : value;
}

static IrValue *integer_arithmetic(Lowering *lowering, IrOp op, const Type *type, IrValue *a,
                                   IrValue *b)
{
    bool no_wrap =
        type_is_signed(type) && !type_is_plural(type) && !lowering->builder.module->signed_wraps;
    return ir_compute(&lowering->builder, a->type,
                      (IrInst){.op = op, .a = a, .b = b, .arithmetic.no_wrap = no_wrap});
}

IrValue *lower_unary(Lowering *lowering, const Expr *expr)
{
    IrBuilder *builder = &lowering->builder;
    if (expr->unary.op == OP_NOT)
        return ir_resize(builder, ir_not(builder, lower_test(lowering, expr->unary.operand)),
                         IR_I32, false);
    IrValue *value = lower_value(lowering, expr->unary.operand);
    if (expr->unary.op == OP_COMPLEMENT)
        return ir_not(builder, value);
    if (ir_type_is_floating(value->type))
        return ir_unary(builder, IR_FNEG, value->type, value);
    return integer_arithmetic(lowering, IR_SUB, expr->type, ir_zero(builder, value->type), value);
}

static IrValue *compare(Lowering *lowering, Operator op, const Type *type, IrValue *a, IrValue *b)
{
    /* Floating, signed and unsigned versions of ==, !=, < and <=. */
    static const IrOp ops[3][4] = {{IR_FEQ, IR_FNE, IR_FLT, IR_FLE},
                                   {IR_EQ, IR_NE, IR_SLT, IR_SLE},
                                   {IR_EQ, IR_NE, IR_ULT, IR_ULE}};
    IrBuilder *builder = &lowering->builder;
    if (op == OP_GT || op == OP_GE)
        return compare(lowering, op == OP_GT ? OP_LT : OP_LE, type, b, a);
    const IrOp *row = ops[type_is_floating(type) ? 0 : 2 - type_is_signed(type)];
    return ir_resize(builder, ir_binary(builder, row[op - OP_EQ], a, b), IR_I32, false);
}

static IrValue *divide_plural(Lowering *lowering, IrOp op, IrValue *a, IrValue *b)
{
    IrBuilder *builder = &lowering->builder;
    IrValue *is_zero = ir_binary_constant(builder, IR_EQ, b, 0);
    if (!ir_is_constant(is_zero, 0)) {
        IrValue *pe = lowering->view.network == IR_PROC ? lowering->view.pe : NULL;
        lower_emit(lowering,
                   (IrInst){.op = IR_CHECK,
                            .check = {.fails = is_zero, .pe = pe, .fault = MPL_FAULT_DIVIDE}});
    }
    /* x / -1 is -x and x % -1 is x % 1, even for the least x. */
    bool is_signed = op == IR_SDIV || op == IR_SREM;
    IrValue *negates =
        is_signed ? ir_binary_constant(builder, IR_EQ, b, -1) : ir_zero(builder, IR_I1);
    IrValue *is_unsafe = ir_binary(builder, IR_OR, is_zero, negates);
    IrValue *result = ir_binary(builder, op, a,
                                ir_select(builder, is_unsafe, ir_integer(builder, b->type, 1), b));
    if (op != IR_SDIV || ir_is_constant(negates, 0))
        return result;
    return ir_select(builder, negates, ir_binary(builder, IR_SUB, ir_zero(builder, a->type), a),
                     result);
}

static IrValue *divide(Lowering *lowering, Operator which, const Type *type, IrValue *a, IrValue *b)
{
    IrOp op = (IrOp)((which == OP_DIV ? IR_SDIV : IR_SREM) + !type_is_signed(type));
    return type_is_plural(type) ? divide_plural(lowering, op, a, b)
                                : ir_binary(&lowering->builder, op, a, b);
}

static IrValue *shift(Lowering *lowering, Operator which, const Type *type, IrValue *a,
                      IrValue *count)
{
    IrBuilder *builder = &lowering->builder;
    count = ir_resize(builder, count, a->type, false);
    if (type_is_plural(type))
        count = ir_binary_constant(builder, IR_AND, count, ir_type_bits(a->type) - 1);
    IrOp right = type_is_signed(type) ? IR_ASHR : IR_LSHR;
    return ir_binary(builder, which == OP_SHL ? IR_SHL : right, a, count);
}

/* In `x += f()` the call comes first, as it does with other compilers: f may change x. */
static bool reads_update_target(const Expr *expr)
{
    while (expr->kind == EXPR_CONVERT)
        expr = expr->operand;
    return expr->kind == EXPR_CURRENT;
}

static void lower_operands(Lowering *lowering, const Expr *left, const Expr *right,
                           IrValue *values[2])
{
    bool right_first = reads_update_target(left);
    values[right_first] = lower_value(lowering, right_first ? right : left);
    values[!right_first] = lower_value(lowering, right_first ? left : right);
}

IrValue *lower_binary(Lowering *lowering, const Expr *expr)
{
    Operator op = expr->binary.op;
    IrValue *operands[2];
    lower_operands(lowering, expr->binary.left, expr->binary.right, operands);
    IrValue *a = operands[0], *b = operands[1];
    if (op >= OP_EQ && op <= OP_GE)
        return compare(lowering, op, expr->binary.left->type, a, b);
    if (type_is_floating(expr->type))
        return ir_binary(&lowering->builder, (IrOp)(IR_FADD + (op - OP_ADD)), a, b);
    switch (op) {
    case OP_DIV:
    case OP_REM: return divide(lowering, op, expr->type, a, b);
    case OP_SHL:
    case OP_SHR: return shift(lowering, op, expr->type, a, b);
    case OP_AND:
    case OP_OR:
    case OP_XOR: return ir_binary(&lowering->builder, (IrOp)(IR_AND + (op - OP_AND)), a, b);
    default: return integer_arithmetic(lowering, (IrOp)(IR_ADD + (op - OP_ADD)), expr->type, a, b);
    }
}

static IrValue *pointer_bits(IrBuilder *builder, IrValue *pointer)
{
    return pointer->type == IR_PTR ? ir_unary(builder, IR_PTOI, IR_I64, pointer) : pointer;
}

IrValue *lower_pointer_arithmetic(Lowering *lowering, const Expr *expr)
{
    IrBuilder *builder = &lowering->builder;
    IrValue *operands[2];
    lower_operands(lowering, expr->pointer.left, expr->pointer.right, operands);
    IrValue *scale = lower_value(lowering, expr->pointer.scale);
    if (expr->kind == EXPR_POINTER_ADD) {
        IrValue *bytes =
            integer_arithmetic(lowering, IR_MUL, expr->pointer.right->type, operands[1], scale);
        return ir_binary(builder, IR_OFFSET, operands[0], bytes);
    }
    IrValue *bytes = ir_binary(builder, IR_SUB, pointer_bits(builder, operands[0]),
                               pointer_bits(builder, operands[1]));
    if (scale->kind == IR_CONSTANT && __builtin_popcountll(ir_unsigned(scale)) == 1)
        return ir_binary_constant(builder, IR_ASHR, bytes, __builtin_ctzll(ir_unsigned(scale)));
    return ir_binary(builder, IR_SDIV, bytes, scale);
}
