#include "driver/response.h"

#include "support/vec.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef VEC(char) Text;

static const char blanks[] = " \t\n\v\f\r";

/* A backslash escapes within either kind of quotes too. */
static char *read_word(Arena *arena, const char **text)
{
    Text word = {0};
    const char *at = *text;
    for (char quote = 0; *at && (quote || !strchr(blanks, *at)); at++) {
        if (*at == quote)
            quote = 0;
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
        else
            VEC_PUSH(arena, word, *at == '\\' && at[1] ? *++at : *at);
    }
    *text = at;
    VEC_PUSH(arena, word, '\0');
    return word.items;
}

/* It may be a pipe, and so have no size. */
static const char *read_text(Arena *arena, const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    Text text = {0};
    for (int c; (c = getc(file)) != EOF;)
        VEC_PUSH(arena, text, (char)c);
    int error = ferror(file) ? errno : 0;
    VEC_PUSH(arena, text, '\0');
    fclose(file);
    errno = error;
    return error ? NULL : text.items;
}

char **response_read(Arena *arena, const char *path, char **rest)
{
    const char *text = read_text(arena, path);
    if (!text)
        return NULL;
    VEC(char *) words = {0};
    for (text += strspn(text, blanks); *text; text += strspn(text, blanks))
        VEC_PUSH(arena, words, read_word(arena, &text));
    do
        VEC_PUSH(arena, words, *rest);
    while (*rest++);
    return words.items;
}

const char *response_format(Arena *arena, const char *const *words)
{
    Text text = {0};
    for (; *words; words++) {
        VEC_PUSH(arena, text, '"');
        for (const char *c = *words; *c; c++) {
            if (strchr("\"\\", *c))
                VEC_PUSH(arena, text, '\\');
            VEC_PUSH(arena, text, *c);
        }
        VEC_PUSH(arena, text, '"');
        VEC_PUSH(arena, text, '\n');
    }
    VEC_PUSH(arena, text, '\0');
    return text.items;
}
