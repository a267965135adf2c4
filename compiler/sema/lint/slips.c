/* Warnings about code that is valid, but seldom means what its author thought. */
#include "sema/expr/expr.h"

#include <string.h>

static bool is_bare_comparison(const AstExpr *ast)
{
    return ast->kind == AST_BINARY && !ast->is_parenthesized && ast->binary.op >= AST_OP_EQ &&
           ast->binary.op <= AST_OP_GE;
}

void slips_in_binary(Checker *c, const AstExpr *ast, const Expr *left, const Expr *right)
{
    AstOperator op = ast->binary.op;
    const char *spelling = ast_operator_spelling(op);
    bool is_bitwise = op == AST_OP_AND || op == AST_OP_OR || op == AST_OP_XOR;
    bool is_shift = op == AST_OP_SHL || op == AST_OP_SHR;
    if (is_bitwise && is_bare_comparison(ast->binary.left) != is_bare_comparison(ast->binary.right))
        sema_advice(c, ast->location, "the comparison is made before '%s'; add parentheses",
                    spelling);
    else if ((op == AST_OP_EQ || op == AST_OP_NE) && !expr_is_null(left) && !expr_is_null(right) &&
             (ast->binary.left->kind == AST_STRING || ast->binary.right->kind == AST_STRING))
        sema_advice(c, ast->location, "'%s' compares a string's address; call 'strcmp'", spelling);
    else if (is_shift && type_is_integer(left->type) && !expr_is_plural(left) &&
             right->kind == EXPR_INTEGER &&
             right->integer >= (type_size(left->type) > 4 ? 64U : 32U))
        sema_advice(c, ast->location, "the count is outside the width of '%s'",
                    sema_spell(c, left->type));
}

void slips_in_if(Checker *c, const AstStmt *ast)
{
    const AstStmt *body = ast->control.body;
    bool is_semicolon =
        body->kind == AST_BLOCK && !body->block.items.count && !body->block.end.file;
    if (is_semicolon && !ast->control.otherwise && body->location.line == ast->location.line)
        sema_advice(c, body->location, "this ';' is the whole body of the 'if'");
}

void slips_in_return(Checker *c, const Expr *value)
{
    while (value->kind == EXPR_CONVERT && value->type->kind == TYPE_POINTER)
        value = value->operand;
    if (value->kind != EXPR_ADDRESS)
        return;
    const Expr *object = expr_whole_object(value->operand);
    if (object->kind == EXPR_SYMBOL && object->symbol->is_automatic && object->symbol->name)
        sema_warning(c, value->location, "returning the address of '%s', which ends with the call",
                     object->symbol->name);
}

/* `reduceAdd32(x)` for a float x. */
void slips_in_library_argument(Checker *c, const Symbol *callee, const Expr *argument,
                               const Type *parameter, size_t index)
{
    if (!expr_is_plural(argument) || !type_is_floating(argument->type) ||
        !type_is_integer(parameter) || parameter->kind == TYPE_BOOL)
        return;
    const char *twin = index == 0 ? plural_twin(c, callee->name, argument->type) : NULL;
    bool has_twin = twin && strcmp(twin, callee->name) != 0;
    sema_warning(c, argument->location, "'%s' takes '%s', so this '%s' loses its fraction%s",
                 callee->name, sema_spell(c, parameter), sema_spell(c, argument->type),
                 has_twin ? arena_printf(c->arena, "; call '%s'", twin) : "");
}
