/* Joins the declarations of one function or object (C11 6.2.2 and 6.2.7). */
#include "sema/compatible.h"
#include "sema/declare.h"
#include "sema/expr.h"

static void note_earlier(Checker *c, Symbol *symbol)
{
    if (symbol_entity(symbol)->is_implicit)
        sema_note(c, symbol->location, "this call declared it implicitly; declare it before here");
    else
        sema_note(c, symbol->location, "the earlier declaration is here");
}

static Linkage linkage_of(Checker *c, const Specifiers *specifiers, const Declared *declared)
{
    if (specifiers_have(specifiers, WORD_STATIC) && specifiers->place == PLACE_FILE)
        return LINKAGE_INTERNAL;
    if (!specifiers_have(specifiers, WORD_EXTERN) && declared->type->kind != TYPE_FUNCTION)
        return LINKAGE_EXTERNAL;
    const Binding *visible = scope_find(c, SPACE_ORDINARY, declared->name.text);
    if (visible && visible->kind == BINDING_SYMBOL && visible->symbol->linkage &&
        (visible->scope || c->is_library))
        return visible->symbol->linkage;
    return LINKAGE_EXTERNAL;
}

static bool is_void_or_int(const Type *type)
{
    return type->kind == TYPE_VOID || type->kind == TYPE_INT;
}

/* The sloppiness of old programs that does no harm. Returns the type that the symbol goes on with,
   or NULL. */
static const Type *reconcile(Checker *c, Symbol *symbol, const Declared *declared)
{
    const Entity *entity = symbol_entity(symbol);
    const Type *type = declared->type;
    if (type->kind != TYPE_FUNCTION || symbol->type->kind != TYPE_FUNCTION)
        return NULL;
    if (entity->is_guessed)
        return type;
    if (entity->is_implicit && !type_is_plural(type->base) && is_void_or_int(type->base)) {
        sema_warning(c, declared->name.location,
                     "'%s' is declared as '%s' after a call that assumed 'int ()'", symbol->name,
                     sema_spell(c, type));
        return type;
    }
    /* `char *malloc();` beside <stdlib.h>. */
    if (!type->has_prototype && symbol->location.file->is_system &&
        !map_get(&c->defined, symbol->name)) {
        sema_warning(c, declared->name.location,
                     "ignoring this declaration of '%s', which a system header declares as '%s'",
                     symbol->name, sema_spell(c, symbol->type));
        return symbol->type;
    }
    return NULL;
}

static bool types_agree(Symbol *symbol, const Type *type)
{
    /* `int f() {}` has no parameters, which its type alone does not say. */
    if (type->kind == TYPE_FUNCTION && type->has_prototype && symbol->body &&
        type->parameters.count != symbol->parameters.count)
        return false;
    return type_compatible(symbol->type, type) && type->kind != TYPE_ERROR &&
           symbol->type->kind != TYPE_ERROR;
}

/* Returns false if the declaration cannot be of the same entity. */
static bool merge(Checker *c, Symbol *symbol, const Declared *declared, Linkage linkage)
{
    Location at = declared->name.location;
    const Type *type = types_agree(symbol, declared->type)
                           ? type_composite(c->arena, declared->type, symbol->type)
                           : reconcile(c, symbol, declared);
    if (!type) {
        if (declared->type->kind != TYPE_ERROR && symbol->type->kind != TYPE_ERROR) {
            sema_error(c, at, "conflicting types for '%s': '%s' here, but '%s' before",
                       symbol->name, sema_spell(c, declared->type), sema_spell(c, symbol->type));
            note_earlier(c, symbol);
        }
        return false;
    }

    Entity *entity = symbol_entity(symbol);
    if (linkage != symbol->linkage) {
        diag_report(c->diagnostics, entity->is_implicit ? SEVERITY_WARNING : SEVERITY_ERROR, at,
                    "'%s' is %s here, but was %s before", symbol->name,
                    linkage == LINKAGE_INTERNAL ? "static" : "not static",
                    linkage == LINKAGE_INTERNAL ? "not" : "static");
        note_earlier(c, symbol);
    }
    if (entity->is_implicit)
        symbol->location = at;
    symbol->type = type;
    symbol->linkage = linkage;
    entity->is_implicit = entity->is_guessed = false;
    return true;
}

static Symbol *new_linked(Checker *c, AstName name, const Type *type, Linkage linkage)
{
    Symbol *symbol = symbol_new_global(c, name, type);
    symbol->linkage = linkage;
    symbol->is_library = c->is_library;
    if (!c->is_library)
        map_put(c->arena, &c->linked, name.text, symbol);
    return symbol;
}

static Symbol *library_symbol(Checker *c, const char *name)
{
    const Binding *binding = map_get(&c->library, name);
    return binding && binding->kind == BINDING_SYMBOL ? binding->symbol : NULL;
}

