/* Runs the scanner and the grammar, and tells the grammar which names are types. */
#include "syntax/parser.h"
#include "syntax/parser.tab.h"

#include <string.h>

static bool starts_specifier(int kind)
{
    return kind == TOKEN_MODIFIER || kind == TOKEN_TYPE_WORD || kind == TOKEN_STRUCT ||
           kind == TOKEN_UNION || kind == TOKEN_ENUM;
}

/* A name that begins a declaration and has a name, a type or `*name =` after it must be meant as a
   type. Taking it for one lets the checker say that it is unknown, and what was probably meant. */
static bool is_meant_as_type(const Parser *parser, const Token *token)
{
    const Token *next = token + 1;
    while (next->kind == '*')
        next++;
    bool declares = next == token + 1 ? next->kind == TOKEN_NAME || starts_specifier(next->kind)
                                      : next->kind == TOKEN_NAME && next[1].kind == '=';
    if (!declares || next->location.line != token->location.line)
        return false;
    int before = token == parser->tokens.items ? ';' : token[-1].kind;
    return before == TOKEN_MODIFIER || before == ';' || before == '{' || before == '}' ||
           before == '(' || before == ',';
}

int parser_classify(const Parser *parser, const Token *token)
{
    if (token->kind == TOKEN_NAME && (token->word->is_typedef || is_meant_as_type(parser, token)))
        return TOKEN_TYPEDEF_NAME;
    /* C11 6.7.2.4p4. */
    if (token->kind == TOKEN_MODIFIER && token->value == WORD_ATOMIC && token[1].kind == '(')
        return TOKEN_ATOMIC;
    return token->kind;
}

static const Token *after_attributes(const Token *token)
{
    while (token->kind == TOKEN_ATTRIBUTE && token[1].kind == '(') {
        int depth = 0;
        do {
            token++;
            depth += (token->kind == '(') - (token->kind == ')');
        } while (depth > 0 && token->kind != TOKEN_END);
        token += token->kind != TOKEN_END;
    }
    return token;
}

int parser_take(Parser *parser, const Token **token)
{
    *token = parser->next;
    parser->next += (*token)->kind != TOKEN_END;
    return parser_classify(parser, *token);
}

/* In `void (ATTRIBUTE *f)(void)`, no bounded look-ahead tells a nested declarator from a list of
   parameters. Attributes there name calling conventions of other systems, so they are dropped. */
static void drop_declarator_attributes(Tokens *tokens)
{
    Token *out = tokens->items;
    for (const Token *in = out; in < tokens->items + tokens->count;) {
        *out++ = *in++;
        if (out[-1].kind == '(' && in->kind == TOKEN_ATTRIBUTE) {
            const Token *after = after_attributes(in);
            if (after->kind == '*' ||
                (after->kind == TOKEN_NAME && after[1].kind == ')' && after[2].kind == '('))
                in = after;
        }
    }
    tokens->count = (size_t)(out - tokens->items);
}

static bool is_own_restrict(const Token *token)
{
    return token->kind == TOKEN_MODIFIER && strcmp(token->word->text, "restrict") == 0 &&
           !token->location.file->is_system;
}

/* Programs older than C99, multigrid ones above all, have functions called `restrict`. */
static void free_restrict(Tokens tokens)
{
    bool is_name = false;
    VEC_EACH (token, tokens)
        is_name |= is_own_restrict(token) && token[1].kind == '(' && token[2].kind != '*';
    VEC_EACH (token, tokens)
        if (is_name && is_own_restrict(token))
            token->kind = TOKEN_NAME;
}

void parser_declare(Parser *parser, AstName name, bool is_typedef)
{
    if (!name.text)
        return;
    Word *word = word_intern(parser->arena, &parser->words, name.text);
    VEC_PUSH(parser->arena, parser->hidden, (HiddenName){word, word->is_typedef});
    word->is_typedef = is_typedef;
}

