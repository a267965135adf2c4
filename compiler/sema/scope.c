/* Scopes. One table maps each name to its innermost binding, so a look-up costs the same at any
   depth. */
#include "sema/checker.h"

/* A hint costs a pass over all names. */
enum { MAX_HINTS = 200 };

static Map *table_for(Checker *c, const Binding *binding)
{
    if (binding->kind == BINDING_TAG)
        return &c->names[SPACE_TAG];
    return &c->names[binding->kind == BINDING_LABEL ? SPACE_LABEL : SPACE_ORDINARY];
}

static void show(Checker *c, Binding *binding)
{
    Map *table = table_for(c, binding);
    binding->hidden = map_get(table, binding->name.text);
    map_put(c->arena, table, binding->name.text, binding);
}

Scope *scope_open(Checker *c)
{
    Scope *scope = ARENA_NEW(c->arena, Scope);
    scope_reopen(c, scope);
    return scope;
}

void scope_reopen(Checker *c, Scope *scope)
{
    scope->parent = c->scope;
    c->scope = scope;
    VEC_EACH (binding, scope->bindings)
        show(c, *binding);
}

void scope_close(Checker *c)
{
    for (size_t i = c->scope->bindings.count; i-- > 0;) {
        Binding *binding = c->scope->bindings.items[i];
        map_put(c->arena, table_for(c, binding), binding->name.text, binding->hidden);
    }
    c->scope = c->scope->parent;
}

bool scope_is_file(const Checker *c)
{
    return !c->scope->parent;
}

/* Tags stay out of the library's scope: they must be the same as the system headers'. */
static bool goes_to_library(const Checker *c, bool is_ordinary)
{
    return c->is_library && is_ordinary && scope_is_file(c);
}

Binding *scope_find(const Checker *c, NameSpace space, const char *name)
{
    Binding *binding = map_get(&c->names[space], name);
    return binding || space != SPACE_ORDINARY ? binding : map_get(&c->library, name);
}

Binding *scope_find_here(const Checker *c, NameSpace space, const char *name)
{
    if (goes_to_library(c, space == SPACE_ORDINARY))
        return map_get(&c->library, name);
    Binding *binding = map_get(&c->names[space], name);
    return binding && binding->scope == c->scope ? binding : NULL;
}

Binding *scope_bind(Checker *c, Binding binding)
{
    Binding *copy = ARENA_NEW(c->arena, Binding);
    *copy = binding;
    if (goes_to_library(c, table_for(c, copy) == &c->names[SPACE_ORDINARY])) {
        map_put(c->arena, &c->library, copy->name.text, copy);
        return copy;
    }
    copy->scope = c->scope;
    VEC_PUSH(c->arena, c->scope->bindings, copy);
    show(c, copy);
    return copy;
}

void scope_warn_of_hiding(Checker *c, AstName name)
{
    sema_warning(c, name.location, "this '%s' hides the one that a system header declares",
                 name.text);
}

Binding *scope_bind_new(Checker *c, Binding binding)
{
    const Binding *old = scope_find_here(c, SPACE_ORDINARY, binding.name.text);
    if (old && location_is_system(old->name.location) &&
        !location_is_system(binding.name.location)) {
        scope_warn_of_hiding(c, binding.name);
    } else if (old) {
        sema_error(c, binding.name.location,
                   old->kind == binding.kind ? "redefinition of '%s'"
                                             : "'%s' is redeclared as a different kind of name",
                   binding.name.text);
        sema_note(c, old->name.location, "the earlier declaration is here");
    }
    return scope_bind(c, binding);
}

static void offer_table(const Map *table, Speller *speller, bool types)
{
    for (size_t i = 0; i < table->capacity; i++) {
        const Binding *binding = table->entries[i].value;
        if (!binding || (binding->kind == BINDING_TYPEDEF) != types ||
            (binding->name.text[0] == '_' && speller->typo[0] != '_'))
            continue;
        if (binding->kind != BINDING_SYMBOL || binding->symbol->type->kind != TYPE_ERROR)
            speller_offer(speller, binding->name.text);
    }
}

void scope_offer_names(Checker *c, Speller *speller, bool types)
{
    if (c->hint_count++ >= MAX_HINTS)
        return;
    offer_table(&c->names[SPACE_ORDINARY], speller, types);
    offer_table(&c->library, speller, types);
}
