/* What old programs use without declaring it, or declare as the C library of their day had it. */
#include "sema/declare/declare.h"
#include "sema/expr/expr.h"
#include "sema/types/compatible.h"

#include <string.h>

static Symbol *new_implicit(Checker *c, AstName name)
{
    const Type *known = map_get(&c->defined, name.text) ? NULL : libc_prototype(c, name.text);
    const Type *type = type_function(c->arena, known ? known->base : type_basic(TYPE_INT));
    Symbol *symbol = symbol_new_linked(c, name, type, LINKAGE_EXTERNAL);
    symbol->is_noreturn = known && libc_never_returns(name.text);
    symbol_entity(symbol)->is_implicit = true;
    symbol_entity(symbol)->is_guessed = known;
    return symbol;
}

void warn_of_implicit_declaration(Checker *c, AstName name, const Type *argument)
{
    Speller speller = {.typo = name.text};
    bool is_own = map_get(&c->defined, name.text);
    if (!is_own) {
        speller_offer(&speller, "globalor");
        scope_offer_names(c, &speller, false);
    }
    diag_report(c->diagnostics, c->ast->is_c89 ? SEVERITY_ADVICE : SEVERITY_WARNING, name.location,
                "implicit declaration of the function '%s'%s", name.text,
                is_own ? "" : sema_hint(c, &speller, argument));
}

bool declare_implicitly(Checker *c, AstName name)
{
    if (map_get(&c->ast->damaged_names, name.text))
        return false;
    Symbol *symbol = map_get(&c->linked, name.text);
    bool is_first = !symbol || !symbol_entity(symbol)->is_implicit;
    scope_bind(c,
               (Binding){BINDING_SYMBOL, name, .symbol = symbol ? symbol : new_implicit(c, name)});
    return is_first;
}

/* glibc has a second name for each maths function, which serves where the program has taken the
   first. Returns NULL for other functions. */
static const char *second_name(Checker *c, const char *name, const Type *prototype)
{
    if (!prototype || strcmp(libc_header(name), "math.h") != 0)
        return NULL;
    TypeKind real = prototype->parameters.items[0]->kind;
    if (real == TYPE_DOUBLE)
        return arena_printf(c->arena, "%sf64", name);
    if (real != TYPE_FLOAT && real != TYPE_LDOUBLE)
        return NULL;
    return arena_printf(c->arena, "%.*s%s", (int)strlen(name) - 1, name,
                        real == TYPE_FLOAT ? "f32" : "f64x");
}

Expr *declare_libc_function(Checker *c, const char *name, Location location)
{
    Symbol *symbol = map_get(&c->linked, name);
    const Type *prototype = libc_prototype(c, name);
    const char *link_name = map_get(&c->defined, name) ? second_name(c, name, prototype) : NULL;
    if (symbol && symbol->type->kind == TYPE_FUNCTION && symbol->linkage == LINKAGE_EXTERNAL &&
        !link_name)
        return expr_value(c, expr_symbol(c, location, symbol));
    if (!prototype)
        return NULL;
    /* It stays nameless to the program, which may yet declare that name as it likes. */
    symbol = symbol_new_global(c, (AstName){name, location}, prototype);
    symbol->linkage = LINKAGE_EXTERNAL;
    symbol->link_name = link_name;
    symbol->is_builtin = true;
    symbol->is_noreturn = libc_never_returns(name);
    return expr_value(c, expr_symbol(c, location, symbol));
}

/* `errno` was a plain variable. Now each thread has its own, which a function finds. */
Expr *expr_old_errno(Checker *c, const Symbol *symbol, Location location)
{
    if (symbol->linkage != LINKAGE_EXTERNAL || strcmp(symbol->name, "errno") != 0 ||
        !type_compatible(symbol->type, type_basic(TYPE_INT)))
        return NULL;
    Expr *finder = declare_libc_function(c, "__errno_location", location);
    Expr *address = expr_call(c, location, finder, (ExprList){0});
    return expr_deref(c, location,
                      expr_cast(c, location, address, type_pointer(c->arena, symbol->type)));
}

/* `FILE *out = stdout;` was a constant. glibc exports the objects that the streams start as. */
Expr *expr_old_stream(Checker *c, const Symbol *symbol, Location location)
{
    const char *name = symbol->name;
    if (!location_is_system(symbol->location) || symbol->linkage != LINKAGE_EXTERNAL ||
        symbol->type->kind != TYPE_POINTER ||
        (strcmp(name, "stdin") != 0 && strcmp(name, "stdout") != 0 && strcmp(name, "stderr") != 0))
        return NULL;
    AstName object_name = {arena_printf(c->arena, "_IO_2_1_%s_", name), symbol->location};
    Symbol *object = symbol_new_global(c, object_name, symbol->type->base);
    object->linkage = LINKAGE_EXTERNAL;
    return expr_address(c, location, expr_symbol(c, location, object));
}
