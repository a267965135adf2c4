/* Constructors for the syntax tree. */
#include "syntax/parser.h"
#include "syntax/parser.tab.h"

#include <string.h>

#define COPY(parser, fields) \
    memcpy(arena_alloc((parser)->arena, sizeof(fields)), &(fields), sizeof(fields))

AstName build_name(const Token *token)
{
    return (AstName){token->word->text, token->location};
}

AstExpr *build_expr(Parser *parser, const Token *at, AstExpr fields)
{
    fields.location = at->location;
    return COPY(parser, fields);
}

AstExpr *build_text(Parser *parser, AstExprKind kind, const Token *token)
{
    return build_expr(parser, token, (AstExpr){kind, .text = token->word->text});
}

AstExpr *build_unsupported(Parser *parser, const Token *at, const char *what)
{
    return build_expr(parser, at, (AstExpr){AST_UNSUPPORTED, .text = what});
}

bool build_is_blank(AstStrings strings)
{
    VEC_EACH (string, strings)
        for (const char *at = *string; *at; at++)
            if (*at == '\\' && (at[1] == 'n' || at[1] == 't'))
                at++;
            else if (!strchr("\" \t", *at))
                return false;
    return true;
}

AstExpr *build_asm(Parser *parser, const Token *at, bool is_empty)
{
    if (!is_empty)
        return build_unsupported(parser, at, "inline assembly");
    AstExpr *barrier = build_expr(parser, at, (AstExpr){AST_NAME, .text = "__builtin_mpl_barrier"});
    return build_expr(parser, at, (AstExpr){AST_CALL, .call.callee = barrier});
}

AstExpr *build_unary(Parser *parser, AstExprKind kind, const Token *op, AstExpr *operand)
{
    AstOperator which = op->kind == '-' ? AST_OP_NEGATE : (AstOperator)op->value;
    return build_expr(parser, op, (AstExpr){kind, .unary = {which, operand}});
}

AstExpr *build_binary(Parser *parser, AstExprKind kind, AstExpr *left, const Token *op,
                      AstExpr *right)
{
    return build_expr(parser, op, (AstExpr){kind, .binary = {(AstOperator)op->value, left, right}});
}

AstStmt *build_stmt(Parser *parser, const Token *at, AstStmt fields)
{
    fields.location = at->location;
    return COPY(parser, fields);
}

AstSpecifier *build_specifier(Parser *parser, const Token *at, AstSpecifier fields)
{
    fields.location = at->location;
    return COPY(parser, fields);
}

AstSpecifier *build_tagged(Parser *parser, const Token *keyword, AstTagged fields)
{
    AstSpecifierKind kind = keyword->kind == TOKEN_STRUCT  ? AST_STRUCT
                            : keyword->kind == TOKEN_UNION ? AST_UNION
                                                           : AST_ENUM;
    if (!fields.tag.text)
        fields.tag.location = keyword->location;
    return build_specifier(parser, keyword, (AstSpecifier){kind, .tagged = COPY(parser, fields)});
}

AstDerivation *build_derivation(Parser *parser, const Token *at, AstDerivation fields)
{
    fields.location = at->location;
    return COPY(parser, fields);
}

AstDeclarator *build_declarator(Parser *parser, const Token *at, const char *name)
{
    AstDeclarator *declarator = ARENA_NEW(parser->arena, AstDeclarator);
    declarator->name = (AstName){name, at->location};
    return declarator;
}

AstDeclarator *build_derived(Parser *parser, AstDeclarator *inner, AstDerivation *derivation)
{
    VEC_PUSH(parser->arena, inner->derivations, derivation);
    return inner;
}

AstInitializer *build_initializer(Parser *parser, const Token *at, AstExpr *value)
{
    AstInitializer fields = {.location = at->location, .value = value};
    return COPY(parser, fields);
}

AstAttributes build_attributes(Parser *parser, AstAttributes first, AstAttributes second)
{
    VEC_EACH (attribute, second)
        VEC_PUSH(parser->arena, first, *attribute);
    return first;
}

AstDeclaration *build_declaration(Parser *parser, const Token *at, AstSpecifiers specifiers,
                                  AstDeclarator *declarator)
{
    AstDeclaration fields = {.location = at->location,
                             .is_library = at->is_library,
                             .visibility = (Visibility)at->visibility,
                             .specifiers = specifiers};
    if (declarator)
        VEC_PUSH(parser->arena, fields.declarators, declarator);
    return COPY(parser, fields);
}

AstDeclaration *build_assertion(Parser *parser, const Token *at, AstExpr *test, AstStrings message)
{
    AstDeclaration fields = {AST_STATIC_ASSERT, at->location, .assertion = {test, message}};
    return COPY(parser, fields);
}
