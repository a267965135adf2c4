/* Conversions, implicit and explicit (C11 6.3, 6.5.4 and 6.5.16.1), and broadcast. */
#include "sema/expr/expr.h"
#include "sema/types/compatible.h"

#include <string.h>

static Expr *refuse_opaque(Checker *c, Location location, const Type *type)
{
    return sema_unsupported(c, location, arena_printf(c->arena, "the type '%s'", type->name));
}

Expr *expr_value(Checker *c, Expr *expr)
{
    const Type *type = expr->type;
    if (type->kind == TYPE_ARRAY)
        return expr_decay(c, expr);
    if (type->kind == TYPE_FUNCTION)
        return expr_address(c, expr->location, expr);
    if (type->kind == TYPE_OPAQUE)
        return refuse_opaque(c, expr->location, type);
    if (type->record && !type->record->is_complete)
        return sema_fail(c, expr->location, "use of the incomplete type '%s'", sema_spell(c, type));
    /* gcc lets a static initialiser read a const variable, and programs rely on it. */
    if (c->wants_constant && expr->kind == EXPR_SYMBOL && symbol_entity(expr->symbol)->constant)
        return symbol_entity(expr->symbol)->constant;
    return expr;
}

static Expr *conversion(Checker *c, Expr *value, const Type *type)
{
    Expr *expr = expr_new(c, EXPR_CONVERT, type, value->location);
    expr->operand = value;
    return expr;
}

Expr *expr_broadcast(Checker *c, Expr *value)
{
    if (expr_is_plural(value) || expr_is_poison(value) || value->type->kind == TYPE_VOID)
        return value;
    return conversion(c, value, type_with_qualifiers(c->arena, value->type, QUALIFIER_PLURAL));
}

static bool is_same_value_type(const Type *a, const Type *b)
{
    return a->kind == b->kind && (a->kind != TYPE_POINTER || a->base == b->base ||
                                  (a->base->kind != TYPE_FUNCTION && !a->base->base &&
                                   !b->base->base && type_compatible(a->base, b->base)));
}

Expr *expr_convert(Checker *c, Expr *value, const Type *type)
{
    if (expr_is_poison(value) || type->kind == TYPE_ERROR)
        return expr_poison(c, value->location);
    if (type->kind == TYPE_VOID)
        return value->type->kind == TYPE_VOID ? value : conversion(c, value, type_basic(TYPE_VOID));

    /* The ACU converts once, for all PEs; but only they promise to saturate. */
    if (type_is_plural(type) && value->kind != EXPR_FLOAT && type_is_floating(value->type) &&
        type_is_integer(type))
        value = expr_broadcast(c, value);
    if (!is_same_value_type(value->type, type)) {
        unsigned plurality = expr_is_plural(value) ? QUALIFIER_PLURAL : 0;
        const Type *converted = type_with_qualifiers(c->arena, type, plurality);
        value = fold_conversion(c, conversion(c, value, converted));
    }
    return type_is_plural(type) ? expr_broadcast(c, value) : value;
}

Expr *expr_promote(Checker *c, Expr *value)
{
    if (!type_is_integer(value->type))
        return value;
    const Type *type = value->type;
    const Member *field = expr_bit_field(value);
    if (field && field->bit_width <= 32) {
        bool fits_int = field->bit_width < 32 || type_is_signed(field->type);
        type = type_with_plurality(c->arena, type_integer(4, fits_int), expr_is_plural(value));
    }
    return expr_convert(c, value, type_promoted(c->arena, type));
}

Expr *expr_promote_argument(Checker *c, Expr *value)
{
    if (value->type->kind == TYPE_FLOAT)
        return expr_convert(c, value, type_promoted_argument(c->arena, value->type));
    return expr_promote(c, value);
}

