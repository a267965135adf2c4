/* The parser's state, and what the grammar's actions call. Only the syntax folder includes this. */
#ifndef MPLC_SYNTAX_PARSER_H
#define MPLC_SYNTAX_PARSER_H

#include "syntax/token.h"

/* Undoes a declaration when its scope ends. */
typedef struct HiddenName {
    Word *word;
    bool was_typedef;
} HiddenName;

typedef struct Parser {
    Arena *arena;
    Diagnostics *diagnostics;
    AstUnit *unit;
    Map words;
    Tokens tokens;
    const Token *next;
    VEC(HiddenName) hidden;

    const Token *error_token; /* where the latest syntax error was met */
    size_t reported_count;    /* a later pass is silent about errors in this many tokens */
    /* A pass is abandoned to make one repair, and the file is parsed again. */
    const Token *needs_semicolon; /* before it */
    const Token *unknown_type;    /* a name to be taken for a type */
    int repair_count;
} Parser;

/* ---- Feeding the grammar (parse.c) ---- */

/* Takes the next token, and returns its kind in the present scope. */
int parser_take(Parser *parser, const Token **token);
int parser_classify(const Parser *parser, const Token *token);

void parser_declare(Parser *parser, AstName name, bool is_typedef);
void parser_add_declarator(Parser *parser, AstDeclaration *declaration, AstDeclarator *declarator);

/* A scope is known by the number of names declared before it opened. */
size_t parser_open_function(Parser *parser, const AstDeclaration *head);
void parser_close_scope(Parser *parser, size_t scope);
void parser_close_prototype(Parser *parser, AstDeclarations parameters);

/* ---- Syntax errors (recovery.c) ---- */

/* `is_expected` tells, by kind, which tokens could have come in place of `token`. */
void parser_report(Parser *parser, const Token *token, const bool *is_expected);
void parser_report_depth(Parser *parser);
void parser_warn_of_semicolon(Parser *parser, const Token *before);

/* To the grammar, a declaration that lacks its `;` looks like the head of a K&R definition. If
   this is one, reports it and returns false. */
bool parser_can_define(Parser *parser, const AstDeclaration *head, const Token *next);

/* Moves past the broken declaration or statement that begins at `start`. Returns false if parsing
   cannot go on. */
bool parser_recover(Parser *parser, const Token *start, bool is_top_level);

/* ---- Building the tree (build.c) ---- */

AstName build_name(const Token *token);
AstExpr *build_expr(Parser *parser, const Token *at, AstExpr fields);
AstExpr *build_text(Parser *parser, AstExprKind kind, const Token *token);
AstExpr *build_unsupported(Parser *parser, const Token *at, const char *what);
bool build_is_blank(AstStrings strings);
AstExpr *build_asm(Parser *parser, const Token *at, bool is_empty);
AstExpr *build_unary(Parser *parser, AstExprKind kind, const Token *op, AstExpr *operand);
AstExpr *build_binary(Parser *parser, AstExprKind kind, AstExpr *left, const Token *op,
                      AstExpr *right);
AstStmt *build_stmt(Parser *parser, const Token *at, AstStmt fields);
AstSpecifier *build_specifier(Parser *parser, const Token *at, AstSpecifier fields);
AstSpecifier *build_tagged(Parser *parser, const Token *keyword, AstTagged fields);
AstDerivation *build_derivation(Parser *parser, const Token *at, AstDerivation fields);
AstDeclarator *build_declarator(Parser *parser, const Token *at, const char *name);
AstDeclarator *build_derived(Parser *parser, AstDeclarator *inner, AstDerivation *derivation);
AstInitializer *build_initializer(Parser *parser, const Token *at, AstExpr *value);
AstAttributes build_attributes(Parser *parser, AstAttributes first, AstAttributes second);
AstDeclaration *build_assertion(Parser *parser, const Token *at, AstExpr *test, AstStrings message);

/* `declarator` may be NULL. */
AstDeclaration *build_declaration(Parser *parser, const Token *at, AstSpecifiers specifiers,
                                  AstDeclarator *declarator);

#endif
