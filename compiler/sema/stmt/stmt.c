/* Statements (C11 6.8), and MPL's `all`. */
#include "sema/stmt/stmt.h"

#include "sema/declare/declare.h"
#include "sema/expr/expr.h"

#include <stdlib.h>

static Stmt *check_stmt(Checker *c, const AstStmt *ast);

void block_close(Checker *c)
{
    while (c->function->region->kind == REGION_VARIABLE_SIZE &&
           c->function->region->scope == c->scope)
        region_close(c);
    VEC_EACH (binding, c->scope->bindings) {
        Symbol *symbol = (*binding)->kind == BINDING_SYMBOL ? (*binding)->symbol : NULL;
        if (symbol && !symbol->is_used && !symbol->linkage &&
            !symbol_entity(symbol)->may_be_unused && !c->diagnostics->error_count)
            sema_advice(c, symbol->location, "the variable '%s' is not used", symbol->name);
    }
    scope_close(c);
}

static void check_label_position(Checker *c, const AstStmt *label, const AstStmt *next)
{
    if (!next)
        sema_warning(c, label->location, "before C23, a label cannot end a block");
    else if (next->kind == AST_DECLARATION && !ast_is_attribute_statement(next->declaration))
        sema_warning(c, label->location, "before C23, a label cannot mark a declaration");
}

static void check_block_item(Checker *c, const AstStmt *ast, StmtList *block)
{
    if (ast->kind == AST_DECLARATION)
        check_declaration(c, ast->declaration, block);
    else if (ast->kind == AST_LOCAL_LABELS)
        VEC_EACH (name, ast->names)
            declare_local_label(c, *name);
    else
        VEC_PUSH(c->arena, *block, check_stmt(c, ast));
}

void check_block_items(Checker *c, AstStmts items, StmtList *block)
{
    for (size_t i = 0; i < items.count; i++) {
        if (ast_is_label(items.items[i]) && !c->ast->damaged_names.count)
            check_label_position(c, items.items[i],
                                 i + 1 < items.count ? items.items[i + 1] : NULL);
        check_block_item(c, items.items[i], block);
    }
}

static Stmt *check_block(Checker *c, const AstStmt *ast)
{
    Stmt *stmt = stmt_new(c, STMT_BLOCK, ast->location);
    scope_open(c);
    check_block_items(c, ast->block.items, &stmt->block);
    block_close(c);
    return stmt;
}

Expr *check_statement_expr(Checker *c, const AstExpr *ast)
{
    if (!c->function)
        return sema_fail(c, ast->location, "a statement expression must be inside a function");
    Expr *expr = expr_new(c, EXPR_STATEMENTS, type_basic(TYPE_VOID), ast->location);
    StmtList *body = &expr->statements.body;
    bool wanted_constant = c->wants_constant;
    c->wants_constant = false;
    region_open(c, REGION_STATEMENT_EXPR, ast->location, false);
    scope_open(c);
    AstStmts items = ast->block->block.items;
    check_block_items(c, items, body);
    block_close(c);
    region_close(c);
    c->wants_constant = wanted_constant;

    if (items.count && items.items[items.count - 1]->kind == AST_EXPR) {
        const Stmt *last = body->items[body->count - 1];
        if (last->kind == STMT_EXPR && last->expr->type->kind != TYPE_VOID) {
            expr->statements.value = last->expr;
            expr->type = type_of_value(c->arena, last->expr->type);
            body->count--;
        }
    }
    return expr;
}

static Expr *check_test(Checker *c, const AstExpr *ast)
{
    if (ast->kind == AST_ASSIGN && !ast->is_parenthesized)
        sema_advice(
            c, ast->location,
            "an assignment is used as a test; write '==', or add parentheses if it is meant");
    return expr_test(c, check_value(c, ast));
}

/* A statement within another is a scope of its own (C11 6.8.4p3). */
static Stmt *check_substatement(Checker *c, const AstStmt *ast)
{
    if (ast->kind == AST_BLOCK)
        return check_stmt(c, ast);
    scope_open(c);
    Stmt *stmt = check_stmt(c, ast);
    scope_close(c);
    return stmt;
}

static Stmt *check_in_region(Checker *c, RegionKind kind, Location location, bool is_plural,
                             const AstStmt *ast)
{
    region_open(c, kind, location, is_plural);
    Stmt *stmt = check_substatement(c, ast);
    region_close(c);
    return stmt;
}

static Stmt *check_if(Checker *c, const AstStmt *ast)
{
    Stmt *stmt = stmt_new(c, STMT_IF, ast->location);
    stmt->branch.test = check_test(c, ast->control.test);
    slips_in_if(c, ast);
    bool is_plural = expr_is_plural(stmt->branch.test);
    stmt->branch.then =
        check_in_region(c, REGION_THEN, ast->location, is_plural, ast->control.body);
    if (ast->control.otherwise)
        stmt->branch.otherwise =
            check_in_region(c, REGION_ELSE, ast->location, is_plural, ast->control.otherwise);
    return stmt;
}

