/* The operators of C11 6.5.3 to 6.5.17. A result is plural if any operand is. */
#include "sema/expr/expr.h"
#include "sema/types/compatible.h"
#include "sema/types/target.h"

static const char *operator_spelling(Operator op)
{
#define OPERATOR_SPELLING(name, spelling) [OP_##name] = (spelling),
    static const char *const spellings[] = {AST_OPERATORS(OPERATOR_SPELLING)};
    return spellings[op];
}

static const Type *basic(Checker *c, TypeKind kind, bool is_plural)
{
    return type_with_plurality(c->arena, type_basic(kind), is_plural);
}

static bool either_plural(const Expr *a, const Expr *b)
{
    return expr_is_plural(a) || expr_is_plural(b);
}

static bool is_pointer(const Expr *expr)
{
    return expr->type->kind == TYPE_POINTER;
}

Expr *expr_test(Checker *c, Expr *value)
{
    if (type_is_scalar(value->type) || expr_is_poison(value))
        return value;
    return sema_fail(c, value->location, "a test must be a number or a pointer, not '%s'",
                     sema_spell(c, value->type));
}

Expr *expr_unary(Checker *c, Location location, Operator op, Expr *operand)
{
    if (expr_is_poison(operand))
        return operand;
    const Type *type = operand->type;
    if (!(op == OP_NOT      ? type_is_scalar(type)
          : op == OP_NEGATE ? type_is_arithmetic(type)
                            : type_is_integer(type)))
        return sema_fail(c, location, "invalid operand to '%s': '%s'", operator_spelling(op),
                         sema_spell(c, type));
    if (op != OP_NOT)
        operand = expr_promote(c, operand);
    TypeKind kind = op == OP_NOT ? TYPE_INT : operand->type->kind;
    Expr *expr = expr_new(c, EXPR_UNARY, basic(c, kind, expr_is_plural(operand)), location);
    expr->unary.op = op;
    expr->unary.operand = operand;
    return fold_unary(c, expr);
}

static Expr *binary_node(Checker *c, ExprKind kind, const Type *type, Location location,
                         Operator op, Expr *left, Expr *right)
{
    Expr *expr = expr_new(c, kind, type, location);
    expr->binary.op = op;
    expr->binary.left = left;
    expr->binary.right = right;
    return expr;
}

static bool is_comparison(Operator op)
{
    return op >= OP_EQ && op <= OP_GE;
}

/* Converts both operands to `type`. */
static Expr *binary_in(Checker *c, const Type *type, Location location, Operator op, Expr *left,
                       Expr *right)
{
    const Type *result = is_comparison(op) ? basic(c, TYPE_INT, type_is_plural(type)) : type;
    return fold_binary(c, binary_node(c, EXPR_BINARY, result, location, op,
                                      expr_convert(c, left, type), expr_convert(c, right, type)));
}

static Expr *arithmetic(Checker *c, Location location, Operator op, Expr *left, Expr *right)
{
    left = expr_promote(c, left);
    right = expr_promote(c, right);
    const Type *type = type_common(c->arena, left->type, right->type);
    if ((op == OP_DIV || op == OP_REM) && type_is_integer(type) && right->kind == EXPR_INTEGER &&
        right->integer == 0)
        sema_advice(c, location, "division by zero");
    return binary_in(c, type, location, op, left, right);
}

static Expr *shift(Checker *c, Location location, Operator op, Expr *left, Expr *right)
{
    left = expr_promote(c, left);
    right = expr_promote(c, right);
    if (either_plural(left, right)) {
        left = expr_broadcast(c, left);
        right = expr_broadcast(c, right);
    }
    const Type *type = basic(c, left->type->kind, expr_is_plural(left));
    return fold_binary(c, binary_node(c, EXPR_BINARY, type, location, op, left, right));
}

static Expr *logical(Checker *c, Location location, Operator op, Expr *left, Expr *right)
{
    bool is_plural = either_plural(left, right);
    if (!is_plural && expr_is_constant(left)) {
        if (fold_is_true(left) == (op == OP_LOGICAL_OR))
            return expr_int(c, location, fold_is_true(left));
        if (expr_is_constant(right))
            return expr_int(c, location, fold_is_true(right));
    }
    return binary_node(c, EXPR_LOGICAL, basic(c, TYPE_INT, is_plural), location, op, left, right);
}

