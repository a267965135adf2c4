/* Function definitions, in prototype and K&R form (C11 6.9.1). */
#include "sema/declare/declare.h"
#include "sema/expr/expr.h"
#include "sema/stmt/stmt.h"
#include "sema/types/compatible.h"

#include <string.h>

struct Definition {
    const AstDeclaration *ast;
    Symbol *symbol;
    Prototype *prototype;
    bool lacks_type;
};

static void check_old_declaration(Checker *c, const AstDeclaration *ast, const Map *listed)
{
    if (ast->kind == AST_STATIC_ASSERT) {
        check_static_assert(c, ast);
        return;
    }
    Specifiers specifiers = check_specifiers(c, ast, PLACE_PARAMETER);
    VEC_EACH (declarator, ast->declarators) {
        AstName name = (*declarator)->name;
        if (!map_get(listed, name.text))
            sema_error(c, name.location, "'%s' is not in the list of parameters", name.text);
        else if ((*declarator)->initializer)
            sema_error(c, name.location, "the parameter '%s' cannot have an initialiser",
                       name.text);
        check_parameter(c, &specifiers, *declarator);
    }
}

/* Returns the function's type, which lists the promoted parameters. */
static const Type *check_old_parameters(Checker *c, const AstDeclaration *ast, AstNames names,
                                        const Declared *declared)
{
    Prototype *prototype = declared->prototype;
    Map listed = {0};
    VEC_EACH (name, names) {
        if (map_get(&listed, name->text))
            sema_error(c, name->location, "redefinition of '%s'", name->text);
        map_put(c->arena, &listed, name->text, name);
    }
    scope_reopen(c, prototype->scope);
    c->prelude = (StmtList){0};
    VEC_EACH (declaration, ast->function.old_parameters)
        check_old_declaration(c, *declaration, &listed);

    Type *type = type_function(c->arena, declared->type->base);
    /* What `va_alist` stands for in <varargs.h>. */
    type->is_variadic =
        names.count && strcmp(names.items[names.count - 1].text, "__mpl_va_alist") == 0;
    names.count -= type->is_variadic;
    VEC_EACH (name, names) {
        const Binding *binding = scope_find_here(c, SPACE_ORDINARY, name->text);
        Specifiers implicit = {PLACE_PARAMETER, type_basic(TYPE_INT), .lacks_type = true};
        Symbol *parameter = binding && binding->kind == BINDING_SYMBOL
                                ? binding->symbol
                                : check_parameter(c, &implicit, &(AstDeclarator){.name = *name});
        VEC_PUSH(c->arena, prototype->parameters, parameter);
        const Type *passed = type_promoted_argument(c->arena, parameter->type);
        type_add_parameter(c->arena, type, passed);
    }
    prototype->sizes = c->prelude;
    c->prelude = (StmtList){0};
    scope_close(c);
    return type;
}

/* As in GNU C, an earlier prototype may give a K&R parameter its declared type, unpromoted. */
static const Type *adopt_prototype(Checker *c, const Declared *declared)
{
    const Symbol *earlier = map_get(&c->linked, declared->name.text);
    const Type *type = declared->type;
    if (!earlier || earlier->type->kind != TYPE_FUNCTION || !earlier->type->has_prototype)
        return type;
    Type *adopted = type_function(c->arena, type->base);
    adopted->has_prototype = true;
    adopted->is_variadic = earlier->type->is_variadic;
    for (size_t i = 0; i < type->parameters.count; i++) {
        const Type *own = type_of_value(c->arena, declared->prototype->parameters.items[i]->type);
        bool is_unpromoted = i < earlier->type->parameters.count &&
                             type_compatible(earlier->type->parameters.items[i], own);
        type_add_parameter(c->arena, adopted, is_unpromoted ? own : type->parameters.items[i]);
    }
    return adopted;
}

static bool check_head(Checker *c, const AstDeclaration *ast, const Specifiers *specifiers,
                       Declared *declared)
{
    const AstDerivation *function = ast_function_derivation(ast->declarators.items[0]);
    Location at = declared->name.location;
    if (!function || specifiers_have(specifiers, WORD_TYPEDEF)) {
        sema_error(c, at, "'%s' has a body, but is not declared as a function",
                   declared->name.text);
        return false;
    }
    if (!declared->prototype)
        return false;
    if (declared->prototype->has_star)
        sema_error(c, at, "'[*]' is allowed only in a prototype, not in a definition");
    if (type_is_variably_modified(declared->type))
        sema_error(c, at, "the result of '%s' cannot have a run-time size", declared->name.text);

    if (!declared->type->has_prototype) {
        declared->type = check_old_parameters(c, ast, function->identifiers, declared);
        declared->type = adopt_prototype(c, declared);
    } else if (ast->function.old_parameters.count) {
        sema_error(c, ast->function.old_parameters.items[0]->location,
                   "a function with a prototype cannot also declare its parameters in K&R style");
    }
    return true;
}

