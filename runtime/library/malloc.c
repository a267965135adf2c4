/* p_malloc and its kin: one allocation on every PE, at one offset. */
#include "check/allocations.h"
#include "library/call.h"

#include <errno.h>

static int64_t allocate(uint64_t bytes)
{
    int64_t offset = mpl_watched_allocate(bytes);
    if (!offset)
        errno = ENOMEM;
    return offset;
}

MPL_ROUTINE int64_t p_malloc(uint64_t bytes)
{
    return allocate(bytes);
}

MPL_ROUTINE int64_t p_calloc(uint64_t count, uint64_t size)
{
    uint64_t bytes;
    return allocate(__builtin_mul_overflow(count, size, &bytes) ? UINT64_MAX : bytes);
}

MPL_ROUTINE void p_free(int64_t offset)
{
    mpl_watched_free(offset);
}

/* An allocation is rounded up, and what lies past its bytes must read as zero if it grows again. */
static void clear_tail(int64_t offset, int64_t bytes, int64_t size)
{
    int64_t whole_words = mpl_round_up(bytes, 4);

    MPL_ON_PES(put, (MplStrip){0, mpl_machine()->nproc, offset + bytes, whole_words - bytes},
               "\0\0", 0);
    MPL_ON_PES(zero, offset + whole_words, size - whole_words);
}

MPL_ROUTINE int64_t p_realloc(int64_t offset, uint64_t bytes)
{
    if (!offset)
        return allocate(bytes);
    int64_t size = mpl_watched_bytes(offset);
    if (size < 0)
        mpl_fail(mpl_call_site(), "p_realloc was given a pointer that p_malloc did not return, or "
                                  "that has been freed");

    /* An allocation that shrinks by half moves too, if it can, so that the rest is free again.
       Under
       --check every allocation moves, so that old pointers to it are caught. */
    bool fits = bytes <= (uint64_t)size && !mpl_checker()->shadow;
    int64_t moved = fits && 2 * bytes > (uint64_t)size ? 0 : allocate(bytes);
    if (moved) {
        MPL_ON_PES(copy, (MplStrip){0, mpl_machine()->nproc, moved, mpl_min(bytes, size)}, 0,
                   offset);
        mpl_watched_free(offset);
        return moved;
    }
    if (!fits)
        return 0;
    clear_tail(offset, bytes, size);
    return offset;
}
