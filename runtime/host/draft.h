/* Writes a whole file, so that a failure, a signal or a kill leaves the old one and nothing else.
   The draft has no name until it is complete. A pipe or a device gets the bytes as they come. */
#ifndef MPL_HOST_DRAFT_H
#define MPL_HOST_DRAFT_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/stat.h>

typedef struct MplDraft {
    FILE *stream; /* for the caller to write to */

    int old; /* the file that is there, or -1 */
    struct stat status;
    bool is_direct;      /* `stream` is the pipe or device itself */
    bool must_overwrite; /* a new file could not stand in for the old one */
    char target[PATH_MAX], folder[PATH_MAX];
} MplDraft;

/* These return 0 or an errno value. An open draft must be committed or discarded. */
int mpl_draft_open(MplDraft *draft, const char *path);
int mpl_draft_commit(MplDraft *draft);
void mpl_draft_discard(MplDraft *draft);

#endif
