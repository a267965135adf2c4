/* What to write instead, where a plural value stands and a singular one is needed. */
#include "sema/expr.h"

#include <string.h>

static const char *reduction_suffix(Checker *c, const Type *type)
{
    if (type_is_floating(type))
        return type->kind == TYPE_FLOAT ? "f" : "d";
    if (!type_is_integer(type))
        return "32";
    bool is_signed = type_is_signed(type) || type->kind == TYPE_BOOL;
    return arena_printf(c->arena, "%d%s", 8 * (int)type_size(type), is_signed ? "" : "u");
}

/* p_sqrt for sqrt, and fp_sqrt for sqrtf or f_sqrt. */
static const char *plural_twin(Checker *c, const char *name)
{
    int length = (int)strlen(name);
    const char *candidates[] = {
        arena_printf(c->arena, "p_%s", name),
        name[length - 1] == 'f' ? arena_printf(c->arena, "fp_%.*s", length - 1, name) : "",
        strncmp(name, "f_", 2) == 0 ? arena_printf(c->arena, "fp_%s", name + 2) : "",
    };
    for (size_t i = 0; i < sizeof candidates / sizeof *candidates; i++)
        if (map_get(&c->library, candidates[i]))
            return candidates[i];
    return NULL;
}

/* `isdigit` may be a macro, whose name only the file as written still shows. */
static const char *name_written_at(Checker *c, Location location)
{
    size_t length = 0;
    const char *line =
        location.file
            ? source_line(source_load(c->arena, &c->diagnostics->sources, location.file->path),
                          location.line, &length)
            : NULL;
    if (!line || location.column < 1 || (size_t)location.column > length)
        return NULL;
    const char *name = line + location.column - 1;
    length = strspn(name, "abcdefghijklmnopqrstuvwxyz");
    return length && name[length] == '(' ? arena_strndup(c->arena, name, length) : NULL;
}

const char *plural_advice(Checker *c, Location location, const Type *type, const Symbol *callee)
{
    const char *name = callee ? callee->name : name_written_at(c, location);
    const char *twin = name ? plural_twin(c, name) : NULL;
    if (twin)
        return arena_printf(c->arena,
                            "call '%s' to do it on every PE, or pass one PE's value with "
                            "'proc[n].(...)'",
                            twin);
    return arena_printf(c->arena,
                        "take one PE's value with 'proc[n].(...)', or combine them all with "
                        "'globalor' or a reduction such as 'reduceAdd%s'",
                        reduction_suffix(c, type));
}
