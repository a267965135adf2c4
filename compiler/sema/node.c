/* Constructors for the checked tree. */
#include "sema/expr/expr.h"
#include "sema/types/target.h"

Expr *expr_new(Checker *c, ExprKind kind, const Type *type, Location location)
{
    Expr *expr = ARENA_NEW(c->arena, Expr);
    expr->kind = kind;
    expr->type = type;
    expr->location = location;
    return expr;
}

Expr *expr_poison(Checker *c, Location location)
{
    return expr_new(c, EXPR_ERROR, type_basic(TYPE_ERROR), location);
}

Expr *expr_integer(Checker *c, Location location, const Type *type, uint64_t bits)
{
    Expr *expr = expr_new(c, EXPR_INTEGER, type, location);
    int spare = 64 - 8 * (int)type_size(type);
    bits <<= spare;
    expr->integer = type_is_signed(type) ? (uint64_t)((int64_t)bits >> spare) : bits >> spare;
    return expr;
}

Expr *expr_int(Checker *c, Location location, int value)
{
    return expr_integer(c, location, type_basic(TYPE_INT), (uint64_t)value);
}

Expr *expr_floating(Checker *c, Location location, const Type *type, Real value)
{
    Expr *expr = expr_new(c, EXPR_FLOAT, type, location);
    expr->floating = type->kind == TYPE_FLOAT    ? (float)value
                     : type->kind == TYPE_DOUBLE ? (Real)(double)value
                                                 : value;
    return expr;
}

Expr *expr_symbol(Checker *c, Location location, Symbol *symbol)
{
    symbol_use(c, symbol, location);
    if (symbol->type->kind == TYPE_ERROR)
        return expr_poison(c, location);
    Expr *expr = expr_new(c, EXPR_SYMBOL, symbol->type, location);
    expr->symbol = symbol;
    return expr;
}

const char *machine_name(MachineValue value)
{
    static const char *const names[] = {
        [MACHINE_NPROC] = "nproc",   [MACHINE_NXPROC] = "nxproc", [MACHINE_NYPROC] = "nyproc",
        [MACHINE_LNPROC] = "lnproc", [MACHINE_LXPROC] = "lxproc", [MACHINE_LYPROC] = "lyproc",
        [MACHINE_IPROC] = "iproc",   [MACHINE_IXPROC] = "ixproc", [MACHINE_IYPROC] = "iyproc",
    };
    return names[value];
}

Expr *expr_literal(Checker *c, const Type *type, InitPiece piece)
{
    Expr *expr = expr_new(c, EXPR_LITERAL, type, piece.value->location);
    expr->literal.symbol = symbol_new_automatic(c, (AstName){NULL, expr->location}, type);
    expr->literal.symbol->is_used = true;
    VEC_PUSH(c->arena, expr->literal.initializer, piece);
    return expr;
}

Expr *expr_size_of(Checker *c, Location location, const Type *type)
{
    const Type *size_type = type_basic(TARGET_SIZE_T);
    if (!type->size_variable)
        return expr_integer(c, location, size_type, (uint64_t)type_size(type));
    return expr_cast(c, location, expr_symbol(c, location, type->size_variable), size_type);
}

Expr *expr_once(Checker *c, StmtList *setup, Expr *value)
{
    if (expr_is_constant(value) || expr_is_poison(value))
        return value;
    Symbol *temporary = symbol_new_automatic(c, (AstName){NULL, value->location},
                                             type_of_value(c->arena, value->type));
    VEC_PUSH(c->arena, *setup, stmt_declare_as(c, temporary, value));
    return expr_symbol(c, value->location, temporary);
}

Expr *expr_after(Checker *c, StmtList setup, Expr *value)
{
    if (!setup.count || expr_is_poison(value))
        return value;
    Expr *expr =
        expr_new(c, EXPR_STATEMENTS, type_of_value(c->arena, value->type), value->location);
    if (value->type->kind == TYPE_VOID)
        VEC_PUSH(c->arena, setup, stmt_expr(c, value));
    else
        expr->statements.value = value;
    expr->statements.body = setup;
    return expr;
}

bool expr_is_poison(const Expr *expr)
{
    return expr->type->kind == TYPE_ERROR;
}

bool expr_is_constant(const Expr *expr)
{
    return expr->kind == EXPR_INTEGER || expr->kind == EXPR_FLOAT;
}

/* C11 6.3.2.3p3. `(plural int)0` counts too. */
bool expr_is_null(const Expr *expr)
{
    if (expr->kind == EXPR_CONVERT && expr_is_plural(expr) && !expr_is_plural(expr->operand))
        expr = expr->operand;
    if (expr->kind != EXPR_INTEGER || expr->integer != 0)
        return false;
    const Type *target = expr->type->kind == TYPE_POINTER ? expr->type->base : NULL;
    return !target || (target->kind == TYPE_VOID && !target->qualifiers);
}

bool expr_is_plural(const Expr *expr)
{
    return type_is_plural(expr->type);
}

Stmt *stmt_new(Checker *c, StmtKind kind, Location location)
{
    Stmt *stmt = ARENA_NEW(c->arena, Stmt);
    stmt->kind = kind;
    stmt->location = location;
    return stmt;
}

Stmt *stmt_expr(Checker *c, Expr *expr)
{
    Stmt *stmt = stmt_new(c, STMT_EXPR, expr->location);
    stmt->expr = expr;
    return stmt;
}

Stmt *stmt_declare_as(Checker *c, Symbol *symbol, Expr *value)
{
    Stmt *stmt = stmt_new(c, STMT_DECLARE, symbol->location);
    stmt->declare.symbol = symbol;
    stmt->declare.is_initialized = true;
    VEC_PUSH(c->arena, stmt->declare.initializer, (InitPiece){.value = value});
    return stmt;
}
