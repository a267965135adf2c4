/* Cuts text into tokens: the preprocessor's output, and the files that it came from. */

%option reentrant prefix="mpl_" extra-type="Scanner *"
%option 8bit never-interactive nodefault noinput nounput noyywrap warn

%top{
#include "syntax/token.h"
}

%{
#include "support/utf8.h"
#include "syntax/parser.tab.h"

#include <ctype.h>

static void advance(Scanner *scanner, const char *text, size_t length);
static void add_token(Scanner *scanner, int kind, int value, const char *text);
static void add_name(Scanner *scanner, const char *text);
static void reject_quote(Scanner *scanner, const char *text);
static void reject_byte(Scanner *scanner, unsigned char byte);

#define YY_USER_ACTION advance(yyextra, yytext, (size_t)yyleng);
#define TOKEN(kind) add_token(yyextra, kind, 0, yytext)
#define OPERATOR(kind, op) add_token(yyextra, kind, AST_OP_##op, yytext)
%}

hex4      [0-9a-fA-F]{4}
universal \\u{hex4}|\\U{hex4}{hex4}
tail      [\x80-\xbf]
 /* All of UTF-8 but the no-break space, and the block of quotes, dashes and signs that web pages and
    word processors put into code. */
utf8      \xc2[\x80-\x9f\xa1-\xbf]|\xe2[\x81-\x87\x89-\xbf]{tail}|[\xc3-\xe1\xe3-\xf4]{tail}{1,3}
typeset   \xe2[\x80\x88]{tail}
letter    [A-Za-z_$]|{universal}|{utf8}
newline   \r\n|\n|\r
escape    \\(.|{newline})

%%

^[ \t]*"#"([^\r\n]|\\{newline})* {
    if (!yyextra->is_raw)
        scanner_directive(yyextra, strchr(yytext, '#') + 1);
}

 /* DOS editors end a file with Control-Z. */
[ \t\f\v\x1a]+ |
\xc2\xa0 |
\\?{newline} |
"//"[^\r\n]* |
"/*"([^*]|\*+[^*/])*(\*+"/")? |
"__extension__" ;

{letter}({letter}|[0-9])*                   add_name(yyextra, yytext);
\.?[0-9]([0-9A-Za-z_.]|[eEpP][-+])*         TOKEN(TOKEN_NUMBER);
[LuU]?'([^'\\\r\n]|{escape})*'              TOKEN(TOKEN_CHARACTER);
(u8|[LuU])?\"([^"\\\r\n]|{escape})*\"       TOKEN(TOKEN_STRING);
'([^'\\\r\n]|{escape})* |
\"([^"\\\r\n]|{escape})*                    reject_quote(yyextra, yytext);

"..."   TOKEN(TOKEN_ELLIPSIS);
"->"    TOKEN(TOKEN_ARROW);
"++"    OPERATOR(TOKEN_STEP, ADD);
"--"    OPERATOR(TOKEN_STEP, SUB);
"+="    OPERATOR(TOKEN_UPDATE, ADD);
"-="    OPERATOR(TOKEN_UPDATE, SUB);
"*="    OPERATOR(TOKEN_UPDATE, MUL);
"/="    OPERATOR(TOKEN_UPDATE, DIV);
"%="    OPERATOR(TOKEN_UPDATE, REM);
"&="    OPERATOR(TOKEN_UPDATE, AND);
"|="    OPERATOR(TOKEN_UPDATE, OR);
"^="    OPERATOR(TOKEN_UPDATE, XOR);
"<<="   OPERATOR(TOKEN_UPDATE, SHL);
">>="   OPERATOR(TOKEN_UPDATE, SHR);
"<<"    OPERATOR(TOKEN_SHIFT, SHL);
">>"    OPERATOR(TOKEN_SHIFT, SHR);
"=="    OPERATOR(TOKEN_EQUALITY, EQ);
"!="    OPERATOR(TOKEN_EQUALITY, NE);
"<"     OPERATOR(TOKEN_RELATION, LT);
"<="    OPERATOR(TOKEN_RELATION, LE);
">"     OPERATOR(TOKEN_RELATION, GT);
">="    OPERATOR(TOKEN_RELATION, GE);
"&&"    OPERATOR(TOKEN_AND_AND, LOGICAL_AND);
"||"    OPERATOR(TOKEN_OR_OR, LOGICAL_OR);
"+"     OPERATOR('+', ADD);
"-"     OPERATOR('-', SUB);
"*"     OPERATOR('*', MUL);
"/"     OPERATOR('/', DIV);
"%"     OPERATOR('%', REM);
"&"     OPERATOR('&', AND);
"|"     OPERATOR('|', OR);
"^"     OPERATOR('^', XOR);
"!"     OPERATOR('!', NOT);
"~"     OPERATOR('~', COMPLEMENT);
"<%"    TOKEN('{');
"%>"    TOKEN('}');
"<:"    TOKEN('[');
":>"    TOKEN(']');
[][(){}.,;:?=]    TOKEN(yytext[0]);

