/* Writes types as MPL declares them. */
#include "sema/types/compatible.h"

#include <inttypes.h>
#include <string.h>

/* A message is no place for more. */
enum { MAX_SPELLED_WEIGHT = 64, MAX_SPELLED_PARAMETERS = 16 };

static const char *qualifier_words(Arena *arena, unsigned qualifiers)
{
    return arena_printf(arena, "%s%s%s%s", qualifiers & QUALIFIER_CONST ? "const " : "",
                        qualifiers & QUALIFIER_VOLATILE ? "volatile " : "",
                        qualifiers & QUALIFIER_RESTRICT ? "restrict " : "",
                        qualifiers & QUALIFIER_PLURAL ? "plural " : "");
}

static const char *base_name(Arena *arena, const Type *type)
{
    static const char *const names[] = {
        [TYPE_ERROR] = "<error>",     [TYPE_VOID] = "void",
        [TYPE_BOOL] = "_Bool",        [TYPE_CHAR] = "char",
        [TYPE_SCHAR] = "signed char", [TYPE_UCHAR] = "unsigned char",
        [TYPE_SHORT] = "short",       [TYPE_USHORT] = "unsigned short",
        [TYPE_INT] = "int",           [TYPE_UINT] = "unsigned int",
        [TYPE_LONG] = "long",         [TYPE_ULONG] = "unsigned long",
        [TYPE_LLONG] = "long long",   [TYPE_ULLONG] = "unsigned long long",
        [TYPE_ENUM] = "enum",         [TYPE_FLOAT] = "float",
        [TYPE_DOUBLE] = "double",     [TYPE_LDOUBLE] = "long double",
        [TYPE_STRUCT] = "struct",     [TYPE_UNION] = "union",
    };
    if (type->name)
        return type->name;
    if (!type->record)
        return names[type->kind];
    return arena_printf(arena, "%s %s", names[type->kind],
                        type->record->tag ? type->record->tag : "<unnamed>");
}

static const char *parameter_list(Arena *arena, const Type *function)
{
    if (!function->has_prototype)
        return "";
    if (!function->parameters.count)
        return "void";
    if (function->parameters.count > MAX_SPELLED_PARAMETERS)
        return "<many>";
    const char *list = type_spelling(arena, function->parameters.items[0]);
    for (size_t i = 1; i < function->parameters.count; i++)
        list = arena_printf(arena, "%s, %s", list,
                            type_spelling(arena, function->parameters.items[i]));
    return function->is_variadic ? arena_printf(arena, "%s, ...", list) : list;
}

/* Wraps the abstract declarator `inner` in the outermost derivation of `type`. */
static const char *wrap(Arena *arena, const Type *type, const char *inner)
{
    if (type->kind == TYPE_POINTER) {
        const char *words = qualifier_words(arena, type->qualifiers);
        bool drops_space = type->qualifiers && (!inner[0] || inner[0] == '[');
        return arena_printf(arena, "*%.*s%s", (int)strlen(words) - drops_space, words, inner);
    }
    if (inner[0] == '*')
        inner = arena_printf(arena, "(%s)", inner);
    if (type->kind == TYPE_FUNCTION)
        return arena_printf(arena, "%s(%s)", inner, parameter_list(arena, type));
    if (type->length >= 0)
        return arena_printf(arena, "%s[%" PRId64 "]", inner, type->length);
    return arena_printf(arena, "%s[%s]", inner, type->size_variable ? "*" : "");
}

const char *type_spelling(Arena *arena, const Type *type)
{
    if (type->weight > MAX_SPELLED_WEIGHT)
        return "<a very long type>";
    const char *declarator = "";
    for (; type->base && type->kind != TYPE_ENUM; type = type->base)
        declarator = wrap(arena, type, declarator);
    return arena_printf(arena, "%s%s%s%s", qualifier_words(arena, type->qualifiers),
                        base_name(arena, type), declarator[0] && declarator[0] != '[' ? " " : "",
                        declarator);
}
