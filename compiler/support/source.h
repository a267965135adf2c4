/* The text of source files as their authors wrote it, read on demand. */
#ifndef MPLC_SUPPORT_SOURCE_H
#define MPLC_SUPPORT_SOURCE_H

#include "support/map.h"
#include "support/vec.h"

#include <stdbool.h>

typedef struct SourceText {
    const char *bytes; /* without a byte order mark, and followed by a zero */
    size_t size;
    VEC(const char *) lines;
} SourceText;

/* A zeroed one is empty. */
typedef struct SourceCache {
    Map by_path;
} SourceCache;

/* A path that is not a readable, regular file (#line can name anything) gives an empty text. */
const SourceText *source_load(Arena *arena, SourceCache *cache, const char *path);

/* Stands in for a file. A zero must follow the bytes, which are not copied. */
const SourceText *source_provide(Arena *arena, SourceCache *cache, const char *path,
                                 const char *bytes, size_t size);

/* Whether the text begins with the mark that Windows writes on "Unicode" files. */
bool source_is_utf16(const SourceText *text);

/* Returns NULL if there is no such line. The length leaves out the line's ending. */
const char *source_line(const SourceText *text, int line, size_t *length);

#endif
