#include "sema/types/compatible.h"

#include <string.h>

static bool survives_promotion(const Type *type)
{
    if (type->kind == TYPE_ENUM)
        type = type->base;
    return type->kind != TYPE_FLOAT && !(type_is_integer(type) && type->kind < TYPE_INT);
}

/* C11 6.7.6.3p15. A K&R definition lists its promoted parameters, though it has no prototype. */
static bool parameters_compatible(const Type *a, const Type *b)
{
    if (!a->has_prototype && !b->has_prototype)
        return true;
    if (a->is_variadic != b->is_variadic)
        return false;
    const Type *other = a->has_prototype ? b : a;
    if (!other->has_prototype && !other->parameters.count) {
        VEC_EACH (parameter, (other == a ? b : a)->parameters)
            if (!survives_promotion(*parameter))
                return false;
        return true;
    }
    if (a->parameters.count != b->parameters.count)
        return false;
    for (size_t i = 0; i < a->parameters.count; i++)
        if (!type_compatible(a->parameters.items[i], b->parameters.items[i]))
            return false;
    return true;
}

bool type_compatible_unqualified(const Type *a, const Type *b)
{
    if (a == b || a->kind == TYPE_ERROR || b->kind == TYPE_ERROR)
        return true;
    if (a->kind != b->kind)
        return (a->kind == TYPE_ENUM && a->base->kind == b->kind) ||
               (b->kind == TYPE_ENUM && b->base->kind == a->kind);
    switch (a->kind) {
    case TYPE_POINTER: return type_compatible(a->base, b->base);
    case TYPE_ARRAY:
        return (a->length < 0 || b->length < 0 || a->length == b->length) &&
               type_compatible_unqualified(a->base, b->base);
    case TYPE_FUNCTION: return type_compatible(a->base, b->base) && parameters_compatible(a, b);
    case TYPE_OPAQUE: return strcmp(a->name, b->name) == 0;
    default: return a->record == b->record;
    }
}

bool type_compatible(const Type *a, const Type *b)
{
    if (a->kind == TYPE_ERROR || b->kind == TYPE_ERROR)
        return true;
    return type_qualifiers(a) == type_qualifiers(b) && type_compatible_unqualified(a, b);
}

static const Type *composite_function(Arena *arena, const Type *a, const Type *b)
{
    bool b_says_more =
        !a->has_prototype && (b->has_prototype || b->parameters.count || b->is_variadic);
    const Type *model = b_says_more ? b : a;
    Type *function = type_function(arena, type_composite(arena, a->base, b->base));
    function->has_prototype = model->has_prototype;
    function->is_variadic = model->is_variadic;
    for (size_t i = 0; i < model->parameters.count; i++) {
        const Type *parameter = model->parameters.items[i];
        if (a->has_prototype && b->has_prototype)
            parameter = type_composite(arena, parameter, b->parameters.items[i]);
        type_add_parameter(arena, function, parameter);
    }
    return function;
}

const Type *type_composite(Arena *arena, const Type *a, const Type *b)
{
    if (a == b || a->kind != b->kind)
        return a;
    if (a->kind == TYPE_FUNCTION)
        return composite_function(arena, a, b);
    if (a->kind != TYPE_POINTER && a->kind != TYPE_ARRAY)
        return a;
    bool b_says_more = a->kind == TYPE_ARRAY && !type_is_complete(a);
    Type *composite = type_copy(arena, b_says_more ? b : a);
    composite->base = type_composite(arena, a->base, b->base);
    return composite;
}

const Type *type_promoted(Arena *arena, const Type *type)
{
    if (!type_is_integer(type))
        return type_of_value(arena, type);
    TypeKind kind = type->kind == TYPE_ENUM ? type->base->kind : type->kind;
    return type_with_plurality(arena, type_basic(kind < TYPE_INT ? TYPE_INT : kind),
                               type_is_plural(type));
}

const Type *type_promoted_argument(Arena *arena, const Type *type)
{
    if (type->kind == TYPE_FLOAT)
        return type_with_plurality(arena, type_basic(TYPE_DOUBLE), type_is_plural(type));
    return type_promoted(arena, type);
}

/* The kinds from int upward are listed by rank, each unsigned one after its signed twin. */
const Type *type_common(Arena *arena, const Type *a, const Type *b)
{
    const Type *higher = a->kind > b->kind ? a : b;
    const Type *lower = higher == a ? b : a;
    TypeKind kind = higher->kind;
    if (type_is_signed(higher) && !type_is_signed(lower) && type_size(higher) == type_size(lower))
        kind++;
    return type_with_plurality(arena, type_basic(kind), type_is_plural(a) || type_is_plural(b));
}

bool type_is_void_or_int(const Type *type)
{
    return type->kind == TYPE_VOID || type->kind == TYPE_INT;
}

const Type *type_integer(int64_t size, bool is_signed)
{
    TypeKind kind = size == 1   ? TYPE_SCHAR
                    : size == 2 ? TYPE_SHORT
                    : size == 4 ? TYPE_INT
                                : TYPE_LONG;
    return type_basic(is_signed ? kind : kind + 1);
}
