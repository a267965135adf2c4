#include "support/source.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static const char *read_file(Arena *arena, const char *path, size_t *size)
{
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!file)
        return "";
    char *bytes = arena_alloc(arena, (size_t)status.st_size + 1);
    *size = fread(bytes, 1, (size_t)status.st_size, file);
    fclose(file);
    return bytes;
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

const SourceText *source_provide(Arena *arena, SourceCache *cache, const char *path,
                                 const char *bytes, size_t size)
{
    size_t mark = strncmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    SourceText *text = ARENA_NEW(arena, SourceText);
    text->bytes = bytes + mark;
    text->size = size - mark;
    index_lines(arena, text);
    map_put(arena, &cache->by_path, arena_strndup(arena, path, strlen(path)), text);
    return text;
}

const SourceText *source_load(Arena *arena, SourceCache *cache, const char *path)
{
    const SourceText *text = map_get(&cache->by_path, path);
    if (text)
        return text;
    size_t size = 0;
    const char *bytes = read_file(arena, path, &size);
    return source_provide(arena, cache, path, bytes, size);
}

bool source_is_utf16(const SourceText *text)
{
    return strncmp(text->bytes, "\xff\xfe", 2) == 0 || strncmp(text->bytes, "\xfe\xff", 2) == 0;
}

const char *source_line(const SourceText *text, int line, size_t *length)
{
    if (line < 1 || (size_t)line > text->lines.count)
        return NULL;
    const char *start = text->lines.items[line - 1];
    *length = strcspn(start, "\r\n");
    return start;
}
