/* Parts of file names. */
#ifndef MPLC_DRIVER_FILES_PATH_H
#define MPLC_DRIVER_FILES_PATH_H

#include "support/arena.h"

#include <stdbool.h>

/* "-" stands for the standard input or output. */
bool path_is_stream(const char *path);

/* What follows the last slash. */
const char *path_name(const char *path);

/* The name's last dot and what follows it, or "". */
const char *path_suffix(const char *path);

const char *path_with_suffix(Arena *arena, const char *path, const char *suffix);

/* Another file in the folder that holds `path`. */
char *path_beside(Arena *arena, const char *path, const char *name);

#endif
