/* Checks a translation unit from start to end. */
#include "sema/sema.h"

#include "sema/declare/declare.h"
#include "sema/expr/expr.h"
#include "sema/lint/usage.h"
#include "sema/types/target.h"

#include <string.h>

static void predefine_machine(Checker *c)
{
    for (MachineValue value = 0; value <= MACHINE_IYPROC; value++) {
        const Type *type =
            type_with_plurality(c->arena, type_basic(TYPE_INT), value >= MACHINE_IPROC);
        scope_bind(
            c, (Binding){BINDING_MACHINE, {.text = machine_name(value)}, type, .machine = value});
    }
}

static void predefine_type(Checker *c, const char *name, TypeKind kind, int64_t size)
{
    const Type *type =
        type_copy(c->arena, &(Type){.kind = kind, .name = name, .size = size, .align = size});
    scope_bind(c, (Binding){BINDING_TYPEDEF, {.text = name}, .type = type});
}

static void predefine(Checker *c)
{
    c->is_library = true;
    predefine_machine(c);
#define PREDEFINE(name, kind, size) predefine_type(c, name, TYPE_##kind, size);
    AST_PREDEFINED_TYPES(PREDEFINE)
    scope_bind(
        c,
        (Binding){BINDING_TYPEDEF, {.text = AST_VA_LIST_NAME}, .type = target_va_list(c->arena)});
}

static void list_definitions(Checker *c)
{
    VEC_EACH (it, c->ast->declarations) {
        AstDeclaration *ast = *it;
        if (ast->kind == AST_FUNCTION_DEFINITION && !ast->location.file->is_system &&
            !ast->is_library)
            map_put(c->arena, &c->defined, ast->declarators.items[0]->name.text, ast);
    }
}

/* The pragma leaves alone what the host is to call, and what the system's headers declare. */
static void apply_visibility_pragma(Checker *c, const AstDeclaration *ast)
{
    if (!ast->visibility || ast->is_library || ast->location.file->is_system)
        return;
    VEC_EACH (declarator, ast->declarators) {
        const char *name = (*declarator)->name.text;
        Symbol *symbol = name ? map_get(&c->linked, name) : NULL;
        if (symbol && !symbol->visibility && !symbol->is_visible &&
            !location_is_system(symbol->location))
            symbol->visibility = ast->visibility;
    }
}

static void check_external(Checker *c, const AstDeclaration *ast)
{
    c->is_library = ast->is_library;
    c->is_too_deep = false;
    if (ast->kind == AST_FUNCTION_DEFINITION)
        check_function_definition(c, ast);
    else if (ast->kind != AST_TOP_LEVEL_ASM)
        check_declaration(c, ast, NULL);
    else if (!ast->location.file->is_system)
        sema_unsupported(c, ast->location, "inline assembly");
    apply_visibility_pragma(c, ast);
    c->is_library = false;
}

/* C11 6.9.2. */
static void finish_object(Checker *c, Symbol *symbol)
{
    const Type *type = symbol->type;
    /* An old program's `int errno;` joined the C library's. */
    if (symbol->is_tentative && strcmp(symbol->name, "errno") == 0)
        symbol->is_tentative = symbol->is_defined = false;
    symbol->is_tentative &= !symbol->is_weak && !symbol->is_thread_local;
    if (!symbol->is_defined || type_is_complete(type) || symbol_entity(symbol)->has_value)
        return;
    if (type->kind == TYPE_ARRAY) {
        sema_warning(c, symbol->location, "the array '%s' is taken to have one element",
                     symbol->name);
        symbol->type = type_array(c->arena, type->base, 1);
    } else if (!c->ast->damaged_names.count) {
        sema_error(c, symbol->location, "'%s' has the incomplete type '%s'", symbol->name,
                   sema_spell(c, type));
    }
}

static void finish_function(Checker *c, Symbol *symbol)
{
    const Entity *entity = symbol_entity(symbol);
    if (symbol->linkage == LINKAGE_EXTERNAL) {
        symbol->is_inline_only |= entity->is_inline && !entity->needs_symbol;
        symbol->is_inline_only &= symbol->is_defined;
    } else if (!symbol->is_defined) {
        if (symbol->is_used && !c->diagnostics->error_count)
            sema_warning(c, symbol->location, "the static function '%s' is used but never defined",
                         symbol->name);
        symbol->linkage = LINKAGE_EXTERNAL;
    }
}

static void finish_symbol(Checker *c, Symbol *symbol)
{
    bool is_function = symbol->type->kind == TYPE_FUNCTION;
    if (is_function)
        finish_function(c, symbol);
    else
        finish_object(c, symbol);
    if (symbol->is_defined && !symbol->visibility && !symbol->is_visible)
        symbol->visibility = c->ast->visibility;

    /* A header's static definitions serve many files, and each file uses only some. */
    const Entity *entity = symbol_entity(symbol);
    if (symbol->linkage == LINKAGE_INTERNAL && !symbol->is_used && !symbol->is_visible &&
        !entity->may_be_unused && !entity->is_inline && !c->diagnostics->error_count &&
        !symbol->location.file->included_from.file &&
        !(type_qualifiers(symbol->type) & QUALIFIER_CONST))
        sema_advice(c, symbol->location, "the static %s '%s' is not used",
                    is_function ? "function" : "variable", symbol->name);
}

Unit *sema_check(Arena *arena, Diagnostics *diagnostics, const AstUnit *ast)
{
    Unit *unit = ARENA_NEW(arena, Unit);
    unit->path = ast->path;
    Checker c = {.arena = arena, .diagnostics = diagnostics, .ast = ast, .unit = unit};
    scope_open(&c);
    predefine(&c);
    list_definitions(&c);

    VEC_EACH (declaration, ast->declarations)
        check_external(&c, *declaration);
    for (size_t i = 0; i < c.wanted_definitions.count; i++)
        check_function_body(&c, c.wanted_definitions.items[i]);
    calls_match_definitions(&c);

    VEC_EACH (name, ast->weak_names) {
        Symbol *symbol = map_get(&c.linked, name->text);
        if (symbol && symbol->linkage == LINKAGE_EXTERNAL)
            symbol->is_weak = true;
    }
    VEC_EACH (symbol, unit->globals)
        finish_symbol(&c, *symbol);
    if (!diagnostics->error_count) {
        usage_survey(&c);
        inactive_warn_of_calls(&c);
    }
    return unit;
}
