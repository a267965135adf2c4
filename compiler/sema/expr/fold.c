/* Constant folding. Nodes are folded as they are built, so an expression is constant exactly when
   it has become a literal, and nothing is ever evaluated twice. */
#include "sema/expr/expr.h"

#include <math.h>

bool fold_is_true(const Expr *constant)
{
    return constant->kind == EXPR_FLOAT ? constant->floating != 0 : constant->integer != 0;
}

/* Saturates, as plural conversions do. */
static uint64_t floating_to_integer(Real value, const Type *type)
{
    bool is_signed = type_is_signed(type);
    uint64_t max = UINT64_MAX >> (64 - 8 * type_size(type) + is_signed);
    if (isnan(value))
        return 0;
    if (value >= (Real)max)
        return max;
    if (!is_signed)
        return value <= 0 ? 0 : (uint64_t)value;
    return value <= -(Real)max - 1 ? ~max : (uint64_t)(int64_t)value;
}

Expr *fold_conversion(Checker *c, Expr *conversion)
{
    const Expr *from = conversion->operand;
    const Type *type = conversion->type;
    Location at = conversion->location;
    if (type_is_plural(type) || !type_is_scalar(type))
        return conversion;
    Relocation address;
    if (type->kind == TYPE_BOOL && c->wants_constant && fold_address(from, &address) &&
        address.target && !address.target->is_weak)
        return expr_integer(c, at, type, 1);
    if (!expr_is_constant(from))
        return conversion;

    if (type->kind == TYPE_BOOL)
        return expr_integer(c, at, type, fold_is_true(from));
    if (from->kind == EXPR_FLOAT && type_is_floating(type))
        return expr_floating(c, at, type, from->floating);
    if (from->kind == EXPR_FLOAT)
        return expr_integer(c, at, type, floating_to_integer(from->floating, type));
    if (!type_is_floating(type))
        return expr_integer(c, at, type, from->integer);
    return expr_floating(c, at, type,
                         type_is_signed(from->type) ? (Real)(int64_t)from->integer
                                                    : (Real)from->integer);
}

Expr *fold_unary(Checker *c, Expr *unary)
{
    const Expr *operand = unary->unary.operand;
    if (!expr_is_constant(operand))
        return unary;
    if (unary->unary.op == OP_NOT)
        return expr_int(c, unary->location, !fold_is_true(operand));
    if (operand->kind == EXPR_FLOAT)
        return expr_floating(c, unary->location, unary->type, -operand->floating);
    return expr_integer(c, unary->location, unary->type,
                        unary->unary.op == OP_NEGATE ? -operand->integer : ~operand->integer);
}

static bool compare(Operator op, bool is_less, bool is_equal, bool is_greater)
{
    switch (op) {
    case OP_EQ: return is_equal;
    case OP_NE: return !is_equal;
    case OP_LT: return is_less;
    case OP_LE: return is_less || is_equal;
    case OP_GT: return is_greater;
    default: return is_greater || is_equal;
    }
}

static bool fold_comparison(Operator op, const Expr *left, const Expr *right)
{
    if (left->kind == EXPR_FLOAT)
        return compare(op, left->floating < right->floating, left->floating == right->floating,
                       right->floating < left->floating);
    uint64_t bias = type_is_signed(left->type) ? UINT64_C(1) << 63 : 0;
    uint64_t a = left->integer ^ bias;
    uint64_t b = right->integer ^ bias;
    return compare(op, a < b, a == b, b < a);
}

#define ARITHMETIC(op, a, b) \
    ((op) == OP_ADD   ? (a) + (b) \
     : (op) == OP_SUB ? (a) - (b) \
     : (op) == OP_MUL ? (a) * (b) \
                      : (a) / (b))

/* In the type's own precision: rounding twice can give another result. */
static Real fold_floating(Operator op, TypeKind kind, Real a, Real b)
{
    Real result = kind == TYPE_FLOAT    ? (Real)ARITHMETIC(op, (float)a, (float)b)
                  : kind == TYPE_DOUBLE ? (Real)ARITHMETIC(op, (double)a, (double)b)
                                        : ARITHMETIC(op, a, b);
    /* The processor's own NaN is negative, but C compilers fold 0.0 / 0.0 to a positive one. */
    return isnan(result) && !isnan(a) && !isnan(b) ? NAN : result;
}

