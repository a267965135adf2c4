/* Making and using symbols. */
#include "sema/checker.h"
#include "sema/types/target.h"

Entity *symbol_entity(Symbol *symbol)
{
    return (Entity *)symbol;
}

Symbol *symbol_new(Checker *c, AstName name, const Type *type)
{
    Entity *entity = ARENA_NEW(c->arena, Entity);
    entity->symbol = (Symbol){
        .name = name.text, .type = type, .location = name.location, .id = c->unit->symbol_count++};
    return &entity->symbol;
}

Symbol *symbol_new_automatic(Checker *c, AstName name, const Type *type)
{
    Symbol *symbol = symbol_new(c, name, type);
    symbol->is_automatic = symbol->is_defined = true;
    return symbol;
}

Symbol *symbol_new_global(Checker *c, AstName name, const Type *type)
{
    Symbol *symbol = symbol_new(c, name, type);
    VEC_PUSH(c->arena, c->unit->globals, symbol);
    return symbol;
}

Symbol *symbol_new_linked(Checker *c, AstName name, const Type *type, Linkage linkage)
{
    Symbol *symbol = symbol_new_global(c, name, type);
    symbol->linkage = linkage;
    symbol->is_library = c->is_library;
    if (!c->is_library)
        map_put(c->arena, &c->linked, name.text, symbol);
    return symbol;
}

int64_t symbol_alignment(const Symbol *symbol)
{
    const Type *type = symbol->type;
    int64_t align = symbol->align > type_align(type) ? symbol->align : type_align(type);
    /* x86-64 promises this of larger arrays, and other compilers' vector code counts on it. */
    bool is_promised = !TARGET_IS_AARCH64 && type->kind == TYPE_ARRAY &&
                       type_size(type) >= TARGET_MAX_ALIGN && !type_is_plural(type) &&
                       !symbol->is_literal;
    return is_promised && align < TARGET_MAX_ALIGN ? TARGET_MAX_ALIGN : align;
}

void symbol_use(Checker *c, Symbol *symbol, Location location)
{
    if (c->discarding) {
        symbol_entity(symbol)->may_be_unused = true;
        return;
    }
    symbol->is_used = true;
    Entity *entity = symbol_entity(symbol);
    if (entity->deferred) {
        VEC_PUSH(c->arena, c->wanted_definitions, entity->deferred);
        entity->deferred = NULL;
    }
    if (entity->unsupported.text) {
        sema_error(c, location, "'%s' has the attribute '%s', which is not supported", symbol->name,
                   entity->unsupported.text);
        entity->unsupported.text = NULL;
    }
}
