/* The pure operations, as expressions. Assigning one cuts it to its type. */
#include "opencl/writer.h"

#include <string.h>

/* X(operation, operator, whether its operands are signed) */
// clang-format off
#define OPERATORS(X) \
    X(ADD, "+", 0) X(SUB, "-", 0) X(MUL, "*", 0) X(SDIV, "/", 1) X(UDIV, "/", 0) X(SREM, "%", 1) \
    X(UREM, "%", 0) X(AND, "&", 0) X(OR, "|", 0) X(XOR, "^", 0) X(SHL, "<<", 0) X(LSHR, ">>", 0) \
    X(ASHR, ">>", 1) X(FADD, "+", 0) X(FSUB, "-", 0) X(FMUL, "*", 0) X(FDIV, "/", 0) X(EQ, "==", 0) \
    X(NE, "!=", 0) X(SLT, "<", 1) X(SLE, "<=", 1) X(ULT, "<", 0) X(ULE, "<=", 0) X(FEQ, "==", 0) \
    X(FNE, "!=", 0) X(FLT, "<", 0) X(FLE, "<=", 0) X(OFFSET, "+", 0)
// clang-format on

static const struct {
    const char *text;
    bool is_signed;
} operators[IR_MATH] = {
#define X(op, text, is_signed) [IR_##op] = {text, is_signed},
    OPERATORS(X)
#undef X
};

static const char *binary(Writer *writer, const IrInst *inst)
{
    const char *(*operand)(Writer *, const IrValue *) =
        operators[inst->op].is_signed ? writer_signed : writer_value;
    const char *a = operand(writer, inst->a), *b = operand(writer, inst->b);
    IrType type = inst->dst->type;
    if (type == IR_I1 && inst->op == IR_XOR && ir_is_constant(inst->b, 1))
        return TEXT("!%s", a);
    /* A short would be promoted to an int, which must not overflow. */
    if (type == IR_I16 && (inst->op == IR_MUL || inst->op == IR_SHL))
        a = TEXT("(uint)%s", a);
    const char *text = TEXT("%s %s %s", a, operators[inst->op].text, b);
    bool may_carry = inst->op < IR_AND || inst->op == IR_SHL;
    return type == IR_I1 && may_carry ? TEXT("(%s) & 1", text) : text;
}

static const char *math(Writer *writer, const IrInst *inst)
{
    const char *name = inst->arithmetic.math->name, *arguments = writer_value(writer, inst->a);
    if (inst->b)
        arguments = TEXT("%s, %s", arguments, writer_value(writer, inst->b));
    if (inst->c)
        arguments = TEXT("%s, %s", arguments, writer_value(writer, inst->c));
    return TEXT("%s(%s)", strcmp(name, "nearbyint") == 0 ? "rint" : name, arguments);
}

static const char *to_integer(Writer *writer, const IrInst *inst)
{
    const char *type =
        (inst->op == IR_FTOS ? writer_signed_type : writer_type)(writer, inst->dst->type);
    const char *a = writer_value(writer, inst->a);
    return inst->arithmetic.saturates ? TEXT("mpl_saturate(%s, %s)", type, a)
                                      : TEXT("(%s)%s", type, a);
}

/* What the device must be able to do for the operation to give the host's bits. */
static uint16_t needs_of(const IrInst *inst)
{
    const IrMath *called = inst->op == IR_MATH ? inst->arithmetic.math : NULL;
    bool divides = inst->op == IR_FDIV || (called && called == ir_math_find("sqrt"));
    bool rounds = (inst->op >= IR_FADD && inst->op <= IR_FDIV) ||
                  (inst->op >= IR_FCAST && inst->op <= IR_UTOF) ||
                  (called && called->kind == IR_MATH_EXACT);
    return (rounds ? MPL_DEVICE_ROUNDS : 0) |
           (divides && inst->dst->type == IR_F32 ? MPL_DEVICE_DIVIDES : 0);
}

const char *writer_compute(Writer *writer, const IrInst *inst)
{
    writer->flags |= needs_of(inst);
    if (inst->op == IR_MATH)
        return math(writer, inst);
    if (operators[inst->op].text)
        return binary(writer, inst);

    const char *a = writer_value(writer, inst->a), *type = writer_type(writer, inst->dst->type);
    switch (inst->op) {
    case IR_MOVE: return a;
    case IR_FNEG: return TEXT("-%s", a);
    case IR_SELECT:
        return TEXT("%s ? %s : %s", a, writer_value(writer, inst->b),
                    writer_value(writer, inst->c));
    case IR_TRUNC: return writer_from_bits(writer, a, inst->dst->type);
    case IR_SEXT:
    case IR_STOF: return TEXT("(%s)%s", type, writer_signed(writer, inst->a));
    case IR_FTOS:
    case IR_FTOU: return to_integer(writer, inst);
    case IR_CLZ: return TEXT("clz((%s)%s)", type, a);
    case IR_CTZ: return TEXT("popcount((%s)(~%s & (%s - 1)))", type, a, a);
    case IR_POPCOUNT: return TEXT("popcount((%s)%s)", type, a);
    case IR_BSWAP: return TEXT("mpl_swap_bytes(%s, sizeof(%s))", a, type);
    case IR_WRAP:
        return inst->arithmetic.is_within ? a
                                          : TEXT("mpl_wrap(%s, %s)", writer_signed(writer, inst->a),
                                                 writer_signed(writer, inst->b));
    default: return TEXT("(%s)%s", type, a);
    }
}
