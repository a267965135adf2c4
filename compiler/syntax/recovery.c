/* Says what is wrong at a syntax error, and finds where parsing can go on. */
#include "syntax/parser.h"
#include "syntax/parser.tab.h"

#include <limits.h>
#include <string.h>

/* Each repair costs a pass over the file. */
enum { MAX_REPAIRS = 20 };

static size_t index_of(const Parser *parser, const Token *token)
{
    return (size_t)(token - parser->tokens.items);
}

__attribute__((format(printf, 3, 4))) static void error(Parser *parser, Location location,
                                                        const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_vreport(parser->diagnostics, SEVERITY_ERROR, location, format, arguments);
    va_end(arguments);
}

/* Just after a token, unless it came from a macro: then the macro's name is all there is to see. */
static Location after(Parser *parser, const Token *token)
{
    Location location = token->location;
    const SourceText *text =
        source_load(parser->arena, &parser->diagnostics->sources, location.file->path);
    size_t length = 0;
    const char *line = source_line(text, location.line, &length);
    size_t width = strlen(token->word->text);
    if (!line || ((size_t)location.column <= length &&
                  strncmp(line + location.column - 1, token->word->text, width) == 0))
        location.column += (int)width;
    return location;
}

static bool starts_line(const Token *token)
{
    return token->location.file != token[-1].location.file ||
           token->location.line != token[-1].location.line;
}

static void repair_semicolon(Parser *parser, const Token *before)
{
    error(parser, after(parser, before - 1), "expected ';' after '%s'", before[-1].word->text);
    /* If the `;` does not help, the error that remains is the same one. */
    parser->reported_count = index_of(parser, before) + 2;
    parser->needs_semicolon = before;
    parser->repair_count++;
}

void parser_warn_of_semicolon(Parser *parser, const Token *before)
{
    if (index_of(parser, before) < parser->reported_count)
        return;
    parser->reported_count = index_of(parser, before) + 1;
    diag_report(parser->diagnostics, SEVERITY_WARNING, after(parser, before - 1),
                "expected ';' after '%s'", before[-1].word->text);
}

bool parser_can_define(Parser *parser, const AstDeclaration *head, const Token *next)
{
    const AstDerivation *function = ast_function_derivation(head->declarators.items[0]);
    if (next->kind == '{' || (function && !function->parameters.count) ||
        parser->repair_count == MAX_REPAIRS || index_of(parser, next) < parser->reported_count)
        return true;
    repair_semicolon(parser, next);
    return false;
}

/* The bracket that `token` stands inside, or NULL. */
static const Token *enclosing_bracket(const Parser *parser, const Token *token)
{
    for (int depth = 0; token > parser->tokens.items;) {
        int kind = (--token)->kind;
        if (kind == ')' || kind == ']' || kind == '}')
            depth++;
        else if ((kind == '(' || kind == '[' || kind == '{') && depth-- == 0)
            return token;
    }
    return NULL;
}

/* Of all that could have come, what was most likely left out. */
static const char *describe_expected(const bool *is_expected)
{
    if (is_expected[TOKEN_RETURN])
        return "a statement";
    if (is_expected[TOKEN_NUMBER])
        return "an expression";
    if (is_expected[TOKEN_STATIC_ASSERT])
        return is_expected['{'] ? "';' or a function's body" : "a declaration";
    if (is_expected[TOKEN_NAME] && !(is_expected[')'] && is_expected[TOKEN_TYPE_WORD]))
        return "a name";

    static const struct {
        int kind;
        const char *text;
    } choices[] = {
        {')', "')'"},
        {']', "']'"},
        {';', "';'"},
        {'}', "'}'"},
        {':', "':'"},
        {',', "','"},
        {TOKEN_TYPE_WORD, "a type"},
        {'(', "'('"},
        {'=', "'='"},
        {'.', "'.'"},
        {'[', "'['"},
        {TOKEN_WHILE, "'while'"},
        {TOKEN_STRING, "a string"},
    };
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++)
        if (is_expected[choices[i].kind])
            return choices[i].text;
    return "'{'";
}

