#include "sema/lint/usage.h"

#include "sema/expr/expr.h"
#include "sema/visit.h"

typedef struct Survey {
    Visitor visitor;
    bool is_afar; /* PEs may be active that the function was not called with */
    ExprList remotes;
    Arena *arena;
} Survey;

/* The array in a[i] or *(a + i), or NULL. */
static Expr *subscripted_array(const Expr *deref)
{
    const Expr *pointer = deref->operand;
    while (pointer->kind == EXPR_POINTER_ADD)
        pointer = pointer->pointer.left;
    bool decays = pointer->kind == EXPR_ADDRESS && pointer->operand->type->kind == TYPE_ARRAY;
    return decays ? pointer->operand : NULL;
}

Symbol *usage_variable(const Expr *lvalue)
{
    switch (lvalue->kind) {
    case EXPR_SYMBOL: return lvalue->symbol;
    case EXPR_MEMBER: return usage_variable(lvalue->member.record);
    case EXPR_REMOTE: return usage_variable(lvalue->remote.operand);
    case EXPR_DEREF: {
        const Expr *array = subscripted_array(lvalue);
        return array ? usage_variable(array) : NULL;
    }
    default: return NULL;
    }
}

/* A variable that is only ever given constants is a flag, fetched to learn who is active. */
static void note_store(Symbol *variable, const Expr *value, bool is_afar)
{
    if (!variable)
        return;
    while (value->kind == EXPR_CONVERT)
        value = value->operand;
    symbol_entity(variable)->holds_data |= !expr_is_constant(value);
    symbol_entity(variable)->is_set_afar |= is_afar;
}

/* A subscript lets no address of its array out. */
static void survey_element(Visitor *visitor, const Expr *deref, Expr *array)
{
    for (Expr *sum = deref->operand; sum->kind == EXPR_POINTER_ADD; sum = sum->pointer.left)
        visit_expr(visitor, sum->pointer.right);
    visit_expr(visitor, array);
}

static void survey_expr(Visitor *visitor, Expr *expr)
{
    Survey *survey = (Survey *)visitor;
    bool was_afar = survey->is_afar;
    if (expr->kind == EXPR_DEREF && subscripted_array(expr)) {
        survey_element(visitor, expr, subscripted_array(expr));
        return;
    }
    if (expr->kind == EXPR_ADDRESS && usage_variable(expr->operand)) {
        usage_variable(expr->operand)->is_addressed = true;
    } else if (expr->kind == EXPR_ASSIGN || expr->kind == EXPR_UPDATE) {
        note_store(usage_variable(expr->assign.target), expr->assign.value,
                   was_afar || expr->assign.target->kind == EXPR_REMOTE);
    } else if (expr->kind == EXPR_REMOTE) {
        VEC_PUSH(survey->arena, survey->remotes, expr);
        survey->is_afar = true;
    }
    visit_expr_parts(visitor, expr);
    survey->is_afar = was_afar;
}

static void survey_stmt(Visitor *visitor, Stmt *stmt)
{
    Survey *survey = (Survey *)visitor;
    bool was_afar = survey->is_afar;
    if (stmt->kind == STMT_DECLARE)
        VEC_EACH (piece, stmt->declare.initializer)
            note_store(stmt->declare.symbol, piece->value, was_afar);
    survey->is_afar |= stmt->kind == STMT_ALL;
    visit_stmt_parts(visitor, stmt);
    survey->is_afar = was_afar;
}

static bool is_partial(Symbol *symbol)
{
    const Entity *entity = symbol_entity(symbol);
    return symbol->is_automatic && symbol->name && type_is_plural(symbol->type) &&
           entity->holds_data && !entity->is_set_afar && !symbol->is_addressed;
}

typedef struct Search {
    Visitor visitor;
    Symbol *found;
} Search;

/* Looks only at what every addressed PE reads of its own. */
static void search_expr(Visitor *visitor, Expr *expr)
{
    Search *search = (Search *)visitor;
    switch (expr->kind) {
    case EXPR_SYMBOL:
        if (!search->found && is_partial(expr->symbol))
            search->found = expr->symbol;
        break;
    case EXPR_LOGICAL: visit_expr(visitor, expr->binary.left); break;
    case EXPR_CONDITIONAL: visit_expr(visitor, expr->conditional.test); break;
    case EXPR_REMOTE: visit_expr(visitor, expr->remote.index); break;
    case EXPR_STATEMENTS: break;
    default: visit_expr_parts(visitor, expr);
    }
}

static void survey_function(Checker *c, const Symbol *function)
{
    Survey survey = {{survey_expr, survey_stmt}, .arena = c->arena};
    VEC_EACH (parameter, function->parameters)
        symbol_entity(*parameter)->holds_data = true;
    visit_stmt(&survey.visitor, function->body);
    if (symbol_is_main(function) || c->diagnostics->allows_inactive_fetch)
        return;
    VEC_EACH (remote, survey.remotes) {
        Search search = {.visitor.expr = search_expr};
        visit_expr(&search.visitor, (*remote)->remote.operand);
        (*remote)->remote.partial = search.found;
        c->has_partial_fetch |= search.found != NULL;
    }
}

void usage_survey(Checker *c)
{
    VEC_EACH (symbol, c->unit->globals)
        if ((*symbol)->body)
            survey_function(c, *symbol);
}
