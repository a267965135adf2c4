/* Joins the declarations of one function or object (C11 6.2.2 and 6.2.7). */
#include "sema/declare/declare.h"
#include "sema/expr/expr.h"
#include "sema/types/compatible.h"

static void note_earlier(Checker *c, Symbol *symbol)
{
    if (symbol_entity(symbol)->is_implicit)
        sema_note(c, symbol->location, "this call declared it implicitly; declare it before here");
    else
        sema_note(c, symbol->location, "the earlier declaration is here");
}

static Linkage linkage_of(Checker *c, const Specifiers *specifiers, const Declared *declared)
{
    if (specifiers_have(specifiers, WORD_STATIC))
        return LINKAGE_INTERNAL;
    if (!specifiers_have(specifiers, WORD_EXTERN) && declared->type->kind != TYPE_FUNCTION)
        return LINKAGE_EXTERNAL;
    const Binding *visible = scope_find(c, SPACE_ORDINARY, declared->name.text);
    if (visible && visible->kind == BINDING_SYMBOL && visible->symbol->linkage &&
        (visible->scope || c->is_library))
        return visible->symbol->linkage;
    return LINKAGE_EXTERNAL;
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
    if (entity->is_implicit && !type_is_plural(type->base) && type_is_void_or_int(type->base)) {
        sema_warning(c, declared->name.location,
                     "'%s' is declared as '%s' after a call that assumed 'int ()'", symbol->name,
                     sema_spell(c, type));
        return type;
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
        /* Old programs declare with `extern` what they go on to define as static. */
        bool is_forward = linkage == LINKAGE_INTERNAL && !symbol->is_defined;
        diag_report(c->diagnostics, is_forward ? SEVERITY_WARNING : SEVERITY_ERROR, at,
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

static void bind_linked(Checker *c, AstName name, Symbol *symbol)
{
    Binding binding = {BINDING_SYMBOL, name, .symbol = symbol};
    Binding *here = scope_find_here(c, SPACE_ORDINARY, name.text);
    if (here && here->kind == BINDING_SYMBOL && here->symbol->linkage)
        here->symbol = symbol;
    else if (here && here->kind == BINDING_MACHINE)
        scope_bind(c, binding);
    else
        scope_bind_new(c, binding);
}

Symbol *declare_linked(Checker *c, const Specifiers *specifiers, const Declared *declared,
                       const AstDeclarator *ast)
{
    AstName name = declared->name;
    const Binding *library = library_redeclared(c, specifiers, declared, ast);
    if (library && library_is_repeated(c, library, declared->type)) {
        scope_bind(c, *library);
        return symbol_new(c, name, declared->type);
    }
    Linkage linkage = linkage_of(c, specifiers, declared);
    Symbol *symbol = c->is_library ? library_symbol(c, name.text) : map_get(&c->linked, name.text);
    Side side = symbol ? system_settle(c, symbol, declared, linkage) : SIDE_BOTH;
    Side own_side = location_is_system(name.location) ? SIDE_SYSTEM : SIDE_PROGRAM;
    if (system_is_preempted(c, declared) || (side != SIDE_BOTH && side != own_side))
        return symbol_new(c, name, declared->type);

    bool is_new = !symbol || side != SIDE_BOTH || !merge(c, symbol, declared, linkage);
    if (is_new) {
        if (linkage == LINKAGE_EXTERNAL)
            library_take_over(c, declared);
        symbol = symbol_new_linked(c, name, declared->type, linkage);
        if (library && library->kind == BINDING_SYMBOL)
            library_lend(c, symbol, library->symbol);
    }
    apply_specifiers(c, symbol, specifiers, declared, is_new);
    if (ast->asm_label.count)
        symbol->link_name = (const char *)string_decode(c, name.location, ast->asm_label).bytes;
    bind_linked(c, name, symbol);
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
