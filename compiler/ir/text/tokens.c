#include "ir/text/tokens.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define PUNCTUATION "(){}[],:="

static size_t token_length(const char *text)
{
    if (strchr(PUNCTUATION, *text))
        return 1;
    const char *end = text;
    for (bool is_quoted = false; *end && *end != '\n'; is_quoted ^= *end++ == '"')
        if (!is_quoted && strchr(PUNCTUATION "# \t\r", *end))
            break;
    return (size_t)(end - text);
}

void tokens_scan(IrTokens *tokens, const SourceFile *file, const char *text, size_t size)
{
    VEC(IrToken) all = {0};
    Location location = {file, 1, 1};
    for (const char *at = text, *line = text; at <= text + size;) {
        at += strspn(at, " \t\r");
        location.column = (int)(at - line) + 1;
        if (*at == '#') {
            at += strcspn(at, "\n");
        } else if (*at && *at != '\n') {
            size_t length = token_length(at);
            VEC_PUSH(tokens->arena, all,
                     (IrToken){arena_strndup(tokens->arena, at, length), location});
            at += length;
        } else {
            if (!*at && at < text + size)
                tokens_fail(tokens, &(IrToken){"", location}, "the text holds a zero byte");
            if (all.count && !token_is(&all.items[all.count - 1], "\n"))
                VEC_PUSH(tokens->arena, all, (IrToken){"\n", location});
            location.line += *at == '\n';
            line = ++at;
        }
    }
    VEC_PUSH(tokens->arena, all, (IrToken){"", location});
    tokens->next = all.items;
}

void tokens_fail(IrTokens *tokens, const IrToken *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_vreport(tokens->diagnostics, SEVERITY_ERROR, at->location, format, arguments);
    va_end(arguments);
    longjmp(tokens->on_error, 1);
}

void tokens_want(IrTokens *tokens, const char *what)
{
    const IrToken *next = tokens->next;
    if (!*next->text || token_is(next, "\n"))
        tokens_fail(tokens, next, "expected %s before the end of the %s", what,
                    *next->text ? "line" : "file");
    tokens_fail(tokens, next, "expected %s, not '%s'", what, next->text);
}

bool token_is(const IrToken *token, const char *text)
{
    return strcmp(token->text, text) == 0;
}

const IrToken *token_next_line(const IrToken *token)
{
    while (*token->text && !token_is(token, "\n"))
        token++;
    return *token->text ? token + 1 : token;
}

bool tokens_accept(IrTokens *tokens, const char *words)
{
    const IrToken *token = tokens->next;
    for (; *words; token++) {
        size_t length = strcspn(words, " ");
        if (strncmp(token->text, words, length) != 0 || token->text[length])
            return false;
        words += length + (words[length] == ' ');
    }
    tokens->next = token;
    return true;
}

void tokens_expect(IrTokens *tokens, const char *words)
{
    if (!tokens_accept(tokens, words))
        tokens_want(tokens, *words == '\n' ? "the end of the line"
                                           : arena_printf(tokens->arena, "'%s'", words));
}

bool tokens_at_integer(const IrTokens *tokens)
{
    const char *text = tokens->next->text;
    return isdigit((unsigned char)text[*text == '-']);
}

int64_t tokens_integer(IrTokens *tokens, int64_t least, int64_t most)
{
    char *end = NULL;
    errno = 0;
    int64_t integer = strtoll(tokens->next->text, &end, 10);
    if (!tokens_at_integer(tokens) || *end)
        tokens_want(tokens, "an integer");
    if (errno || integer < least || integer > most)
        tokens_want(tokens, arena_printf(tokens->arena, "an integer from %" PRId64 " to %" PRId64,
                                         least, most));
    tokens->next++;
    return integer;
}

const char *tokens_string(IrTokens *tokens, const IrToken *token, const char **text, size_t *size)
{
    const char *at = *text + 1;
    char *bytes = ARENA_ARRAY(tokens->arena, char, strlen(at) + 1);
    for (*size = 0; *at != '"'; ++*size) {
        if (!*at)
            tokens_fail(tokens, token, "the string has no end");
        if (*at != '\\') {
            bytes[*size] = *at++;
            continue;
        }
        if (!isxdigit((unsigned char)at[1]) || !isxdigit((unsigned char)at[2]))
            tokens_fail(tokens, token, "a backslash needs two hexadecimal digits");
        bytes[*size] = (char)strtol((char[]){at[1], at[2], 0}, NULL, 16);
        at += 3;
    }
    *text = at + 1;
    return bytes;
}