static void check_loop_header(Checker *c, const AstStmt *ast, Stmt *loop, Region *region)
{
    region_open(c, REGION_LOOP_HEADER, ast->location, false);
    if (ast->control.test) {
        loop->loop.test = check_test(c, ast->control.test);
        region->is_plural = expr_is_plural(loop->loop.test);
    }
    if (ast->control.step)
        loop->loop.step = check_value(c, ast->control.step);
    region_close(c);
}

static Stmt *check_loop(Checker *c, const AstStmt *ast)
{
    Stmt *stmt = stmt_new(c, STMT_LOOP, ast->location);
    stmt->loop.tests_last = ast->kind == AST_DO;
    Region *region = region_open(c, REGION_LOOP, ast->location, false);
    if (!stmt->loop.tests_last)
        check_loop_header(c, ast, stmt, region);
    stmt->loop.body = check_substatement(c, ast->control.body);
    if (stmt->loop.tests_last)
        check_loop_header(c, ast, stmt, region);
    region_close(c);
    return stmt;
}

static Stmt *check_for(Checker *c, const AstStmt *ast)
{
    const AstStmt *start = ast->control.start;
    if (!start)
        return check_loop(c, ast);
    Stmt *stmt = stmt_new(c, STMT_BLOCK, ast->location);
    check_block_item(c, start, &stmt->block);
    /* C11 6.8.5p3. */
    VEC_EACH (it, c->scope->bindings) {
        const Binding *binding = *it;
        bool is_symbol = binding->kind == BINDING_SYMBOL;
        if (start->kind == AST_DECLARATION &&
            (binding->kind == BINDING_TYPEDEF || (is_symbol && !binding->symbol->is_automatic &&
                                                  binding->symbol->type->kind != TYPE_ERROR &&
                                                  !symbol_entity(binding->symbol)->is_implicit)))
            sema_error(c, binding->name.location, "a 'for' can declare only automatic variables");
    }
    VEC_PUSH(c->arena, stmt->block, check_loop(c, ast));
    return stmt;
}

/* Orders a case's values as unsigned numbers, whatever the switch's type. */
static uint64_t case_rank(const Type *type, uint64_t value)
{
    return type_is_signed(type) ? value ^ UINT64_C(1) << 63 : value;
}

typedef struct CaseRange {
    uint64_t low, high;
    const Stmt *label;
} CaseRange;

static int compare_ranges(const void *left, const void *right)
{
    const CaseRange *a = left;
    const CaseRange *b = right;
    return a->low != b->low ? (a->low > b->low) - (a->low < b->low)
                            : a->label->label.id - b->label->label.id;
}

static void report_duplicate(Checker *c, const Stmt *a, const Stmt *b)
{
    const Stmt *later = a->label.id > b->label.id ? a : b;
    sema_error(c, later->location,
               later->label.is_default ? "duplicate 'default'" : "duplicate case value");
    sema_note(c, (later == a ? b : a)->location, "the earlier one is here");
}

static void check_distinct_cases(Checker *c, const Stmt *choice)
{
    const Type *type = choice->choice.value->type;
    CaseRange *ranges = ARENA_ARRAY(c->arena, CaseRange, choice->choice.cases.count);
    size_t count = 0;
    const Stmt *fallback = NULL;
    VEC_EACH (it, choice->choice.cases) {
        const Stmt *label = *it;
        if (label->label.is_default && fallback)
            report_duplicate(c, fallback, label);
        else if (label->label.is_default)
            fallback = label;
        else
            ranges[count++] = (CaseRange){case_rank(type, label->label.low),
                                          case_rank(type, label->label.high), label};
    }
    qsort(ranges, count, sizeof *ranges, compare_ranges);
    for (size_t i = 1, widest = 0; i < count; i++) {
        if (ranges[i].low <= ranges[widest].high)
            report_duplicate(c, ranges[widest].label, ranges[i].label);
        widest = ranges[i].high > ranges[widest].high ? i : widest;
    }
}

static Stmt *check_switch(Checker *c, const AstStmt *ast)
{
    Stmt *stmt = stmt_new(c, STMT_SWITCH, ast->location);
    Expr *value = check_value(c, ast->control.test);
    if (!type_is_integer(value->type) && !expr_is_poison(value))
        value = sema_fail(c, ast_expr_start(ast->control.test),
                          "a switch needs an integer, not '%s'", sema_spell(c, value->type));
    stmt->choice.value = expr_promote(c, value);

    bool is_plural = expr_is_plural(value);
    region_open(c, REGION_SWITCH, ast->location, is_plural)->choice = stmt;
    stmt->choice.body =
        is_plural ? check_in_region(c, REGION_SECTION, ast->location, true, ast->control.body)
                  : check_substatement(c, ast->control.body);
    region_close(c);
    check_distinct_cases(c, stmt);
    return stmt;
}

