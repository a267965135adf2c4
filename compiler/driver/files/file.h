/* Reading and writing whole files. Failures are reported here. */
#ifndef MPLC_DRIVER_FILES_FILE_H
#define MPLC_DRIVER_FILES_FILE_H

#include "support/arena.h"

#include <stdbool.h>
#include <sys/types.h>

typedef struct Bytes {
    const char *data;
    size_t size;
} Bytes;

/* The bytes are followed by a zero. */
bool file_read(Arena *arena, const char *path, Bytes *bytes);

/* Replaces `path` in one step, so that it holds either all the bytes or what it held before.
   `mode` is as for creat. "-" is the standard output. */
bool file_write(Arena *arena, const char *path, Bytes bytes, mode_t mode);

/* Whether both paths exist and lead to one file. */
bool file_is_same(const char *a, const char *b);

#endif
