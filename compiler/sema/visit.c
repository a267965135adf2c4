#include "sema/visit.h"

void visit_expr(Visitor *visitor, Expr *expr)
{
    if (expr)
        visitor->expr(visitor, expr);
}

void visit_stmt(Visitor *visitor, Stmt *stmt)
{
    if (stmt)
        visitor->stmt(visitor, stmt);
}

static void visit_pair(Visitor *visitor, Expr *first, Expr *second)
{
    visit_expr(visitor, first);
    visit_expr(visitor, second);
}

static void visit_exprs(Visitor *visitor, ExprList list)
{
    VEC_EACH (expr, list)
        visit_expr(visitor, *expr);
}

static void visit_stmts(Visitor *visitor, StmtList list)
{
    VEC_EACH (stmt, list)
        visit_stmt(visitor, *stmt);
}

static void visit_initializer(Visitor *visitor, Initializer initializer)
{
    VEC_EACH (piece, initializer)
        visit_expr(visitor, piece->value);
}

void visit_expr_parts(Visitor *visitor, Expr *expr)
{
    switch (expr->kind) {
    case EXPR_ERROR:
    case EXPR_INTEGER:
    case EXPR_FLOAT:
    case EXPR_SYMBOL:
    case EXPR_MACHINE:
    case EXPR_CURRENT: break;
    case EXPR_DEREF:
    case EXPR_ADDRESS:
    case EXPR_CONVERT: visit_expr(visitor, expr->operand); break;
    case EXPR_MEMBER: visit_expr(visitor, expr->member.record); break;
    case EXPR_UNARY: visit_expr(visitor, expr->unary.operand); break;
    case EXPR_BINARY:
    case EXPR_LOGICAL:
    case EXPR_COMMA: visit_pair(visitor, expr->binary.left, expr->binary.right); break;
    case EXPR_POINTER_ADD:
    case EXPR_POINTER_DIFF: visit_pair(visitor, expr->pointer.left, expr->pointer.right); break;
    case EXPR_CONDITIONAL:
        visit_expr(visitor, expr->conditional.test);
        visit_pair(visitor, expr->conditional.then, expr->conditional.otherwise);
        break;
    case EXPR_ASSIGN:
    case EXPR_UPDATE: visit_pair(visitor, expr->assign.target, expr->assign.value); break;
    case EXPR_CALL:
        visit_expr(visitor, expr->call.callee);
        visit_exprs(visitor, expr->call.arguments);
        break;
    case EXPR_BUILTIN: visit_exprs(visitor, expr->builtin.arguments); break;
    case EXPR_REMOTE:
        visit_pair(visitor, expr->remote.row, expr->remote.index);
        visit_expr(visitor, expr->remote.operand);
        break;
    case EXPR_LITERAL: visit_initializer(visitor, expr->literal.initializer); break;
    case EXPR_STATEMENTS:
        visit_stmts(visitor, expr->statements.body);
        visit_expr(visitor, expr->statements.value);
        break;
    }
}

void visit_stmt_parts(Visitor *visitor, Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_BLOCK: visit_stmts(visitor, stmt->block); break;
    case STMT_EXPR:
    case STMT_RETURN: visit_expr(visitor, stmt->expr); break;
    case STMT_DECLARE: visit_initializer(visitor, stmt->declare.initializer); break;
    case STMT_IF:
        visit_expr(visitor, stmt->branch.test);
        visit_stmt(visitor, stmt->branch.then);
        visit_stmt(visitor, stmt->branch.otherwise);
        break;
    case STMT_LOOP:
        visit_pair(visitor, stmt->loop.test, stmt->loop.step);
        visit_stmt(visitor, stmt->loop.body);
        break;
    case STMT_SWITCH:
        visit_expr(visitor, stmt->choice.value);
        visit_stmt(visitor, stmt->choice.body);
        break;
    case STMT_ALL: visit_stmt(visitor, stmt->body); break;
    case STMT_CASE:
    case STMT_LABEL:
    case STMT_GOTO:
    case STMT_BREAK:
    case STMT_CONTINUE: break;
    }
}