static Expr *check_case_value(Checker *c, const AstExpr *ast, const Stmt *choice)
{
    const Type *type = type_with_plurality(c->arena, choice->choice.value->type, false);
    return expr_convert(c, check_integer_constant(c, ast, "a case label"), type);
}

static Stmt *check_case(Checker *c, const AstStmt *ast)
{
    Stmt *nothing = stmt_new(c, STMT_BLOCK, ast->location);
    Stmt *choice = jump_to_case(c, ast);
    if (!choice)
        return nothing;
    Stmt *stmt = stmt_new(c, STMT_CASE, ast->location);
    stmt->label.is_default = ast->kind == AST_DEFAULT;
    if (ast->kind == AST_CASE) {
        const Expr *low = check_case_value(c, ast->range.low, choice);
        const Expr *high = ast->range.high ? check_case_value(c, ast->range.high, choice) : low;
        if (expr_is_poison(low) || expr_is_poison(high))
            return nothing;
        if (case_rank(low->type, low->integer) > case_rank(low->type, high->integer)) {
            sema_warning(c, ast->location, "the range of values is empty");
            return nothing;
        }
        stmt->label.low = low->integer;
        stmt->label.high = high->integer;
    }
    stmt->label.id = c->function->symbol->label_count++;
    VEC_PUSH(c->arena, choice->choice.cases, stmt);
    return stmt;
}

static Stmt *check_return(Checker *c, const AstStmt *ast)
{
    const Symbol *function = c->function->symbol;
    const Type *result = function->type->base;
    Stmt *stmt = stmt_new(c, STMT_RETURN, ast->location);
    Expr *value = ast->expr ? check_value(c, ast->expr) : NULL;
    if (value && result->kind != TYPE_VOID)
        stmt->expr = expr_convert_for(
            c, value, result, (Purpose){PURPOSE_RETURN, .location = ast_expr_start(ast->expr)});
    else if (!value && result->kind != TYPE_VOID && result->kind != TYPE_ERROR)
        diag_report(c->diagnostics, c->ast->is_c89 ? SEVERITY_ADVICE : SEVERITY_WARNING,
                    ast->location, "'return' without a value in '%s', which returns '%s'",
                    function->name, sema_spell(c, result));
    if (stmt->expr)
        slips_in_return(c, stmt->expr);
    jump_note_return(c, stmt);
    if (!value || stmt->expr)
        return stmt;

    if (value->type->kind != TYPE_VOID && !expr_is_poison(value))
        sema_warning(c, ast->location, "'return' with a value in '%s', which returns 'void'",
                     function->name);
    Stmt *both = stmt_new(c, STMT_BLOCK, ast->location);
    VEC_PUSH(c->arena, both->block, stmt_expr(c, value));
    VEC_PUSH(c->arena, both->block, stmt);
    return both;
}

static Stmt *check_control(Checker *c, const AstStmt *ast)
{
    scope_open(c);
    Stmt *stmt = ast->kind == AST_IF       ? check_if(c, ast)
                 : ast->kind == AST_SWITCH ? check_switch(c, ast)
                 : ast->kind == AST_FOR    ? check_for(c, ast)
                                           : check_loop(c, ast);
    block_close(c);
    return stmt;
}

static Stmt *check_by_kind(Checker *c, const AstStmt *ast)
{
    Stmt *stmt = NULL;
    switch (ast->kind) {
    case AST_BLOCK: return check_block(c, ast);
    case AST_EXPR:
        stmt = stmt_expr(c, check_value(c, ast->expr));
        stmt->location = ast->location;
        return stmt;
    case AST_ALL:
        stmt = stmt_new(c, STMT_ALL, ast->location);
        stmt->body = check_in_region(c, REGION_ALL, ast->location, true, ast->control.body);
        return stmt;
    case AST_CASE:
    case AST_DEFAULT: return check_case(c, ast);
    case AST_LABEL: return check_label(c, ast);
    case AST_GOTO: return check_goto(c, ast);
    case AST_COMPUTED_GOTO: return check_computed_goto(c, ast);
    case AST_BREAK:
    case AST_CONTINUE: return check_break_or_continue(c, ast);
    case AST_RETURN: return check_return(c, ast);
    default: return check_control(c, ast);
    }
}

static Stmt *check_stmt(Checker *c, const AstStmt *ast)
{
    if (!sema_enter(c, ast->location))
        return stmt_new(c, STMT_BLOCK, ast->location);
    Stmt *stmt = check_by_kind(c, ast);
    sema_leave(c);
    return stmt;
}