static void report_expected(Parser *parser, const Token *token, const bool *is_expected)
{
    const char *expected =
        token->kind == TOKEN_END && is_expected['}'] ? "'}'" : describe_expected(is_expected);
    if (token->kind == TOKEN_END)
        error(parser, after(parser, token - 1), "expected %s at the end of the file", expected);
    else
        error(parser, token->location, "expected %s before '%.40s'", expected, token->word->text);

    if (expected[0] != '\'' || !strchr(")]}", expected[1]) || parser->diagnostics->last_was_hidden)
        return;
    const Token *bracket = enclosing_bracket(parser, token);
    if (bracket)
        diag_report(parser->diagnostics, SEVERITY_NOTE, bracket->location, "to match this '%s'",
                    bracket->word->text);
}

/* Old programs and C libraries use `all`, `proc` and `router` as names. */
static bool report_mpl_word(Parser *parser, const Token *token, const Token *previous,
                            const bool *is_expected)
{
    const Token *word = NULL;
    if (token->word->is_mpl && is_expected[TOKEN_NAME])
        word = token;
    else if (previous->word->is_mpl && previous->kind != TOKEN_NAME && !is_expected[')'])
        word = previous;
    if (!word)
        return false;
    const char *text = word->word->text;
    if (word == previous && word->kind == TOKEN_NETWORK)
        error(parser, word->location,
              "'%s' is a keyword in MPL, and is written '%s[...].expression'", text, text);
    else
        error(parser, word->location, "'%s' is a keyword in MPL and cannot be used as a name",
              text);
    return true;
}

/* `retrun 0;` and `whlie (x) {`. */
static bool report_misspelled_keyword(Parser *parser, const Token *token, const Token *previous)
{
    const Token *name = previous;
    if (previous->kind == ')' && token->kind == '{') {
        name = enclosing_bracket(parser, previous);
        if (!name || name == parser->tokens.items)
            return false;
        name--;
    }
    if (name->kind != TOKEN_NAME || name == parser->tokens.items || name[-1].kind > CHAR_MAX ||
        !strchr(";{}):", name[-1].kind) || (name == previous && starts_line(token)))
        return false;
    Speller speller = {.typo = name->word->text};
    keywords_offer_statements(&speller);
    if (speller.best)
        error(parser, name->location, "'%s' is not a keyword%s", speller.typo,
              speller_hint(parser->arena, &speller));
    return speller.best;
}

/* `Tree *root`, where only a declaration can stand. The checker will say that the type is unknown.
 */
static bool repair_unknown_type(Parser *parser, const Token *token, const bool *is_expected)
{
    const Token *name = token->kind == '*' && token > parser->tokens.items ? token - 1 : token;
    if (name->kind != TOKEN_NAME || name->word->is_typedef || parser->repair_count == MAX_REPAIRS ||
        (name == token && !(is_expected[TOKEN_TYPE_WORD] && token[1].kind == '*')))
        return false;
    parser->unknown_type = name;
    parser->repair_count++;
    return true;
}

/* It is either meant to be nested, or the function before it has not been closed. */
static void report_inner_function(Parser *parser, const Token *body)
{
    const Token *first = enclosing_bracket(parser, body - 1);
    while (first && first > parser->tokens.items && !starts_line(first))
        first--;
    int unclosed = 0;
    VEC_EACH (token, parser->tokens)
        unclosed += (token->kind == '{') - (token->kind == '}');
    error(parser, body->location, "a function cannot be defined here%s",
          unclosed > 0 && first && first->location.column == 1
              ? "; is a '}' missing above?"
              : ": nested functions are not supported; move it to file scope");
}

/* After a `)`: a brace, or as in `int f(a) int a;`, since only a definition lists bare names. */
static bool begins_function_body(const Parser *parser, const Token *token)
{
    if (token->kind == '{')
        return true;
    const Token *open = enclosing_bracket(parser, token - 1), *name = open;
    while (name && name[1].kind == TOKEN_NAME && !name[1].word->is_typedef)
        name += 2;
    return token->kind == TOKEN_TYPE_WORD && name != open && name == token - 1;
}