/* As in GNU C, void and functions count in bytes. */
static Expr *pointer_scale(Checker *c, Location location, const Type *pointer)
{
    const Type *target = pointer->base;
    if (!type_is_complete(target) && target->kind != TYPE_VOID && target->kind != TYPE_FUNCTION)
        return sema_fail(c, location, "arithmetic on a pointer to the incomplete type '%s'",
                         sema_spell(c, target));
    return expr_convert(c, expr_size_of(c, location, target), type_basic(TARGET_PTRDIFF_T));
}

static Expr *pointer_node(Checker *c, ExprKind kind, const Type *type, Location location,
                          Expr *left, Expr *right)
{
    Expr *scale = pointer_scale(c, location, left->type);
    if (expr_is_poison(scale))
        return scale;
    type = type_with_qualifiers(c->arena, type, either_plural(left, right) ? QUALIFIER_PLURAL : 0);
    Expr *expr = expr_new(c, kind, type, location);
    expr->pointer.left = left;
    expr->pointer.right = right;
    expr->pointer.scale = scale;
    return expr;
}

static Expr *pointer_add(Checker *c, Location location, Operator op, Expr *pointer, Expr *index)
{
    index = expr_convert(c, index, basic(c, TARGET_PTRDIFF_T, expr_is_plural(index)));
    if (op == OP_SUB)
        index = expr_unary(c, location, OP_NEGATE, index);
    Expr *expr = pointer_node(c, EXPR_POINTER_ADD, pointer->type, location, pointer, index);
    Relocation address;
    if (pointer->kind == EXPR_INTEGER && fold_address(expr, &address))
        return expr_integer(c, location, expr->type, (uint64_t)address.addend);
    return expr;
}

static void check_same_side(Checker *c, Location location, const Expr *left, const Expr *right)
{
    if (type_is_plural(left->type->base) != type_is_plural(right->type->base))
        sema_warning(c, location,
                     "one pointer's target is plural and the other's is singular: '%s' and '%s'",
                     sema_spell(c, left->type), sema_spell(c, right->type));
}

static Expr *pointer_difference(Checker *c, Location location, Expr *left, Expr *right)
{
    check_same_side(c, location, left, right);
    Expr *expr =
        pointer_node(c, EXPR_POINTER_DIFF, type_basic(TARGET_PTRDIFF_T), location, left, right);
    if (expr_is_poison(expr) || expr_is_plural(expr) || expr->pointer.scale->kind != EXPR_INTEGER)
        return expr;
    if (expr->pointer.scale->integer == 0)
        return sema_fail(c, location, "cannot subtract pointers to '%s', whose size is zero",
                         sema_spell(c, left->type->base));
    Relocation a;
    Relocation b;
    if (!fold_address(left, &a) || !fold_address(right, &b) || a.target != b.target)
        return expr;
    Expr *bytes = expr_integer(c, location, expr->type, (uint64_t)a.addend - (uint64_t)b.addend);
    return arithmetic(c, location, OP_DIV, bytes, expr->pointer.scale);
}

/* The singular type in which a pointer meets a pointer or an integer, in `==` or `?:`. */
static const Type *common_pointer(Checker *c, Location location, const Expr *a, const Expr *b)
{
    if (is_pointer(b) && (!is_pointer(a) || expr_is_null(a))) {
        const Expr *swapped = a;
        a = b;
        b = swapped;
    }
    const Type *target = a->type->base;
    if (expr_is_null(b))
        return type_pointer(c->arena, target);
    if (!is_pointer(b)) {
        sema_warning(c, location, "a pointer meets an integer without a cast: '%s' and '%s'",
                     sema_spell(c, a->type), sema_spell(c, b->type));
        return type_pointer(c->arena, target);
    }

    const Type *other = b->type->base;
    unsigned qualifiers = type_qualifiers(target) | type_qualifiers(other);
    check_same_side(c, location, a, b);
    if (type_compatible_unqualified(target, other)) {
        target = type_composite(c->arena, target, other);
    } else {
        if (target->kind != TYPE_VOID && other->kind != TYPE_VOID)
            sema_warning(c, location, "incompatible pointer types: '%s' and '%s'",
                         sema_spell(c, a->type), sema_spell(c, b->type));
        target = type_basic(TYPE_VOID);
    }
    return type_pointer(c->arena, type_with_qualifiers(c->arena, target, qualifiers));
}