static uint64_t fold_integer(Operator op, const Type *type, uint64_t a, uint64_t b)
{
    bool is_signed = type_is_signed(type);
    uint64_t count = b & (uint64_t)(8 * type_size(type) - 1);
    switch (op) {
    case OP_ADD: return a + b;
    case OP_SUB: return a - b;
    case OP_MUL: return a * b;
    case OP_AND: return a & b;
    case OP_OR: return a | b;
    case OP_XOR: return a ^ b;
    case OP_SHL: return a << count;
    case OP_SHR: return is_signed ? (uint64_t)((int64_t)a >> count) : a >> count;
    default: break;
    }
    if (b == 0)
        return 0;
    if (!is_signed)
        return op == OP_DIV ? a / b : a % b;
    if ((int64_t)b == -1)
        return op == OP_DIV ? -a : 0;
    return (uint64_t)(op == OP_DIV ? (int64_t)a / (int64_t)b : (int64_t)a % (int64_t)b);
}

Expr *fold_binary(Checker *c, Expr *binary)
{
    Operator op = binary->binary.op;
    const Expr *left = binary->binary.left;
    const Expr *right = binary->binary.right;
    Location at = binary->location;
    if (!expr_is_constant(left) || !expr_is_constant(right))
        return binary;
    if (op >= OP_EQ && op <= OP_GE)
        return expr_int(c, at, fold_comparison(op, left, right));
    if (left->kind == EXPR_FLOAT)
        return expr_floating(
            c, at, binary->type,
            fold_floating(op, binary->type->kind, left->floating, right->floating));
    if ((op == OP_DIV || op == OP_REM) && right->integer == 0)
        return binary;
    return expr_integer(c, at, binary->type,
                        fold_integer(op, binary->type, left->integer, right->integer));
}

static bool displace(Relocation *address, uint64_t bytes)
{
    address->addend = (int64_t)((uint64_t)address->addend + bytes);
    return true;
}

static bool fold_place(const Expr *lvalue, Relocation *address)
{
    switch (lvalue->kind) {
    case EXPR_SYMBOL:
        *address = (Relocation){.target = lvalue->symbol};
        return !lvalue->symbol->is_automatic && !lvalue->symbol->is_thread_local;
    case EXPR_DEREF: return fold_address(lvalue->operand, address);
    case EXPR_MEMBER:
        return fold_place(lvalue->member.record, address) &&
               displace(address, (uint64_t)lvalue->member.member->offset);
    default: return false;
    }
}

/* An address that was cast to an integer, plus or minus a constant. */
static bool fold_address_sum(const Expr *sum, Relocation *address)
{
    const Expr *left = sum->binary.left;
    const Expr *right = sum->binary.right;
    Operator op = sum->binary.op;
    if (op == OP_ADD && left->kind == EXPR_INTEGER)
        return fold_address(right, address) && displace(address, left->integer);
    return (op == OP_ADD || op == OP_SUB) && right->kind == EXPR_INTEGER &&
           fold_address(left, address) &&
           displace(address, op == OP_ADD ? right->integer : -right->integer);
}

bool fold_address(const Expr *expr, Relocation *address)
{
    if (expr->kind == EXPR_INTEGER) {
        *address = (Relocation){.addend = (int64_t)expr->integer};
        return true;
    }
    if (!type_is_scalar(expr->type) || type_is_floating(expr->type) ||
        type_size(expr->type) != sizeof address->addend)
        return false;
    switch (expr->kind) {
    case EXPR_ADDRESS: return fold_place(expr->operand, address);
    case EXPR_CONVERT: return fold_address(expr->operand, address);
    case EXPR_BINARY: return fold_address_sum(expr, address);
    case EXPR_POINTER_ADD:
        return expr->pointer.right->kind == EXPR_INTEGER &&
               expr->pointer.scale->kind == EXPR_INTEGER &&
               fold_address(expr->pointer.left, address) &&
               displace(address, expr->pointer.right->integer * expr->pointer.scale->integer);
    case EXPR_CONDITIONAL:
        return expr_is_constant(expr->conditional.test) &&
               fold_address(fold_is_true(expr->conditional.test) ? expr->conditional.then
                                                                 : expr->conditional.otherwise,
                            address);
    default: return false;
    }
}
