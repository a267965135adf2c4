/* Moves bytes in and out of the word layout, for a run of consecutive PEs at a time. */
#ifndef MPL_BACKENDS_THREADS_WORDS_H
#define MPL_BACKENDS_THREADS_WORDS_H

#include "array/arena.h"

static inline char *mpl_byte(int64_t pe, int64_t offset)
{
    return (char *)mpl_plane(offset & -4) + 4 * pe + (offset & 3);
}

/* `bytes` at `offset` on each of `count` PEs from `pe` on. */
typedef struct MplPatch {
    int64_t pe, count, offset, bytes;
} MplPatch;

/* Each PE's bytes lie `pitch` after the last one's in the buffer: at 0, all get the same. */
void mpl_words_store(MplPatch to, const void *buffer, int64_t pitch);
void mpl_words_load(MplPatch from, void *buffer, int64_t pitch);

/* Fills a patch from one of the same size. They may overlap if they are on the same PEs. */
void mpl_words_copy(MplPatch to, int64_t from_pe, int64_t from_offset);

#endif
