/* The checker's diagnostics, and its guard against deep nesting. */
#include "sema/expr/expr.h"
#include "sema/types/compatible.h"

#define REPORT(severity) \
    do { \
        va_list arguments; \
        va_start(arguments, format); \
        diag_vreport(c->diagnostics, severity, location, format, arguments); \
        va_end(arguments); \
    } while (0)

void sema_error(Checker *c, Location location, const char *format, ...)
{
    REPORT(SEVERITY_ERROR);
}

void sema_warning(Checker *c, Location location, const char *format, ...)
{
    REPORT(SEVERITY_WARNING);
}

void sema_advice(Checker *c, Location location, const char *format, ...)
{
    REPORT(SEVERITY_ADVICE);
}

void sema_note(Checker *c, Location location, const char *format, ...)
{
    REPORT(SEVERITY_NOTE);
}

Expr *sema_fail(Checker *c, Location location, const char *format, ...)
{
    REPORT(SEVERITY_ERROR);
    return expr_poison(c, location);
}

Expr *sema_unsupported(Checker *c, Location location, const char *what)
{
    /* glibc's type-generic macros have a branch for _Float128. */
    if (!c->discarding)
        sema_error(c, location, "%s is not supported", what);
    return expr_poison(c, location);
}

const char *sema_hint(Checker *c, const Speller *speller, const Type *argument)
{
    const char *typo = speller->typo, *header = libc_header(typo);
    if (map_get(&c->library, arena_printf(c->arena, "%s32", typo))) {
        const char *twin = argument ? plural_twin(c, typo, argument) : NULL;
        return arena_printf(c->arena, "; add a type's suffix, as in '%s%s'", twin ? twin : typo,
                            twin ? "" : "32");
    }
    if (header)
        return arena_printf(c->arena, "; include <%s>", header);
    Speller fitted = *speller;
    if (argument && type_is_plural(argument) && fitted.best && map_get(&c->library, fitted.best)) {
        const char *twin = plural_twin(c, fitted.best, argument);
        fitted.best = twin ? twin : fitted.best;
    }
    return speller_hint(c->arena, &fitted);
}

const char *sema_spell(Checker *c, const Type *type)
{
    return type_spelling(c->arena, type);
}

bool sema_enter(Checker *c, Location location)
{
    if (c->depth < AST_MAX_DEPTH) {
        c->depth++;
        return true;
    }
    if (!c->is_too_deep)
        sema_error(c, location, "nested more than %d levels deep", AST_MAX_DEPTH);
    c->is_too_deep = true;
    return false;
}

void sema_leave(Checker *c)
{
    c->depth--;
}