/* Calls made before the program defines a library name for itself reach that definition. */
static void take_over_from_library(Checker *c, const Declared *declared)
{
    Symbol *hidden = library_symbol(c, declared->name.text);
    if (!hidden || !hidden->is_used || !hidden->is_library || hidden->link_name ||
        !map_get(&c->defined, hidden->name))
        return;
    hidden->is_library = false;
    if (!type_compatible(hidden->type, declared->type))
        sema_error(
            c, declared->name.location,
            "'%s' was used above as the library's '%s'; declare this one before its first use",
            hidden->name, sema_spell(c, hidden->type));
}

static void apply_specifiers(Checker *c, Symbol *symbol, const Specifiers *specifiers,
                             const Declared *declared, bool is_new)
{
    Location at = declared->name.location;
    bool is_thread_local = specifiers_have(specifiers, WORD_THREAD_LOCAL);
    if (symbol->type->kind == TYPE_FUNCTION && (is_thread_local || specifiers->align))
        sema_error(c, at, "a function cannot have '%s'",
                   is_thread_local ? "_Thread_local" : "_Alignas");
    else if (!is_new && is_thread_local != symbol->is_thread_local)
        sema_error(c, at, "'%s' must be '_Thread_local' in all its declarations or in none",
                   symbol->name);
    symbol->is_thread_local = is_thread_local;

    int64_t align = declared_alignment(c, specifiers, declared);
    symbol->align = align > symbol->align ? align : symbol->align;
    symbol->is_visible |= specifiers_have(specifiers, WORD_VISIBLE);
    symbol->is_noreturn |= specifiers_have(specifiers, WORD_NORETURN);
    attributes_apply(c, &declared->attributes, symbol);

    Entity *entity = symbol_entity(symbol);
    bool is_inline = specifiers_have(specifiers, WORD_INLINE);
    entity->is_inline |= is_inline;
    entity->needs_symbol |=
        specifiers->place == PLACE_FILE && (!is_inline || specifiers_have(specifiers, WORD_EXTERN));
}

/* The library's binding, if a declaration of that name promises no definition of its own. */
static const Binding *library_name_redeclared(Checker *c, const Specifiers *specifiers,
                                              const Declared *declared, const AstDeclarator *ast)
{
    const char *name = declared->name.text;
    bool is_reference =
        declared->type->kind == TYPE_FUNCTION
            ? !specifiers_have(specifiers, WORD_STATIC) && !map_get(&c->defined, name)
            : specifiers_have(specifiers, WORD_EXTERN) && !ast->initializer;
    if (!is_reference || c->is_library || ast->asm_label.count || map_get(&c->linked, name))
        return NULL;
    return map_get(&c->library, name);
}

/* Old programs write `extern int nproc;` and `plural double p_sqrt();`, and mean the library's. */
static bool only_repeats(Checker *c, const Binding *library, const Type *type)
{
    if (library->kind == BINDING_MACHINE)
        return type_compatible(type_of_value(c->arena, type), library->type);
    return library->kind == BINDING_SYMBOL && library->symbol->type->kind == TYPE_FUNCTION &&
           type->kind == TYPE_FUNCTION && !type->has_prototype &&
           (library->symbol->takes_mixed_arguments ||
            type_compatible(type->base, library->symbol->type->base));
}

/* Whether a value sent as one type can be received as the other. Singular integers and pointers all
   fill a register. */
static bool travels_alike(const Type *own, const Type *real)
{
    if (type_is_plural(own) != type_is_plural(real) ||
        type_is_floating(own) != type_is_floating(real) || type_is_record(own))
        return false;
    return !(type_is_plural(own) || type_is_floating(own)) || type_size(own) == type_size(real);
}

static bool result_suits(const Type *own, const Type *real)
{
    if (own->kind == TYPE_VOID || real->kind == TYPE_VOID)
        return !type_is_plural(own) && !type_is_plural(real) && is_void_or_int(own);
    return travels_alike(own, real) && type_size(own) <= type_size(real);
}

static bool parameters_suit(const Type *own, const Type *real)
{
    for (size_t i = 0; i < own->parameters.count && i < real->parameters.count; i++)
        if (!travels_alike(own->parameters.items[i], real->parameters.items[i]))
            return false;
    return true;
}

/* `plural char *p_malloc();` and `void blockIn();` differ from the library only in a result that
   travels the same way. They still reach its function, so their arguments must suit it. */
