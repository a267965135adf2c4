/* Declarations of typedefs, objects and functions (C11 6.7 and 6.9.2). */
#include "sema/declare/declare.h"
#include "sema/expr/expr.h"
#include "sema/stmt/stmt.h"
#include "sema/types/compatible.h"

#include <inttypes.h>

/* One declarator, with all that is known about it. */
typedef struct Item {
    Checker *c;
    const Specifiers *specifiers;
    const AstDeclarator *ast;
    Declared declared;
    StmtList *block; /* NULL at file scope */
} Item;

void check_static_assert(Checker *c, const AstDeclaration *ast)
{
    const Expr *test = check_integer_constant(c, ast->assertion.test, "a static assertion");
    if (expr_is_poison(test) || test->integer)
        return;
    String message = string_decode(c, ast->location, ast->assertion.message);
    sema_error(c, ast->location, "static assertion failed%s%s", message.length > 1 ? ": " : "",
               (const char *)message.bytes);
}

int64_t declared_alignment(Checker *c, const Specifiers *specifiers, const Declared *declared)
{
    if (specifiers->align && specifiers->align < type_align(declared->type))
        sema_error(c, declared->name.location,
                   "'_Alignas' cannot lower the alignment of '%s' from %" PRId64,
                   sema_spell(c, declared->type), type_align(declared->type));
    return specifiers->align > declared->attributes.align ? specifiers->align
                                                          : declared->attributes.align;
}

static bool has(const Item *item, AstWord word)
{
    return specifiers_have(item->specifiers, word);
}

/* `predicate` follows the name in the message. */
static void refuse(Item *item, const char *predicate)
{
    sema_error(item->c, item->declared.name.location, "'%s' %s", item->declared.name.text,
               predicate);
}

static void poison(Item *item, const char *predicate)
{
    refuse(item, predicate);
    item->declared.type = type_basic(TYPE_ERROR);
}

static void place_prelude(Checker *c, StmtList *block)
{
    if (block)
        VEC_EACH (stmt, c->prelude)
            VEC_PUSH(c->arena, *block, *stmt);
    c->prelude.count = 0;
}

static void declare_typedef(Item *item)
{
    Checker *c = item->c;
    const Declared *declared = &item->declared;
    if (item->ast->initializer)
        refuse(item, "is a typedef, so it cannot have an initialiser");
    if (item->specifiers->align)
        refuse(item, "is a typedef, so it cannot have '_Alignas'");

    Type *type = type_copy(c->arena, declared->type);
    if (declared->attributes.align)
        type->align = declared->attributes.align;
    if (type->record && !type->record->tag && !type->name)
        type->name = declared->name.text;
    if (type->record && declared->attributes.flags & ATTRIBUTE_TRANSPARENT)
        type->record->is_transparent = true;
    if (declared->attributes.unsupported.text && declared->name.location.file->is_system)
        *type = *type_opaque(c->arena, declared->name.text, type_size(type), type_align(type));
    else
        attributes_refuse_unsupported(c, &declared->attributes);

    /* C11 6.7p3 allows the same typedef again. */
    Binding binding = {BINDING_TYPEDEF, declared->name, .type = type};
    const Binding *old = scope_find_here(c, SPACE_ORDINARY, declared->name.text);
    if (old && old->kind == BINDING_TYPEDEF && type_compatible(old->type, type) &&
        !type_is_variably_modified(type))
        scope_bind(c, binding);
    else
        scope_bind_new(c, binding);
}

static void declare_function(Item *item)
{
    const AstDerivation *parameters = ast_function_derivation(item->ast);
    if (parameters && parameters->identifiers.count)
        sema_warning(item->c, parameters->identifiers.items[0].location,
                     "parameter names without types are allowed only in a definition");
    if (item->ast->initializer)
        refuse(item, "is a function, so it cannot have an initialiser");
    if (item->block && (has(item, WORD_AUTO) || has(item, WORD_REGISTER)))
        refuse(item, "is a function, so in a block it can have no storage class but 'extern'");
    else if (item->block && has(item, WORD_STATIC))
        sema_warning(item->c, item->declared.name.location,
                     "a static function should be declared at file scope");
    declare_linked(item->c, item->specifiers, &item->declared, item->ast);
}

/* An object that is being defined needs a size; an initialiser may yet give an array one. */
static bool check_definable(Item *item, const Type *type)
{
    Checker *c = item->c;
    if (type_element(type)->kind == TYPE_OPAQUE) {
        sema_unsupported(c, item->declared.name.location,
                         arena_printf(c->arena, "the type '%s'", type_element(type)->name));
        return false;
    }
    if (type->size_variable && item->ast->initializer) {
        refuse(item, "is an array of run-time size, so it cannot have an initialiser");
        return false;
    }
    if (type_size(type) > MAX_OBJECT_SIZE) {
        refuse(item, "is larger than any address space");
        return false;
    }
    if (type_is_complete(type) || (type->kind == TYPE_ARRAY && item->ast->initializer))
        return true;
    if (!type->record || !type->record->tag || !map_get(&c->ast->damaged_names, type->record->tag))
        refuse(item, arena_printf(c->arena, "has the incomplete type '%s'", sema_spell(c, type)));
    return false;
}

static void declare_linked_object(Item *item)
{
    Checker *c = item->c;
    const AstInitializer *initializer = item->ast->initializer;
    Symbol *symbol = declare_linked(c, item->specifiers, &item->declared, item->ast);
    if (initializer && item->block) {
        refuse(item, "is 'extern' in a block, so it cannot have an initialiser");
    } else if (initializer) {
        if (declare_value(c, symbol, item->declared.name) && check_definable(item, symbol->type))
            check_static_initializer(c, symbol, initializer);
        symbol->is_defined = true;
        symbol->is_tentative = false;
    } else if (!has(item, WORD_EXTERN) && !symbol->is_defined) {
        /* A struct or an array may be completed later in the file. */
        bool may_complete = symbol->type->record || symbol->type->kind == TYPE_ARRAY;
        if (!(may_complete && !type_is_complete(symbol->type)) &&
            !check_definable(item, symbol->type))
            return;
        symbol->is_defined = true;
        symbol->is_tentative = symbol->linkage == LINKAGE_EXTERNAL;
    }
}