static bool report_known_mistake(Parser *parser, const Token *token, const bool *is_expected)
{
    const Token *previous = token - 1;
    if (report_mpl_word(parser, token, previous, is_expected) ||
        report_misspelled_keyword(parser, token, previous))
        return true;

    if (previous->kind == ')' && is_expected['='] && !is_expected['+'] &&
        begins_function_body(parser, token))
        report_inner_function(parser, token);
    else if (token->kind == TOKEN_ELSE && is_expected[TOKEN_RETURN] && is_expected['}'])
        error(parser, token->location, "'else' without an 'if'");
    else if (is_expected[';'] &&
             (token->kind == '}' || token->kind == TOKEN_END || starts_line(token)) &&
             previous->kind != ';' && previous->kind != '{' && !is_expected[TOKEN_STATIC_ASSERT] &&
             parser->repair_count < MAX_REPAIRS)
        repair_semicolon(parser, token);
    else
        return false;
    return true;
}

static const char *cause_of_stray(const char *text)
{
    if (text[0] & 0x80)
        return "; C has only the plain quotes, hyphen and space of ASCII";
    bool is_high_byte = strncmp(text, "\\x", 2) == 0 && text[2] >= '8';
    return is_high_byte ? "; outside comments and strings, text must be UTF-8" : "";
}

void parser_report(Parser *parser, const Token *token, const bool *is_expected)
{
    parser->error_token = token;
    size_t index = index_of(parser, token);
    if (index < parser->reported_count || repair_unknown_type(parser, token, is_expected))
        return;
    parser->reported_count = index + 1;

    if (token->kind == TOKEN_STRAY)
        error(parser, token->location, "stray '%s' in the program%s", token->word->text,
              cause_of_stray(token->word->text));
    else if (token->kind == TOKEN_UNCLOSED)
        error(parser, token->location, "missing the closing %s", token->word->text);
    else if (index == 0 || !report_known_mistake(parser, token, is_expected))
        report_expected(parser, token, is_expected);
}

void parser_report_depth(Parser *parser)
{
    error(parser, parser->next->location, "nested more than %d levels deep", AST_MAX_DEPTH);
}

static bool opens_statements(const Token *brace, const Token *start)
{
    int before = brace == start ? ';' : brace[-1].kind;
    return before == ')' || before == ';' || before == ':' || before == TOKEN_ELSE ||
           before == TOKEN_DO || before == TOKEN_ALL;
}

/* The token after the `;` or `}` that ends a broken declaration or statement. */
static const Token *find_end(const Token *start, const Token *error, bool is_top_level)
{
    int braces = 0;
    int header_parentheses = -1; /* within `for (...)`, where `;` ends nothing */
    bool is_block = false;
    const Token *token = start;
    for (; token->kind != TOKEN_END; token++) {
        int kind = token->kind;
        if (kind == '}' && braces == 0)
            return token + is_top_level;
        if (kind == '{' && braces++ == 0)
            is_block = opens_statements(token, start);
        braces -= kind == '}';

        if (kind == TOKEN_FOR)
            header_parentheses = 0;
        else if (kind == '(' && header_parentheses >= 0)
            header_parentheses++;
        else if (kind == ')' && header_parentheses > 1)
            header_parentheses--;
        else if (kind == '{' || (kind == ')' && header_parentheses == 1))
            header_parentheses = -1;

        /* An unclosed literal has swallowed the rest of its line. */
        bool ends = (kind == ';' && header_parentheses <= 0) || (kind == '}' && is_block) ||
                    kind == TOKEN_UNCLOSED;
        if (ends && braces == 0 && token >= error && token[1].kind != TOKEN_ELSE)
            return token + 1;
    }
    return token;
}

bool parser_recover(Parser *parser, const Token *start, bool is_top_level)
{
    if (parser->needs_semicolon || parser->unknown_type)
        return false;
    const Token *end = find_end(start, parser->error_token, is_top_level);
    parser->next = end > parser->error_token ? end : parser->error_token;
    for (const Token *token = start; token < end; token++)
        if (token->kind == TOKEN_NAME)
            map_put(parser->arena, &parser->unit->damaged_names, token->word->text, token->word);
    return parser->next->kind != TOKEN_END && parser->diagnostics->error_count <= DIAG_MAX_ERRORS;
}