/* GNU C makes a union of any of its members' types, by a cast or for a transparent parameter. */
static Expr *wrap_in_union(Checker *c, Expr *value, const Type *type, const Member *member)
{
    type = type_of_value(c->arena, type);
    value = expr_convert(c, value, type_qualified(c->arena, member->type, type->qualifiers));
    return expr_literal(c, type, (InitPiece){0, member->is_bit_field ? member : NULL, value});
}

static const Member *union_member_for(const Type *type, const Expr *value, bool is_lenient)
{
    const Type *from = value->type;
    VEC_EACH (it, type->record->members) {
        const Type *to = (*it)->type;
        if (type_compatible_unqualified(to, from))
            return *it;
        if (is_lenient && to->kind == TYPE_POINTER &&
            (expr_is_null(value) || from->kind == TYPE_POINTER))
            return *it;
    }
    return NULL;
}

static bool is_castable(const Type *from, const Type *to)
{
    if (type_is_record(to))
        return to->record == from->record;
    return type_is_scalar(from) && type_is_scalar(to) &&
           !(from->kind == TYPE_POINTER && type_is_floating(to)) &&
           !(to->kind == TYPE_POINTER && type_is_floating(from));
}

Expr *expr_cast(Checker *c, Location location, Expr *value, const Type *type)
{
    if (expr_is_poison(value) || type->kind == TYPE_ERROR || type->kind == TYPE_VOID)
        return expr_convert(c, value, type);
    if (type->kind == TYPE_OPAQUE)
        return refuse_opaque(c, location, type);
    const Member *member = type->kind == TYPE_UNION ? union_member_for(type, value, false) : NULL;
    if ((!member && !is_castable(value->type, type)) || !type_is_complete(type))
        return sema_fail(c, location, "cannot cast '%s' to '%s'", sema_spell(c, value->type),
                         sema_spell(c, type));
    if (expr_is_plural(value) && !type_is_plural(type))
        return sema_fail(c, location,
                         "a plural value cannot become singular: casting '%s' to '%s'; cast to "
                         "'%s', or %s",
                         sema_spell(c, value->type), sema_spell(c, type),
                         sema_spell(c, type_with_plurality(c->arena, type, true)),
                         plural_advice(c, location, value->type, NULL));
    if (member)
        return wrap_in_union(c, value, type, member);

    /* Every PE has the same constant, so a static initialiser can go on folding it. */
    if (c->wants_constant && expr_is_constant(value))
        type = type_with_plurality(c->arena, type, false);
    Expr *result = expr_convert(c, value, type);
    /* The result of a cast is no lvalue, and no bit-field. */
    if (result == value && type_is_scalar(type) && !expr_is_constant(value))
        result = conversion(c, value, type_of_value(c->arena, type));
    return result;
}

static const char *describe(Checker *c, const Type *from_type, const Type *to_type, Purpose purpose)
{
    const char *from = sema_spell(c, type_of_value(c->arena, from_type));
    const char *to = sema_spell(c, type_of_value(c->arena, to_type));
    switch (purpose.kind) {
    case PURPOSE_ASSIGN: return arena_printf(c->arena, "assigning '%s' to '%s'", from, to);
    case PURPOSE_INITIALIZE: return arena_printf(c->arena, "initialising '%s' with '%s'", to, from);
    case PURPOSE_RETURN: return arena_printf(c->arena, "returning '%s' as '%s'", from, to);
    default:
        if (!purpose.callee)
            return arena_printf(c->arena, "passing '%s' as '%s' in argument %zu", from, to,
                                purpose.argument + 1);
        return arena_printf(c->arena, "passing '%s' as '%s' in argument %zu of '%s'", from, to,
                            purpose.argument + 1, purpose.callee->name);
    }
}

static bool differ_only_in_sign(const Type *a, const Type *b)
{
    return type_is_integer(a) && type_is_integer(b) && type_size(a) == type_size(b) &&
           (type_is_signed(a) != type_is_signed(b) || type_size(a) == 1);
}

