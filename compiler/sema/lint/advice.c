/* What to write instead, where a plural value stands and a singular one is needed. */
#include "sema/expr/expr.h"

#include <string.h>

const char *plural_suffix(Checker *c, const Type *type)
{
    if (type_is_floating(type))
        return type->kind == TYPE_FLOAT ? "f" : "d";
    if (!type_is_integer(type) || type->kind == TYPE_BOOL)
        return "32";
    return arena_printf(c->arena, "%d%s", 8 * (int)type_size(type),
                        type_is_signed(type) ? "" : "u");
}

static const char *in_library(Checker *c, const char *prefix, const char *stem, const char *suffix)
{
    const char *name = arena_printf(c->arena, "%s%s%s", prefix, stem, suffix);
    return map_get(&c->library, name) ? name : NULL;
}

/* reduceAddf for reduceAdd or reduceAdd32. A suffix has at most three characters. */
static const char *family_member(Checker *c, const char *name, const Type *type)
{
    for (size_t length = strlen(name), cut = 0; cut <= 3 && cut < length; cut++) {
        const char *family = arena_strndup(c->arena, name, length - cut);
        if (in_library(c, "", family, "32") && (!cut || in_library(c, "", name, "")))
            return in_library(c, "", family, plural_suffix(c, type));
    }
    return NULL;
}

static const char *without_prefix(const char *name)
{
    size_t length = strspn(name, "fp");
    return length && length <= 2 && name[length] == '_' ? name + length + 1 : name;
}

const char *plural_twin(Checker *c, const char *name, const Type *type)
{
    const char *twin = family_member(c, name, type), *stem = without_prefix(name);
    if (twin || !*stem)
        return twin;
    if (strcmp(stem, "abs") == 0 && type_is_floating(type))
        stem = "fabs";
    else if (strcmp(stem, "abs") == 0 && type_is_integer(type) && type_size(type) > 4)
        stem = "labs";

    /* sqrtf and f_sqrt ask for float, whatever they are given. */
    bool wants_float = type->kind == TYPE_FLOAT || strncmp(name, "f_", 2) == 0;
    size_t last = strlen(stem) - 1;
    twin = wants_float ? in_library(c, "fp_", stem, "") : NULL;
    twin = twin ? twin : in_library(c, "p_", stem, "");
    if (!twin && stem[last] == 'f')
        twin = in_library(c, "fp_", arena_strndup(c->arena, stem, last), "");
    return twin;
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
    const char *twin = name ? plural_twin(c, name, type) : NULL;
    if (twin && strcmp(twin, name) != 0)
        return arena_printf(c->arena,
                            "call '%s' to do it on every PE, or pass one PE's value with "
                            "'proc[n].(...)'",
                            twin);
    const char *pick = "take one PE's value with 'proc[n].(...)'";
    if (!type_is_arithmetic(type))
        return pick;
    return arena_printf(c->arena,
                        "%s, or combine them all with %sa reduction such as 'reduceAdd%s'", pick,
                        type_is_integer(type) ? "'globalor' or " : "", plural_suffix(c, type));
}