static bool pointers_can_meet(const Expr *a, const Expr *b)
{
    return (is_pointer(a) && (is_pointer(b) || type_is_integer(b->type))) ||
           (is_pointer(b) && type_is_integer(a->type));
}

/* Returns NULL for operands that the operator does not take. */
static Expr *pointer_operation(Checker *c, Location location, Operator op, Expr *left, Expr *right)
{
    if (is_comparison(op) && pointers_can_meet(left, right)) {
        const Type *type = type_with_plurality(c->arena, common_pointer(c, location, left, right),
                                               either_plural(left, right));
        return binary_in(c, type, location, op, left, right);
    }
    if ((op == OP_ADD || op == OP_SUB) && is_pointer(left) && type_is_integer(right->type))
        return pointer_add(c, location, op, left, right);
    if (op == OP_ADD && is_pointer(right) && type_is_integer(left->type))
        return pointer_add(c, location, op, right, left);
    if (op == OP_SUB && is_pointer(left) && is_pointer(right) &&
        type_compatible_unqualified(left->type->base, right->type->base))
        return pointer_difference(c, location, left, right);
    return NULL;
}

Expr *expr_binary(Checker *c, Location location, Operator op, Expr *left, Expr *right)
{
    if (expr_is_poison(left) || expr_is_poison(right))
        return expr_poison(c, location);
    bool are_integers = type_is_integer(left->type) && type_is_integer(right->type);
    bool are_numbers = type_is_arithmetic(left->type) && type_is_arithmetic(right->type);

    Expr *result = NULL;
    if (op == OP_LOGICAL_AND || op == OP_LOGICAL_OR) {
        if (type_is_scalar(left->type) && type_is_scalar(right->type))
            result = logical(c, location, op, left, right);
    } else if (are_integers && (op == OP_SHL || op == OP_SHR)) {
        result = shift(c, location, op, left, right);
    } else if (are_integers || (are_numbers && (op <= OP_DIV || is_comparison(op)))) {
        result = arithmetic(c, location, op, left, right);
    } else {
        result = pointer_operation(c, location, op, left, right);
    }
    if (result)
        return result;
    return sema_fail(c, location, "invalid operands to '%s': '%s' and '%s'", operator_spelling(op),
                     sema_spell(c, left->type), sema_spell(c, right->type));
}

/* Returns NULL if the arms have no type in common. */
static const Type *conditional_type(Checker *c, Location location, const Expr *a, const Expr *b)
{
    if (type_is_arithmetic(a->type) && type_is_arithmetic(b->type))
        return type_common(c->arena, a->type, b->type);
    if (a->type->kind == TYPE_VOID || b->type->kind == TYPE_VOID)
        return type_basic(TYPE_VOID);
    if (pointers_can_meet(a, b))
        return common_pointer(c, location, a, b);
    return type_is_record(a->type) && a->type->record == b->type->record ? a->type : NULL;
}

Expr *expr_conditional(Checker *c, Location location, Expr *test, Expr *then, Expr *otherwise)
{
    test = expr_test(c, test);
    if (expr_is_poison(test) || expr_is_poison(then) || expr_is_poison(otherwise))
        return expr_poison(c, location);
    then = expr_promote(c, then);
    otherwise = expr_promote(c, otherwise);
    const Type *type = conditional_type(c, location, then, otherwise);
    if (!type)
        return sema_fail(c, location, "the arms of '?:' have incompatible types: '%s' and '%s'",
                         sema_spell(c, then->type), sema_spell(c, otherwise->type));
    bool is_plural =
        type->kind != TYPE_VOID && (expr_is_plural(test) || either_plural(then, otherwise));
    type = type_with_qualifiers(c->arena, type, is_plural ? QUALIFIER_PLURAL : 0);

    Expr *expr = expr_new(c, EXPR_CONDITIONAL, type, location);
    expr->conditional.test = test;
    expr->conditional.then = expr_convert(c, then, type);
    expr->conditional.otherwise = expr_convert(c, otherwise, type);
    if (!expr_is_constant(test))
        return expr;
    Expr *chosen = fold_is_true(test) ? expr->conditional.then : expr->conditional.otherwise;
    return expr_is_constant(chosen) ? chosen : expr;
}

