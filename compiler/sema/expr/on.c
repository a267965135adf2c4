/* mpl_on(array, f(arguments)). A function keeps to one array, so the call moves to a function of
   its own, which the runtime calls on the other:

       static void mpl_on(void **slots) { *(R *)slots[0] = f(*(A *)slots[1], ...); }

       ({ A a = ...; R r; void *slots[] = {&r, &a, ...}; mpl_array_call(array, mpl_on, slots); r; })
*/
#include "sema/expr/expr.h"

typedef struct Errand {
    Checker *c;
    Location at;
    StmtList setup;
    Symbol *slots, *parameter;
    int count; /* of the slots filled */
} Errand;

static Expr *slot(const Errand *errand, Symbol *table)
{
    Checker *c = errand->c;
    return expr_subscript(c, errand->at, expr_value(c, expr_symbol(c, errand->at, table)),
                          expr_int(c, errand->at, errand->count));
}

static Symbol *temporary(const Errand *errand, const Type *type)
{
    Symbol *symbol = symbol_new_automatic(errand->c, (AstName){NULL, errand->at}, type);
    symbol->is_used = true;
    return symbol;
}

static void declare(Errand *errand, Symbol *symbol)
{
    Stmt *stmt = stmt_new(errand->c, STMT_DECLARE, errand->at);
    stmt->declare.symbol = symbol;
    VEC_PUSH(errand->c->arena, errand->setup, stmt);
}

/* Gives a variable of the caller's the next slot. Returns it as the new function sees it. */
static Expr *share(Errand *errand, Symbol *variable)
{
    Checker *c = errand->c;
    Expr *address = expr_address(c, errand->at, expr_symbol(c, errand->at, variable));
    Expr *near = slot(errand, errand->slots), *far = slot(errand, errand->parameter);
    errand->count++;
    VEC_PUSH(c->arena, errand->setup,
             stmt_expr(c, expr_assign(c, errand->at, near, expr_convert(c, address, near->type))));
    return expr_deref(c, errand->at, expr_convert(c, far, address->type));
}

static Expr *pass(Errand *errand, Expr *value)
{
    if (expr_is_constant(value))
        return value;
    Symbol *copy = temporary(errand, type_of_value(errand->c->arena, value->type));
    VEC_PUSH(errand->c->arena, errand->setup, stmt_declare_as(errand->c, copy, value));
    return share(errand, copy);
}

static Expr *function_of(const Errand *errand, Expr *work)
{
    Checker *c = errand->c;
    Type *type = type_function(c->arena, type_basic(TYPE_VOID));
    type->has_prototype = true;
    VEC_PUSH(c->arena, type->parameters, errand->parameter->type);

    Symbol *function = symbol_new_global(c, (AstName){"mpl_on", errand->at}, type);
    function->linkage = LINKAGE_INTERNAL;
    function->is_defined = function->is_used = true;
    function->end = errand->at;
    VEC_PUSH(c->arena, function->parameters, errand->parameter);
    function->body = stmt_new(c, STMT_BLOCK, errand->at);
    VEC_PUSH(c->arena, function->body->block, stmt_expr(c, work));
    return expr_value(c, expr_symbol(c, errand->at, function));
}

/* `runner` is mpl_array_call. */
static Expr *move_call(Checker *c, Location at, Expr *runner, Expr *array, Expr *call)
{
    const Type *pointer = type_pointer(c->arena, type_basic(TYPE_VOID));
    Errand errand = {.c = c, .at = at};
    errand.slots =
        temporary(&errand, type_array(c->arena, pointer, (int64_t)call->call.arguments.count + 2));
    errand.parameter = temporary(&errand, type_pointer(c->arena, pointer));
    declare(&errand, errand.slots);

    if (!expr_named_callee(call->call.callee))
        call->call.callee = pass(&errand, call->call.callee);
    VEC_EACH (argument, call->call.arguments)
        *argument = pass(&errand, *argument);
    Expr *work = call;
    Symbol *result = NULL;
    if (call->type->kind != TYPE_VOID) {
        result = temporary(&errand, type_of_value(c->arena, call->type));
        declare(&errand, result);
        work = expr_new(c, EXPR_ASSIGN, result->type, at);
        work->assign.target = share(&errand, result);
        work->assign.value = call;
    }

    ExprList arguments = {0};
    VEC_PUSH(c->arena, arguments, array);
    VEC_PUSH(c->arena, arguments,
             expr_convert(c, function_of(&errand, work), runner->type->base->parameters.items[1]));
    VEC_PUSH(c->arena, arguments, expr_value(c, expr_symbol(c, at, errand.slots)));
    Expr *run = expr_call(c, at, runner, arguments);
    if (!result || expr_is_poison(run))
        return expr_after(c, errand.setup, run);
    VEC_PUSH(c->arena, errand.setup, stmt_expr(c, run));
    return expr_after(c, errand.setup, expr_symbol(c, at, result));
}

static Expr *check_singular_call(Checker *c, const AstExpr *ast)
{
    Expr *call = check_expr(c, ast);
    if (expr_is_poison(call))
        return call;
    if (call->kind != EXPR_CALL)
        return sema_fail(c, ast_expr_start(ast),
                         "'mpl_on' needs a call of a function here, as in 'mpl_on(array, f(x))'");
    if (call->type->kind != TYPE_VOID && expr_is_plural(call))
        return sema_fail(c, call->location,
                         "the result of 'mpl_on' must be singular, not '%s'; 'mpl_array_copy' "
                         "moves plural data between arrays",
                         sema_spell(c, call->type));
    VEC_EACH (argument, call->call.arguments)
        if (expr_is_plural(*argument))
            return sema_fail(c, (*argument)->location,
                             "an argument under 'mpl_on' must be singular, not '%s'; "
                             "'mpl_array_copy' moves plural data between arrays",
                             sema_spell(c, (*argument)->type));
    return call;
}

Expr *check_on(Checker *c, const AstExpr *ast)
{
    AstExprs arguments = ast->call.arguments;
    if (arguments.count != 3)
        return sema_fail(c, ast->location, "'mpl_on' takes an array and a call");
    Expr *runner = check_value(c, arguments.items[0]), *array = check_value(c, arguments.items[1]);
    Expr *call = check_singular_call(c, arguments.items[2]);
    if (expr_is_poison(runner) || expr_is_poison(array) || expr_is_poison(call))
        return expr_poison(c, ast->location);
    const Symbol *callee = expr_named_callee(runner);
    if (!callee || callee->type->kind != TYPE_FUNCTION || callee->type->parameters.count != 3)
        return sema_fail(c, ast->location, "'mpl_on' needs <mpl/array.h>");
    return move_call(c, ast->location, runner, array, call);
}
