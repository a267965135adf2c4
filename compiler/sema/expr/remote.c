/* proc, xnet and router. */
#include "sema/expr/expr.h"
#include "sema/stmt/stmt.h"
#include "sema/types/target.h"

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

/* A struct that holds just one array, since only structs move whole. */
static const Type *wrapper_for(Checker *c, const Type *array)
{
    Member *member = ARENA_NEW(c->arena, Member);
    *member =
        (Member){"array", type_with_qualifiers(c->arena, array, 0), .align = type_align(array)};
    Record *record = ARENA_NEW(c->arena, Record);
    *record = (Record){.is_complete = true, .size = type_size(array), .align = member->align};
    VEC_PUSH(c->arena, record->members, member);
    map_put(c->arena, &record->by_name, member->name, member);
    return type_copy(c->arena, &(Type){.kind = TYPE_STRUCT, .record = record});
}

static Expr *view_as(Checker *c, Expr *array, const Type *wrapper)
{
    if (array->kind == EXPR_REMOTE)
        return remote_with_operand(c, array, view_as(c, array->remote.operand, wrapper));
    Expr *first = expr_decay(c, array);
    const Type *target = type_with_plurality(c->arena, wrapper, type_is_plural(first->type->base));
    const Type *pointer =
        type_with_plurality(c->arena, type_pointer(c->arena, target), expr_is_plural(first));
    return expr_deref(c, array->location, expr_convert(c, first, pointer));
}

Expr *remote_fetch_array(Checker *c, Expr *remote)
{
    Expr *value = view_as(c, remote, wrapper_for(c, remote->type));
    Expr *copy = expr_literal(c, type_qualified(c->arena, value->type, QUALIFIER_CONST),
                              (InitPiece){.value = value});
    return expr_member(c, copy, (AstName){"array", remote->location});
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