void parser_add_declarator(Parser *parser, AstDeclaration *declaration, AstDeclarator *declarator)
{
    VEC_PUSH(parser->arena, declaration->declarators, declarator);
    parser_declare(parser, declarator->name, ast_has_word(declaration->specifiers, WORD_TYPEDEF));
}

size_t parser_open_function(Parser *parser, const AstDeclaration *head)
{
    const AstDeclarator *declarator = head->declarators.items[0];
    parser_declare(parser, declarator->name, false);
    size_t scope = parser->hidden.count;
    const AstDerivation *function = ast_function_derivation(declarator);
    if (function)
        VEC_EACH (parameter, function->parameters)
            parser_declare(parser, (*parameter)->declarators.items[0]->name, false);
    return scope;
}

void parser_close_scope(Parser *parser, size_t scope)
{
    while (parser->hidden.count > scope) {
        HiddenName name = parser->hidden.items[--parser->hidden.count];
        name.word->is_typedef = name.was_typedef;
    }
}

/* The grammar cannot mark where a prototype's scope opens: at that parenthesis it does not yet know
   that a prototype follows. The scope began with the first named parameter. */
void parser_close_prototype(Parser *parser, AstDeclarations parameters)
{
    size_t scope = parser->hidden.count;
    for (size_t i = parameters.count; i-- > 0;) {
        const char *name = parameters.items[i]->declarators.items[0]->name.text;
        for (bool is_found = !name; !is_found && scope > 0; scope--)
            is_found = parser->hidden.items[scope - 1].word->text == name;
    }
    parser_close_scope(parser, scope);
}

static void declare_predefined_types(Parser *parser)
{
#define PREDEFINED_NAME(name, kind, size) name,
    static const char *const names[] = {AST_PREDEFINED_TYPES(PREDEFINED_NAME) AST_VA_LIST_NAME};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        word_intern(parser->arena, &parser->words, names[i])->is_typedef = true;
}

static void scan(Parser *parser, const ParseInput *input)
{
    SourceFile *file = ARENA_NEW(parser->arena, SourceFile);
    file->path = input->path;
    Scanner scanner = {.arena = parser->arena,
                       .diagnostics = parser->diagnostics,
                       .words = &parser->words,
                       .include_dir = input->include_dir,
                       .next = {file, 1, 1}};
    scanner_run(&scanner, input->text, input->size);
    scanner_restore_columns(&scanner);
    drop_declarator_attributes(&scanner.tokens);
    free_restrict(scanner.tokens);
    parser->tokens = scanner.tokens;
    parser->unit->weak_names = scanner.weak_names;
}

static void insert_semicolon(Parser *parser)
{
    size_t index = (size_t)(parser->needs_semicolon - parser->tokens.items);
    VEC_PUSH(parser->arena, parser->tokens, (Token){0});
    Token *at = parser->tokens.items + index;
    memmove(at + 1, at, (parser->tokens.count - 1 - index) * sizeof *at);
    at->kind = ';';
    at->word = word_intern(parser->arena, &parser->words, ";");
}

AstUnit *parse_unit(Arena *arena, Diagnostics *diagnostics, const ParseInput *input)
{
    AstUnit *unit = ARENA_NEW(arena, AstUnit);
    unit->path = input->path;
    unit->is_c89 = input->is_c89;
    unit->visibility = input->visibility;
    Parser parser = {.arena = arena, .diagnostics = diagnostics, .unit = unit};
    words_add_keywords(arena, &parser.words, input->is_c89);
    declare_predefined_types(&parser);
    scan(&parser, input);

    /* A repair and another pass lose nothing around the mistake, as skipping would. */
    for (;;) {
        parser.next = parser.tokens.items;
        grammar_parse(&parser);
        if (parser.needs_semicolon)
            insert_semicolon(&parser);
        else if (parser.unknown_type)
            parser.tokens.items[parser.unknown_type - parser.tokens.items].kind =
                TOKEN_TYPEDEF_NAME;
        else
            return unit;
        parser.needs_semicolon = parser.unknown_type = NULL;
        parser_close_scope(&parser, 0);
        unit->declarations.count = 0;
    }
}
