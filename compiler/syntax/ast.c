#include "syntax/ast.h"

#define SPELLING(name, spelling) spelling,

const char *ast_word_spelling(AstWord word)
{
    static const char *const spellings[] = {AST_MODIFIER_WORDS(SPELLING) AST_TYPE_WORDS(SPELLING)};
    return spellings[word];
}

const char *ast_operator_spelling(AstOperator op)
{
    static const char *const spellings[] = {AST_OPERATORS(SPELLING)};
    return spellings[op];
}

bool ast_has_word(AstSpecifiers specifiers, AstWord word)
{
    VEC_EACH (specifier, specifiers)
        if ((*specifier)->kind == AST_WORD && (*specifier)->word == word)
            return true;
    return false;
}

bool ast_is_label(const AstStmt *stmt)
{
    return stmt->kind == AST_LABEL || stmt->kind == AST_CASE || stmt->kind == AST_DEFAULT;
}

bool ast_is_attribute_statement(const AstDeclaration *declaration)
{
    return !declaration->declarators.count && declaration->specifiers.count == 1 &&
           declaration->specifiers.items[0]->kind == AST_ATTRIBUTES;
}

const AstDerivation *ast_function_derivation(const AstDeclarator *declarator)
{
    if (declarator->derivations.count && declarator->derivations.items[0]->kind == AST_FUNCTION)
        return declarator->derivations.items[0];
    return NULL;
}

Location ast_expr_start(const AstExpr *expr)
{
    for (;;) {
        switch (expr->kind) {
        case AST_POSTFIX: expr = expr->unary.operand; break;
        case AST_BINARY:
        case AST_UPDATE:
        case AST_ASSIGN:
        case AST_COMMA:
        case AST_SUBSCRIPT: expr = expr->binary.left; break;
        case AST_CONDITIONAL: expr = expr->conditional.test; break;
        case AST_DOT:
        case AST_ARROW: expr = expr->member.record; break;
        case AST_CALL: expr = expr->call.callee; break;
        default: return expr->location;
        }
    }
}
