/* Reaching objects: addresses, subscripts and members.

   An lvalue's type is plural when its value can differ between PEs, which need not mean that it
   lives on them: `table[iproc]` is in ACU memory, at a plural address. */
#include "sema/expr/expr.h"

#include <string.h>

const Expr *expr_whole_object(const Expr *expr)
{
    while (expr->kind == EXPR_MEMBER)
        expr = expr->member.record;
    return expr;
}

bool expr_is_lvalue(const Expr *expr)
{
    expr = expr_whole_object(expr);
    if (expr->kind == EXPR_REMOTE)
        return expr_is_lvalue(expr->remote.operand);
    return expr->kind == EXPR_SYMBOL || expr->kind == EXPR_DEREF || expr->kind == EXPR_LITERAL;
}

const Member *expr_bit_field(const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_MEMBER: return expr->member.member->is_bit_field ? expr->member.member : NULL;
    case EXPR_REMOTE: return expr_bit_field(expr->remote.operand);
    case EXPR_COMMA: return expr_bit_field(expr->binary.right);
    case EXPR_ASSIGN:
    case EXPR_UPDATE: return expr_bit_field(expr->assign.target);
    default: return NULL;
    }
}

/* The address of `object`, as a pointer to `target`: the object's type, or its element's. */
static Expr *address_of(Checker *c, Location location, Expr *object, const Type *target)
{
    const Expr *whole = expr_whole_object(object);
    bool is_indirect = whole->kind == EXPR_DEREF;
    if (is_indirect)
        target = type_with_plurality(c->arena, target, type_is_plural(whole->operand->type->base));
    const Type *type = type_with_plurality(c->arena, type_pointer(c->arena, target),
                                           is_indirect && expr_is_plural(whole->operand));
    Expr *expr = expr_new(c, EXPR_ADDRESS, type, location);
    expr->operand = object;

    /* The traditional offsetof: &((T *)0)->member. */
    Relocation address;
    if (is_indirect && whole->operand->kind == EXPR_INTEGER && fold_address(expr, &address))
        return expr_integer(c, location, type, (uint64_t)address.addend);
    return expr;
}

Expr *expr_address(Checker *c, Location location, Expr *lvalue)
{
    if (expr_is_poison(lvalue))
        return lvalue;
    if (lvalue->kind == EXPR_REMOTE)
        return sema_fail(c, location,
                         "cannot take the address of data on another PE; fetch it into a "
                         "variable first");
    if (!expr_is_lvalue(lvalue))
        return sema_fail(c, location, "cannot take the address of a value that is not an object");
    if (expr_bit_field(lvalue))
        return sema_fail(c, location, "cannot take the address of a bit-field");
    const Expr *whole = expr_whole_object(lvalue);
    if (whole->kind == EXPR_SYMBOL && symbol_entity(whole->symbol)->is_register)
        return sema_fail(c, location, "cannot take the address of the register variable '%s'",
                         whole->symbol->name);

    /* `&*p` is p, even where there is no object to reach. */
    TypeKind kind = lvalue->type->kind;
    if (lvalue->kind == EXPR_DEREF && (kind == TYPE_FUNCTION || kind == TYPE_VOID)) {
        Expr *pointer = lvalue->operand;
        return expr_is_lvalue(pointer) ? expr_cast(c, location, pointer, pointer->type) : pointer;
    }
    return address_of(c, location, lvalue, lvalue->type);
}

Expr *expr_decay(Checker *c, Expr *array)
{
    if (array->kind == EXPR_REMOTE)
        return sema_fail(c, array->location,
                         "cannot take the address of an array on another PE; put the subscript "
                         "after the dot, as in 'xnetE[1].a[i]', or wrap the array in a struct");
    return address_of(c, array->location, array, array->type->base);
}

Expr *expr_deref(Checker *c, Location location, Expr *pointer)
{
    if (expr_is_poison(pointer))
        return pointer;
    if (pointer->type->kind != TYPE_POINTER)
        return sema_fail(c, location, "'*' needs a pointer, not '%s'",
                         sema_spell(c, pointer->type));
    const Type *type = pointer->type->base;
    if (expr_is_plural(pointer))
        type = type_with_plurality(c->arena, type, true);
    Expr *expr = expr_new(c, EXPR_DEREF, type, location);
    expr->operand = pointer;
    return expr;
}

