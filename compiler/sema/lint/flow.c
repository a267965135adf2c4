/* A cautious look at control flow, for the warning about a missing `return`. */
#include "sema/expr/expr.h"
#include "sema/stmt/stmt.h"

static bool expr_surely_continues(const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_CALL: {
        const Expr *callee = expr->call.callee;
        return callee->kind == EXPR_ADDRESS && callee->operand->kind == EXPR_SYMBOL &&
               !callee->operand->symbol->is_noreturn;
    }
    case EXPR_CONVERT: return expr_surely_continues(expr->operand);
    case EXPR_BUILTIN:
    case EXPR_COMMA:
    case EXPR_CONDITIONAL:
    case EXPR_LOGICAL:
    case EXPR_STATEMENTS: return false;
    default: return true;
    }
}

static bool block_surely_continues(StmtList block)
{
    for (size_t i = block.count; i > 0 && block.items[i - 1]->kind != STMT_LABEL; i--)
        if (!stmt_surely_continues(block.items[i - 1]))
            return false;
    return true;
}

bool stmt_surely_continues(const Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_BLOCK: return block_surely_continues(stmt->block);
    case STMT_EXPR: return expr_surely_continues(stmt->expr);
    case STMT_ALL: return stmt_surely_continues(stmt->body);
    case STMT_IF:
        return !expr_is_constant(stmt->branch.test) &&
               (!stmt->branch.otherwise || stmt_surely_continues(stmt->branch.then) ||
                stmt_surely_continues(stmt->branch.otherwise));
    case STMT_LOOP:
        return stmt->loop.test && !expr_is_constant(stmt->loop.test) && !stmt->loop.tests_last;
    case STMT_DECLARE:
    case STMT_LABEL: return true;
    default: return false;
    }
}