static void check_pointer_targets(Checker *c, const Type *from, const Type *to, Purpose purpose,
                                  bool any_plurality)
{
    unsigned lost = type_qualifiers(from->base) & ~type_qualifiers(to->base);
    Severity severity = SEVERITY_WARNING;
    const char *problem = NULL;
    if (!any_plurality && type_is_plural(from->base) != type_is_plural(to->base)) {
        problem = "one pointer's target is plural and the other's is singular";
    } else if (from->base->kind != TYPE_VOID && to->base->kind != TYPE_VOID &&
               !type_compatible_unqualified(from->base, to->base)) {
        bool is_slight = differ_only_in_sign(from->base, to->base);
        severity = is_slight ? SEVERITY_ADVICE : SEVERITY_WARNING;
        problem = is_slight ? "the pointers' targets differ in sign" : "incompatible pointer types";
    } else if (lost & (QUALIFIER_CONST | QUALIFIER_VOLATILE)) {
        problem = lost & QUALIFIER_CONST ? "'const' is discarded" : "'volatile' is discarded";
    }
    if (problem)
        diag_report(c->diagnostics, severity, purpose.location, "%s: %s", problem,
                    describe(c, from, to, purpose));
}

/* The library's read-only pointers take singular data too. The lowering knows such an argument by
   its one conversion from a pointer into ACU memory, so a cast must not look like that. */
static Expr *convert_library_pointer(Checker *c, Expr *value, const Type *type, Purpose purpose)
{
    if (strcmp(purpose.callee->name, "p_free") == 0)
        return expr_convert(c, value, type);
    bool takes_either = type_is_plural(type->base) && type_qualifiers(type->base) & QUALIFIER_CONST;
    check_pointer_targets(c, value->type, type, purpose, takes_either);
    if (!takes_either)
        return expr_convert(c, value, type);
    return conversion(c, value, type_of_value(c->arena, type));
}

static Expr *convert_to_pointer(Checker *c, Expr *value, const Type *type, Purpose purpose)
{
    if (expr_is_null(value))
        return expr_convert(c, value, type);
    if (value->type->kind != TYPE_POINTER)
        sema_warning(c, purpose.location, "an integer becomes a pointer without a cast: %s",
                     describe(c, value->type, type, purpose));
    else if (purpose.callee && purpose.callee->is_library)
        return convert_library_pointer(c, value, type, purpose);
    else
        check_pointer_targets(c, value->type, type, purpose, false);
    return expr_convert(c, value, type);
}

Expr *expr_convert_for(Checker *c, Expr *value, const Type *type, Purpose purpose)
{
    const Type *from = value->type;
    if (expr_is_poison(value) || type->kind == TYPE_ERROR)
        return expr_poison(c, value->location);
    if (type->kind == TYPE_OPAQUE)
        return refuse_opaque(c, purpose.location, type);

    const Member *member = NULL;
    if (purpose.kind == PURPOSE_ARGUMENT && type->kind == TYPE_UNION &&
        type->record->is_transparent)
        member = union_member_for(type, value, true);
    if (!member && !is_castable(from, type))
        return sema_fail(c, purpose.location, "incompatible types: %s",
                         describe(c, from, type, purpose));
    if (type_is_plural(from) && !type_is_plural(type))
        return sema_fail(c, purpose.location, "a plural value cannot become singular: %s; %s",
                         describe(c, from, type, purpose),
                         plural_advice(c, purpose.location, from, purpose.callee));

    if (member)
        return wrap_in_union(c, value, type, member);
    if (type->kind == TYPE_POINTER)
        return convert_to_pointer(c, value, type, purpose);
    if (from->kind == TYPE_POINTER && type->kind != TYPE_BOOL)
        sema_warning(c, purpose.location, "a pointer becomes an integer without a cast: %s",
                     describe(c, from, type, purpose));
    return expr_convert(c, value, type);
}