static void borrow_from_library(Checker *c, Symbol *symbol, const Symbol *library)
{
    if (symbol->type->kind != TYPE_FUNCTION || library->type->kind != TYPE_FUNCTION)
        return;
    const Type *own = symbol->type->base;
    symbol->contradicts_library =
        !result_suits(own, library->type->base) || !parameters_suit(symbol->type, library->type);
    if (symbol->contradicts_library)
        return;
    symbol->link_name = library->link_name;
    if (!symbol->type->has_prototype) {
        Type *type = type_copy(c->arena, library->type);
        type->base = own;
        symbol->type = type;
    }
}

Symbol *declare_linked(Checker *c, const Specifiers *specifiers, const Declared *declared,
                       const AstDeclarator *ast)
{
    AstName name = declared->name;
    const Binding *library = library_name_redeclared(c, specifiers, declared, ast);
    if (library && only_repeats(c, library, declared->type)) {
        scope_bind(c, *library);
        return symbol_new(c, name, declared->type);
    }
    Linkage linkage = linkage_of(c, specifiers, declared);
    Symbol *symbol = c->is_library ? library_symbol(c, name.text) : map_get(&c->linked, name.text);
    bool is_new = !symbol || !merge(c, symbol, declared, linkage);
    if (is_new) {
        if (linkage == LINKAGE_EXTERNAL)
            take_over_from_library(c, declared);
        symbol = new_linked(c, name, declared->type, linkage);
        if (library && library->kind == BINDING_SYMBOL)
            borrow_from_library(c, symbol, library->symbol);
    }
    apply_specifiers(c, symbol, specifiers, declared, is_new);
    if (ast->asm_label.count)
        symbol->link_name = (const char *)string_decode(c, name.location, ast->asm_label).bytes;

    Binding binding = {BINDING_SYMBOL, name, .symbol = symbol};
    Binding *here = scope_find_here(c, SPACE_ORDINARY, name.text);
    if (here && here->kind == BINDING_SYMBOL && here->symbol->linkage)
        here->symbol = symbol;
    else if (here && here->kind == BINDING_MACHINE)
        scope_bind(c, binding);
    else
        scope_bind_new(c, binding);
    return symbol;
}

bool declare_value(Checker *c, Symbol *symbol, AstName name)
{
    Entity *entity = symbol_entity(symbol);
    if (entity->has_value) {
        sema_error(c, name.location, "redefinition of '%s'", name.text);
        sema_note(c, symbol->location, "the earlier definition is here");
        return false;
    }
    entity->has_value = true;
    symbol->location = name.location;
    return true;
}

static Symbol *new_implicit(Checker *c, AstName name)
{
    const Type *known = map_get(&c->defined, name.text) ? NULL : libc_prototype(c, name.text);
    const Type *type = type_function(c->arena, known ? known->base : type_basic(TYPE_INT));
    Symbol *symbol = new_linked(c, name, type, LINKAGE_EXTERNAL);
    symbol->is_noreturn = known && libc_never_returns(name.text);
    symbol_entity(symbol)->is_implicit = true;
    symbol_entity(symbol)->is_guessed = known;
    return symbol;
}

static void warn_of_implicit_declaration(Checker *c, AstName name, Symbol *symbol)
{
    Speller speller = {.typo = name.text};
    if (!symbol_entity(symbol)->is_guessed && !map_get(&c->defined, name.text)) {
        speller_offer(&speller, "globalor");
        scope_offer_names(c, &speller, false);
    }
    diag_report(c->diagnostics, c->ast->is_c89 ? SEVERITY_ADVICE : SEVERITY_WARNING, name.location,
                "implicit declaration of the function '%s'%s", name.text,
                speller_hint(c->arena, &speller));
}

void declare_implicitly(Checker *c, AstName name)
{
    if (map_get(&c->ast->damaged_names, name.text))
        return;
    Symbol *symbol = map_get(&c->linked, name.text);
    if (!symbol || !symbol_entity(symbol)->is_implicit) {
        symbol = symbol ? symbol : new_implicit(c, name);
        warn_of_implicit_declaration(c, name, symbol);
    }
    scope_bind(c, (Binding){BINDING_SYMBOL, name, .symbol = symbol});
}

Expr *declare_libc_function(Checker *c, const char *name, Location location)
{
    Symbol *symbol = map_get(&c->linked, name);
    if (symbol && symbol->type->kind == TYPE_FUNCTION && symbol->linkage == LINKAGE_EXTERNAL)
        return expr_value(c, expr_symbol(c, location, symbol));
    const Type *prototype = libc_prototype(c, name);
    if (!prototype)
        return NULL;
    /* It stays nameless to the program, which may yet declare that name as it likes. */
    symbol = symbol_new_global(c, (AstName){name, location}, prototype);
    symbol->linkage = LINKAGE_EXTERNAL;
    symbol->is_noreturn = libc_never_returns(name);
    return expr_value(c, expr_symbol(c, location, symbol));
}
