/* What mplc must not leave behind, however it ends: its temporary files and one child process. */
#ifndef MPLC_DRIVER_FILES_SCRATCH_H
#define MPLC_DRIVER_FILES_SCRATCH_H

#include "support/arena.h"

#include <stdbool.h>

/* Makes the folder, and has it removed on exit, on a fatal signal and on a crash of the calling
   thread. Reports a failure. */
bool scratch_open(void);
void scratch_close(void);

/* A new path in the folder, whose name is based on `source`'s so that the linker's messages help.
 */
const char *scratch_path(Arena *arena, const char *source, const char *suffix);

/* The same as `path` but for its suffix. Until the next call, the file is removed with the folder.
 */
const char *scratch_path_beside(Arena *arena, const char *path);

/* Runs a command, with its temporary files in the folder too, and waits for it. Returns 0 and sets
   `status` as waitpid does, or returns an errno value. */
int scratch_run(const char *const *argv, int *status);

/* Whether the folder's disk has no room left to speak of. Reports it if so. */
bool scratch_report_if_full(void);

#endif
