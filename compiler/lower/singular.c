/* Proves that a call cannot tell which PEs are active, so that `proc[n].a[f(i)]` stays scalar. */
#include "lower/lowering.h"

/* A budget of nodes keeps the search short, and ends it in a recursive function. */
enum { BUDGET = 2000 };

static bool expr_is_singular(const Expr *expr, int *budget);
static bool stmt_is_singular(const Stmt *stmt, int *budget);

static bool callee_is_singular(const Expr *call, int *budget)
{
    const Symbol *callee = lower_direct_callee(call);
    if (!callee || callee->is_library || callee->is_weak || type_is_plural(call->type))
        return false;
    /* A plural argument needs the PEs, and a function pointer may lead back to MPL. */
    VEC_EACH (argument, call->call.arguments) {
        const Type *type = (*argument)->type;
        if (type_is_plural(type) ||
            (type->kind == TYPE_POINTER && type->base->kind == TYPE_FUNCTION))
            return false;
    }
    if (callee->body)
        return stmt_is_singular(callee->body, budget);
    return callee->location.file && callee->location.file->is_system;
}

static bool both_singular(const Expr *a, const Expr *b, int *budget)
{
    return expr_is_singular(a, budget) && expr_is_singular(b, budget);
}

static bool expr_is_singular(const Expr *expr, int *budget)
{
    if (!expr)
        return true;
    if (--*budget < 0 || type_is_plural(expr->type))
        return false;
    switch (expr->kind) {
    case EXPR_INTEGER:
    case EXPR_FLOAT:
    case EXPR_SYMBOL:
    case EXPR_MACHINE:
    case EXPR_CURRENT: return true;
    case EXPR_DEREF:
    case EXPR_ADDRESS:
    case EXPR_CONVERT: return expr_is_singular(expr->operand, budget);
    case EXPR_MEMBER: return expr_is_singular(expr->member.record, budget);
    case EXPR_UNARY: return expr_is_singular(expr->unary.operand, budget);
    case EXPR_BINARY:
    case EXPR_LOGICAL:
    case EXPR_COMMA: return both_singular(expr->binary.left, expr->binary.right, budget);
    case EXPR_POINTER_ADD:
    case EXPR_POINTER_DIFF: return both_singular(expr->pointer.left, expr->pointer.right, budget);
    case EXPR_ASSIGN:
    case EXPR_UPDATE: return both_singular(expr->assign.target, expr->assign.value, budget);
    case EXPR_CONDITIONAL:
        return expr_is_singular(expr->conditional.test, budget) &&
               both_singular(expr->conditional.then, expr->conditional.otherwise, budget);
    case EXPR_CALL:
        VEC_EACH (argument, expr->call.arguments)
            if (!expr_is_singular(*argument, budget))
                return false;
        return callee_is_singular(expr, budget);
    default: return false;
    }
}

static bool stmt_is_singular(const Stmt *stmt, int *budget)
{
    if (!stmt)
        return true;
    switch (stmt->kind) {
    case STMT_BLOCK:
        VEC_EACH (inner, stmt->block)
            if (!stmt_is_singular(*inner, budget))
                return false;
        return true;
    case STMT_DECLARE:
        VEC_EACH (piece, stmt->declare.initializer)
            if (!expr_is_singular(piece->value, budget))
                return false;
        return true;
    case STMT_EXPR:
    case STMT_RETURN: return expr_is_singular(stmt->expr, budget);
    case STMT_IF:
        return expr_is_singular(stmt->branch.test, budget) &&
               stmt_is_singular(stmt->branch.then, budget) &&
               stmt_is_singular(stmt->branch.otherwise, budget);
    case STMT_LOOP:
        return both_singular(stmt->loop.test, stmt->loop.step, budget) &&
               stmt_is_singular(stmt->loop.body, budget);
    case STMT_SWITCH:
        return expr_is_singular(stmt->choice.value, budget) &&
               stmt_is_singular(stmt->choice.body, budget);
    default: return stmt->kind != STMT_ALL;
    }
}

bool lower_ignores_pes(const Expr *call)
{
    int budget = BUDGET;
    return callee_is_singular(call, &budget);
}
