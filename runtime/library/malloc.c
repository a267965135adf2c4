/* p_malloc and its kin: one block on every PE, at one offset. */
#include "check/allocations.h"
#include "library/call.h"

#include <errno.h>

static int64_t allocate(uint64_t bytes)
{
    int64_t block = mpl_watched_allocate(bytes);
    if (!block)
        errno = ENOMEM;
    return block;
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

MPL_ROUTINE void p_free(int64_t block)
{
    mpl_watched_free(block);
}

/* A block is rounded up, and what lies past its bytes must read as zero if it grows again. */
static void clear_tail(int64_t block, int64_t bytes, int64_t size)
{
    int64_t whole_words = mpl_round_up(bytes, 4);

    mpl_words_store((MplPatch){0, mpl_machine.nproc, block + bytes, whole_words - bytes}, "\0\0",
                    0);
    mpl_arena_zero(block + whole_words, size - whole_words);
}

MPL_ROUTINE int64_t p_realloc(int64_t block, uint64_t bytes)
{
    if (!block)
        return allocate(bytes);
    int64_t size = mpl_watched_bytes(block);
    if (size < 0)
        mpl_fail(mpl_call_site, "p_realloc was given a pointer that p_malloc did not return, or "
                                "that has been freed");

    /* A block that shrinks by half moves too, if it can, so that the rest is free again. Under
       --check every block moves, so that old pointers to it are caught. */
    bool fits = bytes <= (uint64_t)size && !mpl_checker.shadow;
    int64_t moved = fits && 2 * bytes > (uint64_t)size ? 0 : allocate(bytes);
    if (moved) {
        mpl_words_copy((MplPatch){0, mpl_machine.nproc, moved, mpl_min(bytes, size)}, 0, block);
        mpl_watched_free(block);
        return moved;
    }
    if (!fits)
        return 0;
    clear_tail(block, bytes, size);
    return block;
}
