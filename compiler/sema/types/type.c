#include "sema/types/type.h"

#include "sema/types/target.h"

#define BASIC(which, bytes) [which] = {.kind = (which), .size = (bytes)}

/* GNU C gives void a size of 1, for pointer arithmetic. */
static const Type basic_types[] = {
    BASIC(TYPE_ERROR, 1),
    BASIC(TYPE_VOID, 1),
    BASIC(TYPE_BOOL, 1),
    BASIC(TYPE_CHAR, 1),
    BASIC(TYPE_SCHAR, 1),
    BASIC(TYPE_UCHAR, 1),
    BASIC(TYPE_SHORT, 2),
    BASIC(TYPE_USHORT, 2),
    BASIC(TYPE_INT, 4),
    BASIC(TYPE_UINT, 4),
    BASIC(TYPE_LONG, 8),
    BASIC(TYPE_ULONG, 8),
    BASIC(TYPE_LLONG, 8),
    BASIC(TYPE_ULLONG, 8),
    BASIC(TYPE_FLOAT, 4),
    BASIC(TYPE_DOUBLE, 8),
    BASIC(TYPE_LDOUBLE, TARGET_LDOUBLE_SIZE),
};

int64_t type_size(const Type *type)
{
    switch (type->kind) {
    case TYPE_ENUM: return type_size(type->base);
    case TYPE_POINTER: return TARGET_POINTER_SIZE;
    case TYPE_ARRAY: return type->length < 0 ? 0 : type->length * type_size(type->base);
    case TYPE_FUNCTION: return 1;
    case TYPE_STRUCT:
    case TYPE_UNION: return type->record->size;
    case TYPE_OPAQUE: return type->size;
    default: return basic_types[type->kind].size;
    }
}

int64_t type_align(const Type *type)
{
    if (type->align)
        return type->align;
    if (type->kind == TYPE_ARRAY)
        return type_align(type->base);
    if (type_is_record(type))
        return type->record->is_complete ? type->record->align : 1;
    return type_size(type);
}

const Type *type_element(const Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->base;
    return type;
}

unsigned type_qualifiers(const Type *type)
{
    return type_element(type)->qualifiers;
}

bool type_is_plural(const Type *type)
{
    return type_qualifiers(type) & QUALIFIER_PLURAL;
}

bool type_is_volatile(const Type *type)
{
    return type_qualifiers(type) & QUALIFIER_VOLATILE;
}

bool type_is_integer(const Type *type)
{
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_ENUM;
}

bool type_is_signed(const Type *type)
{
    switch (type->kind) {
    case TYPE_CHAR: return TARGET_CHAR_IS_SIGNED;
    case TYPE_ENUM: return type_is_signed(type->base);
    case TYPE_SCHAR:
    case TYPE_SHORT:
    case TYPE_INT:
    case TYPE_LONG:
    case TYPE_LLONG: return true;
    default: return false;
    }
}

bool type_is_floating(const Type *type)
{
    return type->kind >= TYPE_FLOAT && type->kind <= TYPE_LDOUBLE;
}

bool type_is_record(const Type *type)
{
    return type->kind == TYPE_STRUCT || type->kind == TYPE_UNION;
}

bool type_is_arithmetic(const Type *type)
{
    return type_is_integer(type) || type_is_floating(type);
}

bool type_is_scalar(const Type *type)
{
    return type_is_arithmetic(type) || type->kind == TYPE_POINTER;
}

bool type_is_complete(const Type *type)
{
    if (type->record)
        return type->record->is_complete;
    if (type->kind == TYPE_ARRAY)
        return type->length >= 0 || type->size_variable;
    return type->kind != TYPE_VOID && type->kind != TYPE_FUNCTION;
}

bool type_is_variably_modified(const Type *type)
{
    for (; type; type = type->base)
        if (type->size_variable)
            return true;
    return false;
}

const Type *type_basic(TypeKind kind)
{
    return &basic_types[kind];
}

Type *type_copy(Arena *arena, const Type *type)
{
    Type *copy = ARENA_NEW(arena, Type);
    *copy = *type;
    return copy;
}

static Type *derive(Arena *arena, TypeKind kind, const Type *base)
{
    return type_copy(arena, &(Type){.kind = kind, .base = base, .weight = base->weight + 1});
}

const Type *type_pointer(Arena *arena, const Type *target)
{
    return derive(arena, TYPE_POINTER, target);
}

Type *type_array(Arena *arena, const Type *element, int64_t length)
{
    Type *array = derive(arena, TYPE_ARRAY, element);
    array->length = length;
    return array;
}

Type *type_function(Arena *arena, const Type *result)
{
    return derive(arena, TYPE_FUNCTION, result);
}

void type_add_parameter(Arena *arena, Type *function, const Type *parameter)
{
    VEC_PUSH(arena, function->parameters, parameter);
    if (__builtin_add_overflow(function->weight, parameter->weight, &function->weight))
        function->weight = INT32_MAX;
}

const Type *type_opaque(Arena *arena, const char *name, int64_t size, int64_t align)
{
    return type_copy(arena,
                     &(Type){.kind = TYPE_OPAQUE, .name = name, .size = size, .align = align});
}

const Type *type_with_qualifiers(Arena *arena, const Type *type, unsigned qualifiers)
{
    if (type_qualifiers(type) == qualifiers || type->kind == TYPE_ERROR ||
        type->kind == TYPE_FUNCTION)
        return type;
    Type *copy = type_copy(arena, type);
    if (type->kind == TYPE_ARRAY)
        copy->base = type_with_qualifiers(arena, type->base, qualifiers);
    else
        copy->qualifiers = qualifiers;
    return copy;
}

const Type *type_qualified(Arena *arena, const Type *type, unsigned added)
{
    return type_with_qualifiers(arena, type, type_qualifiers(type) | added);
}

const Type *type_with_plurality(Arena *arena, const Type *type, bool is_plural)
{
    unsigned others = type_qualifiers(type) & ~(unsigned)QUALIFIER_PLURAL;
    return type_with_qualifiers(arena, type, is_plural ? others | QUALIFIER_PLURAL : others);
}

const Type *type_of_value(Arena *arena, const Type *type)
{
    return type_with_qualifiers(arena, type, type_qualifiers(type) & QUALIFIER_PLURAL);
}