void check_function_definition(Checker *c, const AstDeclaration *ast)
{
    Specifiers specifiers = check_specifiers(c, ast, PLACE_FILE);
    Declared declared = check_declarator(c, &specifiers, ast->declarators.items[0]);
    if (!check_head(c, ast, &specifiers, &declared))
        return;
    bool was_declared = map_get(&c->linked, declared.name.text);
    Symbol *symbol = declare_linked(c, &specifiers, &declared, ast->declarators.items[0]);
    Entity *entity = symbol_entity(symbol);

    /* In GNU's old rules, `extern inline` only lends a body, and a real one may follow. */
    bool is_inline = specifiers_have(&specifiers, WORD_INLINE);
    bool is_gnu = c->ast->is_c89 || declared.attributes.flags & ATTRIBUTE_GNU_INLINE;
    bool is_lent = is_gnu && is_inline && specifiers_have(&specifiers, WORD_EXTERN) &&
                   symbol->linkage == LINKAGE_EXTERNAL;
    bool is_system = ast->location.file->is_system;
    if (is_lent && is_system && was_declared)
        return; /* glibc's faster stand-in for a function that it also exports */
    if (!declare_value(c, symbol, declared.name))
        symbol = symbol_new(c, declared.name, declared.type);
    entity->has_value = !is_lent;
    entity->needs_symbol |= is_gnu;
    symbol->is_inline_only = is_lent;

    Definition *definition = ARENA_NEW(c->arena, Definition);
    *definition = (Definition){ast, symbol, declared.prototype, specifiers.lacks_type};
    bool is_private = is_lent || symbol->linkage == LINKAGE_INTERNAL || !entity->needs_symbol;
    entity->deferred = is_system && is_private && !symbol->is_used ? definition : NULL;
    if (!entity->deferred)
        check_function_body(c, definition);
}

static void check_signature(Checker *c, Symbol *symbol)
{
    const Type *result = symbol->type->base;
    if (result->kind != TYPE_VOID)
        type_check_passable(c, symbol->location, result, "a result");
    VEC_EACH (it, symbol->parameters) {
        Symbol *parameter = *it;
        if (!parameter->name && parameter->type->kind != TYPE_ERROR)
            sema_warning(c, parameter->location, "a parameter in a definition should have a name");
        if (!type_check_passable(c, parameter->location, parameter->type, "a parameter"))
            parameter->type = type_basic(TYPE_ERROR);
    }
}

bool symbol_is_main(const Symbol *symbol)
{
    return symbol->linkage == LINKAGE_EXTERNAL && strcmp(symbol->name, "main") == 0;
}

static void check_main(Checker *c, const Symbol *main)
{
    bool has_plural = type_is_plural(main->type->base);
    VEC_EACH (parameter, main->parameters)
        has_plural |= type_is_plural((*parameter)->type);
    if (has_plural)
        sema_error(c, main->location, "the parameters and result of 'main' must be singular");
}

static void check_ending(Checker *c, const Definition *definition, Stmt *body)
{
    const Symbol *symbol = definition->symbol;
    const Type *result = symbol->type->base;
    Location end = definition->ast->function.body->block.end;
    if (symbol_is_main(symbol) && result->kind == TYPE_INT) {
        Stmt *success = stmt_new(c, STMT_RETURN, end);
        success->expr = expr_int(c, end, 0);
        VEC_PUSH(c->arena, body->block, success);
    } else if (result->kind != TYPE_VOID && !definition->lacks_type &&
               !c->diagnostics->error_count && stmt_surely_continues(body)) {
        sema_advice(c, end, "'%s' can reach its end without returning a value", symbol->name);
    }
}

void check_function_body(Checker *c, const Definition *definition)
{
    Symbol *symbol = definition->symbol;
    Prototype *prototype = definition->prototype;
    symbol->is_defined = true;
    symbol->label_count = 0;
    symbol->parameters.count = 0;
    VEC_EACH (parameter, prototype->parameters)
        VEC_PUSH(c->arena, symbol->parameters, *parameter);
    check_signature(c, symbol);
    if (symbol_is_main(symbol))
        check_main(c, symbol);

    Function function = {.symbol = symbol};
    c->function = &function;
    prototype->scope->is_prototype = false;
    scope_reopen(c, prototype->scope);
    const AstStmt *ast = definition->ast->function.body;
    region_open(c, REGION_FUNCTION, ast->location, false);

    Stmt *body = stmt_new(c, STMT_BLOCK, ast->location);
    body->block = prototype->sizes;
    check_block_items(c, ast->block.items, &body->block);
    check_ending(c, definition, body);
    symbol->body = body;
    symbol->end = ast->block.end;

    block_close(c);
    jumps_add_dispatch(c, &body->block);
    region_close(c);
    jumps_check(c);
    c->function = NULL;
}
