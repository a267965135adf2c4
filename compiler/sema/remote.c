/* proc, xnet and router. */
#include "sema/expr.h"
#include "sema/stmt.h"
#include "sema/target.h"

#include <string.h>

static void read_network(Expr *expr, const char *name)
{
    if (name[0] != 'x') {
        expr->remote.network = name[0] == 'p' ? NETWORK_PROC : NETWORK_ROUTER;
        return;
    }
    const char *suffix = name + strlen("xnet");
    expr->remote.network = suffix[0] == 'p'   ? NETWORK_XNET_PIPELINED
                           : suffix[0] == 'c' ? NETWORK_XNET_COPY
                                              : NETWORK_XNET;
    expr->remote.east = (strchr(suffix, 'E') != NULL) - (strchr(suffix, 'W') != NULL);
    expr->remote.south = (strchr(suffix, 'S') != NULL) - (strchr(suffix, 'N') != NULL);
}

static Expr *check_index(Checker *c, Network network, const AstExpr *ast)
{
    Expr *index = check_value(c, ast);
    Location location = ast_expr_start(ast);
    const char *what = network == NETWORK_PROC     ? "a proc index"
                       : network == NETWORK_ROUTER ? "a router index"
                                                   : "an xnet distance";
    if (expr_is_poison(index))
        return index;
    if (!type_is_integer(index->type))
        return sema_fail(c, location, "%s must be an integer, not '%s'", what,
                         sema_spell(c, index->type));
    if (network != NETWORK_ROUTER && expr_is_plural(index))
        return sema_fail(c, location,
                         "%s must be singular, not '%s'; for each PE to choose its own partner, "
                         "write 'router[pe].expression'",
                         what, sema_spell(c, index->type));
    return expr_convert(
        c, index,
        type_with_plurality(c->arena, type_basic(TARGET_PTRDIFF_T), network == NETWORK_ROUTER));
}

Expr *remote_with_operand(Checker *c, const Expr *remote, Expr *operand)
{
    /* A singular array stays where it is, and every PE sees its address. */
    bool is_proc = operand->kind == EXPR_REMOTE;
    if (operand->type->kind != TYPE_ARRAY || !(expr_is_plural(operand) || is_proc))
        operand = expr_broadcast(c, expr_value(c, operand));
    if (expr_is_poison(operand))
        return operand;
    Expr *expr = ARENA_NEW(c->arena, Expr);
    *expr = *remote;
    expr->remote.operand = operand;
    bool is_plural = remote->remote.network != NETWORK_PROC && operand->type->kind != TYPE_VOID;
    expr->type = type_with_plurality(c->arena, operand->type, is_plural);
    return expr;
}

Expr *check_remote(Checker *c, const AstExpr *ast)
{
    Expr *expr = expr_new(c, EXPR_REMOTE, NULL, ast->location);
    read_network(expr, ast->remote.network);
    Network network = expr->remote.network;
    expr->remote.index = check_index(c, network, ast->remote.first);
    if (ast->remote.second && network == NETWORK_PROC) {
        expr->remote.row = expr->remote.index;
        expr->remote.index = check_index(c, network, ast->remote.second);
    } else if (ast->remote.second) {
        expr->remote.index =
            sema_fail(c, ast_expr_start(ast->remote.second), "'%s' takes one subscript%s",
                      ast->remote.network,
                      network == NETWORK_ROUTER ? "; write 'router[row * nxproc + column]'" : "");
    }

    region_open(c, REGION_REMOTE, ast->location, true);
    Expr *operand = check_expr(c, ast->remote.operand);
    region_close(c);
    if (expr_is_poison(expr->remote.index) ||
        (expr->remote.row && expr_is_poison(expr->remote.row)))
        return expr_poison(c, ast->location);
    return remote_with_operand(c, expr, operand);
}