Expr *expr_comma(Checker *c, Location location, Expr *left, Expr *right)
{
    if (expr_is_poison(left) || expr_is_poison(right))
        return expr_poison(c, location);
    return binary_node(c, EXPR_COMMA, type_of_value(c->arena, right->type), location, OP_ADD, left,
                       right);
}

/* Why an expression cannot be assigned to, or NULL if it can. */
static const char *why_not_assignable(Checker *c, const Expr *target)
{
    const Type *type = target->type;
    const Expr *inner = target;
    while (inner->kind == EXPR_REMOTE)
        inner = inner->remote.operand;
    if (inner != target && inner->kind == EXPR_CONVERT && !expr_is_plural(inner->operand) &&
        expr_is_lvalue(inner->operand))
        return "a singular object on another PE: only the ACU holds it";
    if (inner->kind == EXPR_MACHINE)
        return arena_printf(c->arena, "'%s', which is read-only", machine_name(inner->machine));
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION)
        return type->kind == TYPE_ARRAY ? "an array" : "a function";
    if (!expr_is_lvalue(target) || type->kind == TYPE_VOID)
        return "a value that is not an object";
    if (type->qualifiers & QUALIFIER_CONST && inner->kind == EXPR_SYMBOL && inner->symbol->name)
        return arena_printf(c->arena, "'%s', which is const", inner->symbol->name);
    if (type->qualifiers & QUALIFIER_CONST)
        return arena_printf(c->arena, "an object of type '%s'", sema_spell(c, type));
    if (type_is_record(type) && type->record->has_const_member)
        return arena_printf(c->arena, "'%s', which has a const member", sema_spell(c, type));
    return NULL;
}

static Expr *assignable(Checker *c, Location location, Expr *target)
{
    target = expr_undo_cast(c, target);
    const char *reason = expr_is_poison(target) ? NULL : why_not_assignable(c, target);
    if (reason)
        return sema_fail(c, location, "cannot assign to %s", reason);
    return target->type->kind == TYPE_OPAQUE || target->type->record ? expr_value(c, target)
                                                                     : target;
}

static Expr *store(Checker *c, ExprKind kind, Location location, Expr *target, Expr *value)
{
    value =
        expr_convert_for(c, value, target->type, (Purpose){PURPOSE_ASSIGN, .location = location});
    if (expr_is_poison(value))
        return value;
    Expr *expr = expr_new(c, kind, type_of_value(c->arena, target->type), location);
    expr->assign.target = target;
    expr->assign.value = value;
    return expr;
}

Expr *expr_assign(Checker *c, Location location, Expr *target, Expr *value)
{
    return store(c, EXPR_ASSIGN, location, assignable(c, location, target), value);
}

Expr *expr_update(Checker *c, Location location, Operator op, Expr *target, Expr *value)
{
    target = assignable(c, location, target);
    if (expr_is_poison(target) || expr_is_poison(value))
        return expr_poison(c, location);
    if (is_pointer(value))
        return sema_fail(c, location, "invalid operands to '%s=': '%s' and '%s'",
                         operator_spelling(op), sema_spell(c, target->type),
                         sema_spell(c, value->type));
    Expr *current = expr_new(c, EXPR_CURRENT, type_of_value(c->arena, target->type), location);
    /* A bit-field promotes by its width, which only the target knows. */
    if (expr_bit_field(target))
        current = expr_convert(c, current, expr_promote(c, target)->type);
    return store(c, EXPR_UPDATE, location, target, expr_binary(c, location, op, current, value));
}