Expr *expr_undo_cast(Checker *c, Expr *target)
{
    Expr *object = target->kind == EXPR_CONVERT ? target->operand : NULL;
    if (!object || target->type->kind != TYPE_POINTER || object->type->kind != TYPE_POINTER ||
        !expr_is_lvalue(object) || object->kind == EXPR_REMOTE ||
        expr_is_plural(target) != expr_is_plural(object))
        return target;
    sema_warning(c, target->location, "assigning to a cast is an extension of old compilers");
    const Type *view = type_with_qualifiers(c->arena, target->type, object->type->qualifiers);
    return expr_deref(c, target->location, address_of(c, target->location, object, view));
}

Expr *expr_subscript(Checker *c, Location location, Expr *left, Expr *right)
{
    right = expr_value(c, right);
    if (left->kind == EXPR_REMOTE && left->type->kind == TYPE_ARRAY) {
        if (!expr_is_plural(right))
            return remote_with_operand(c, left,
                                       expr_subscript(c, location, left->remote.operand, right));
        if (left->type->length >= 0)
            left = remote_fetch_array(c, left);
    }
    left = expr_value(c, left);
    if (expr_is_poison(left) || expr_is_poison(right))
        return expr_poison(c, location);

    const Expr *pointer = right->type->kind == TYPE_POINTER ? right : left;
    const Expr *index = pointer == left ? right : left;
    if (pointer->type->kind != TYPE_POINTER)
        return sema_fail(c, location, "cannot subscript '%s', which is not an array or a pointer%s",
                         sema_spell(c, left->type),
                         expr_is_plural(left) ? "; one PE's copy of x is 'proc[n].x'" : "");
    if (!type_is_integer(index->type))
        return sema_fail(c, index->location, "a subscript must be an integer, not '%s'",
                         sema_spell(c, index->type));
    if (pointer->type->base->kind == TYPE_FUNCTION)
        return sema_fail(c, location, "cannot subscript a function");
    return expr_deref(c, location, expr_binary(c, location, OP_ADD, left, right));
}

const Member *member_find(Checker *c, const Type *type, AstName name)
{
    const Map *members = &type->record->by_name;
    const Member *member = map_get(members, name.text);
    if (member)
        return member;
    if (!type->record->is_complete) {
        if (!type->record->tag || !map_get(&c->ast->damaged_names, type->record->tag))
            sema_error(c, name.location, "use of the incomplete type '%s'", sema_spell(c, type));
        return NULL;
    }
    Speller speller = {.typo = name.text};
    for (size_t i = 0; i < members->capacity && c->diagnostics->error_count < DIAG_MAX_ERRORS; i++)
        if (members->entries[i].key)
            speller_offer(&speller, members->entries[i].key);
    sema_error(c, name.location, "'%s' has no member '%s'%s",
               sema_spell(c, type_with_qualifiers(c->arena, type, 0)), name.text,
               speller_hint(c->arena, &speller));
    return NULL;
}

Expr *expr_member(Checker *c, Expr *record, AstName name)
{
    if (expr_is_poison(record))
        return record;
    if (!type_is_record(record->type))
        return sema_fail(c, name.location, "'%s' is not a struct or union, so has no member '%s'%s",
                         sema_spell(c, record->type), name.text,
                         record->type->kind == TYPE_POINTER ? "; did you mean '->'?" : "");
    if (record->kind == EXPR_REMOTE)
        return remote_with_operand(c, record, expr_member(c, record->remote.operand, name));

    const Member *member = member_find(c, record->type, name);
    if (!member)
        return expr_poison(c, name.location);
    const Type *type = type_qualified(c->arena, member->type, record->type->qualifiers);
    Expr *expr = expr_new(c, EXPR_MEMBER, type, name.location);
    expr->member.record = record;
    expr->member.member = member;
    return member->name ? expr : expr_member(c, expr, name);
}
