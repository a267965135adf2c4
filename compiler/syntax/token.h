/* Tokens, and the scanner that cuts a text into them. */
#ifndef MPLC_SYNTAX_TOKEN_H
#define MPLC_SYNTAX_TOKEN_H

#include "syntax/ast.h"
#include "syntax/keywords.h"
#include "syntax/parse.h"

typedef struct Token {
    int kind;    /* from parser.y, or a character */
    short value; /* an AstWord or AstOperator, by kind */
    unsigned char pack, visibility;
    bool is_library;
    Word *word;
    Location location;
} Token;

typedef VEC(Token) Tokens;

/* What `#pragma pack(push)` saves. */
typedef struct SavedPack {
    const char *name; /* or "" */
    int pack;
} SavedPack;

/* What scanning knows besides flex's own state. */
typedef struct Scanner {
    Arena *arena;
    Diagnostics *diagnostics;
    Map *words;
    const char *include_dir;
    bool is_raw; /* reading a file as written, where directives and mistakes are passed over */

    Tokens tokens;
    AstNames weak_names;
    Location start; /* of the text just matched */
    Location next;
    bool is_library;
    int pack;
    VEC(SavedPack) pushed_packs;
    Visibility visibility;
    VEC(Visibility) pushed_visibilities;
} Scanner;

/* Fills scanner->tokens, ending with one of kind 0. (lexer.l) */
void scanner_run(Scanner *scanner, const char *text, size_t size);

/* Obeys a line marker or a #pragma; `text` follows the `#`. (directive.c) */
void scanner_directive(Scanner *scanner, const char *text);

/* Moves each token to its place in the file as written, which the preprocessor forgets.
   (columns.c) */
void scanner_restore_columns(Scanner *scanner);

#endif