{typeset} TOKEN(TOKEN_STRAY);
.       reject_byte(yyextra, (unsigned char)yytext[0]);

%%

static void advance(Scanner *scanner, const char *text, size_t length)
{
    scanner->start = scanner->next;
    for (size_t i = 0; i < length; i++) {
        scanner->next.column++;
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) {
            scanner->next.line += scanner->next.line < INT32_MAX;
            scanner->next.column = 1;
        }
    }
}

static void add_word(Scanner *scanner, int kind, int value, Word *word)
{
    VEC_PUSH(scanner->arena, scanner->tokens,
             (Token){.kind = kind,
                     .value = (short)value,
                     .pack = (unsigned char)scanner->pack,
                     .visibility = (unsigned char)scanner->visibility,
                     .is_library = scanner->is_library && !scanner->start.file->is_system,
                     .word = word,
                     .location = scanner->start});
}

static void add_token(Scanner *scanner, int kind, int value, const char *text)
{
    add_word(scanner, kind, value, word_intern(scanner->arena, scanner->words, text));
}

/* gcc writes letters outside ASCII as universal character names; the linker wants UTF-8. */
static const char *decode_name(Arena *arena, const char *text)
{
    char *name = arena_alloc(arena, strlen(text) + 1);
    for (char *out = name; *text;) {
        if (*text != '\\') {
            *out++ = *text++;
            continue;
        }
        size_t digits = text[1] == 'u' ? 4 : 8;
        out += utf8_encode(out, (uint32_t)strtoul(arena_strndup(arena, text + 2, digits), NULL, 16));
        text += 2 + digits;
    }
    return name;
}

static void add_name(Scanner *scanner, const char *text)
{
    if (strchr(text, '\\'))
        text = decode_name(scanner->arena, text);
    Word *word = word_intern(scanner->arena, scanner->words, text);
    bool is_keyword = word->keyword && !(word->is_mpl && scanner->start.file->is_system);
    add_word(scanner, is_keyword ? word->keyword : TOKEN_NAME, word->value, word);
}

/* Stays in the stream, to be reported from its true column. */
static void reject_quote(Scanner *scanner, const char *text)
{
    add_token(scanner, TOKEN_UNCLOSED, 0, text[0] == '"' ? "\"" : "'");
}

static void reject_byte(Scanner *scanner, unsigned char byte)
{
    add_token(scanner, TOKEN_STRAY, 0,
              arena_printf(scanner->arena, isgraph(byte) ? "%c" : "\\x%02x", byte));
}

void scanner_run(Scanner *scanner, const char *text, size_t size)
{
    /* Flex scans in place, and wants two zeros at the end. */
    char *buffer = memcpy(arena_alloc(scanner->arena, size + 2), text, size);
    yyscan_t flex;
    yylex_init_extra(scanner, &flex);
    yy_scan_buffer(buffer, size + 2, flex);
    yylex(flex);
    yylex_destroy(flex);

    if (scanner->tokens.count)
        scanner->start = scanner->tokens.items[scanner->tokens.count - 1].location;
    else
        scanner->start = scanner->next;
    add_token(scanner, TOKEN_END, 0, "");
}
