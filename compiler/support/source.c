#include "support/source.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static void read_file(Arena *arena, const char *path, SourceText *text)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    FILE *file = fopen(path, "rb");
    if (!file)
        return;
    char *bytes = arena_alloc(arena, (size_t)status.st_size + 1);
    size_t size = fread(bytes, 1, (size_t)status.st_size, file);
    fclose(file);

    size_t mark = strncmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    text->bytes = bytes + mark;
    text->size = size - mark;
}

/* Like the preprocessor, takes LF, CRLF and a lone CR for line endings. */
static void index_lines(Arena *arena, SourceText *text)
{
    const char *end = text->bytes + text->size;
    for (const char *at = text->bytes; at < end;) {
        VEC_PUSH(arena, text->lines, at);
        while (at < end && *at != '\n' && *at != '\r')
            at++;
        at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
    }
}

const SourceText *source_load(Arena *arena, SourceCache *cache, const char *path)
{
    SourceText *text = map_get(&cache->by_path, path);
    if (text)
        return text;
    text = ARENA_NEW(arena, SourceText);
    text->bytes = "";
    read_file(arena, path, text);
    index_lines(arena, text);
    map_put(arena, &cache->by_path, arena_strndup(arena, path, strlen(path)), text);
    return text;
}

const char *source_line(const SourceText *text, int line, size_t *length)
{
    if (line < 1 || (size_t)line > text->lines.count)
        return NULL;
    const char *start = text->lines.items[line - 1];
    *length = strcspn(start, "\r\n");
    return start;
}
