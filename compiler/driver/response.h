/* Response files, which hold words of a command line, quoted as gcc has it. */
#ifndef MPLC_DRIVER_RESPONSE_H
#define MPLC_DRIVER_RESPONSE_H

#include "support/arena.h"

/* The words in the file, followed by `rest`; both end in NULL. Returns NULL, with errno set, if the
   file cannot be read. */
char **response_read(Arena *arena, const char *path, char **rest);

/* The text of a file that holds these words, which end in NULL. */
const char *response_format(Arena *arena, const char *const *words);

#endif