static void bind_local(Item *item, Symbol *symbol)
{
    Checker *c = item->c;
    if (has(item, WORD_VISIBLE))
        refuse(item, "is local to a function, so it cannot be 'visible'");
    if (!check_definable(item, symbol->type))
        symbol->type = type_basic(TYPE_ERROR);
    symbol->align = declared_alignment(c, item->specifiers, &item->declared);
    attributes_apply(c, &item->declared.attributes, symbol);
    scope_bind_new(c, (Binding){BINDING_SYMBOL, item->declared.name, .symbol = symbol});
}

static void declare_static_local(Item *item)
{
    if (item->declared.type->size_variable)
        poison(item, "is static, so its size must be a constant");
    Symbol *symbol = symbol_new_global(item->c, item->declared.name, item->declared.type);
    symbol->is_defined = true;
    symbol->is_thread_local = has(item, WORD_THREAD_LOCAL);
    bind_local(item, symbol);
    if (item->ast->initializer)
        check_static_initializer(item->c, symbol, item->ast->initializer);
}

/* GNU's __auto_type. The name is not in scope in its own initialiser. */
static Expr *deduce_type(Item *item)
{
    const AstInitializer *initializer = item->ast->initializer;
    if (!initializer || !initializer->value || item->ast->derivations.count) {
        poison(item, "has '__auto_type', so it must be a plain name with a plain initialiser");
        return expr_poison(item->c, item->declared.name.location);
    }
    Arena *arena = item->c->arena;
    Expr *value = check_value(item->c, initializer->value);
    item->declared.type = type_qualified(arena, type_of_value(arena, value->type),
                                         item->specifiers->type->qualifiers);
    return expr_convert(item->c, value, item->declared.type);
}

static void declare_automatic(Item *item)
{
    Checker *c = item->c;
    if (has(item, WORD_THREAD_LOCAL))
        refuse(item, "is '_Thread_local' in a block, so it must be 'static' or 'extern'");
    if (has(item, WORD_REGISTER) && item->specifiers->align)
        refuse(item, "is 'register', so it cannot have '_Alignas'");
    Expr *deduced = has(item, WORD_AUTO_TYPE) ? deduce_type(item) : NULL;
    Symbol *symbol = symbol_new_automatic(c, item->declared.name, item->declared.type);
    symbol_entity(symbol)->is_register = has(item, WORD_REGISTER);
    bind_local(item, symbol);

    Stmt *stmt =
        deduced ? stmt_declare_as(c, symbol, deduced) : stmt_new(c, STMT_DECLARE, symbol->location);
    stmt->declare.symbol = symbol;
    if (item->ast->initializer && !deduced) {
        stmt->declare.is_initialized = true;
        stmt->declare.initializer = check_automatic_initializer(c, symbol, item->ast->initializer);
    }
    place_prelude(c, item->block);
    VEC_PUSH(c->arena, *item->block, stmt);
}

static void declare_object(Item *item)
{
    if (has(item, WORD_INLINE) || has(item, WORD_NORETURN))
        sema_warning(item->c, item->declared.name.location, "'%s' is only for functions",
                     has(item, WORD_INLINE) ? "inline" : "_Noreturn");
    if (has(item, WORD_THREAD_LOCAL) && type_is_plural(item->declared.type))
        refuse(item, "is plural, so it cannot be '_Thread_local'");

    bool has_linkage = !item->block || has(item, WORD_EXTERN);
    if (!has_linkage && !has(item, WORD_STATIC)) {
        declare_automatic(item);
        return;
    }
    if (has(item, WORD_AUTO_TYPE))
        deduce_type(item);
    if (has_linkage)
        declare_linked_object(item);
    else
        declare_static_local(item);
}

static void check_item(Item *item)
{
    Checker *c = item->c;
    item->declared = check_declarator(c, item->specifiers, item->ast);
    place_prelude(c, item->block);
    bool is_function = item->declared.type->kind == TYPE_FUNCTION && !has(item, WORD_TYPEDEF);
    if (type_is_variably_modified(item->declared.type)) {
        if (!item->block || is_function || has(item, WORD_EXTERN))
            poison(item, "is not local to a function, so its array lengths must be constants");
        else
            region_open(c, REGION_VARIABLE_SIZE, item->declared.name.location, false);
    }

    if (has(item, WORD_TYPEDEF))
        declare_typedef(item);
    else if (is_function)
        declare_function(item);
    else
        declare_object(item);
}

void check_declaration(Checker *c, const AstDeclaration *ast, StmtList *block)
{
    if (ast->kind == AST_STATIC_ASSERT) {
        check_static_assert(c, ast);
        return;
    }
    StmtList outer_prelude = c->prelude;
    c->prelude = (StmtList){0};
    Specifiers specifiers = check_specifiers(c, ast, block ? PLACE_BLOCK : PLACE_FILE);
    if (!ast->declarators.count && !specifiers.type->record && !ast_is_attribute_statement(ast) &&
        specifiers.type->kind != TYPE_ERROR)
        sema_warning(c, ast->location, "this declares nothing");
    VEC_EACH (declarator, ast->declarators)
        check_item(&(Item){c, &specifiers, *declarator, .block = block});
    c->prelude = outer_prelude;
}
