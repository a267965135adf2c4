/* p_memcpy, p_memmove and p_memset. With the same arguments on all PEs they move whole vectors.
   The compiler expands a call only if it can see that and the size is small, and
   libmpl's variants find it out. */
#include "library/mpl/pointers.h"

static inline void move(Target to, Source from, Size bytes)
{
    move_bytes(to, from, check_source(from, check_target(to, bytes)));
}

static inline void fill(Target to, plural int filler, Size bytes)
{
    fill_bytes(to, filler, check_target(to, bytes));
}

#ifndef IS_EXPANDED
/* These stay kernels of their own, which are short enough to take whole cache lines at a time. */
__attribute__((noinline)) static void move_alike(unsigned long to, unsigned long from,
                                                 unsigned long bytes)
{
    move((plural void *)to, (plural void *)from, bytes);
}

__attribute__((noinline)) static void fill_alike(unsigned long to, plural int filler,
                                                 unsigned long bytes)
{
    fill((plural void *)to, filler, bytes);
}

/* A processor prefetches only so many planes at once, which matters if they are not in its cache. */
enum { PIECE = 32, CACHED_BYTES = 1 << 21 };

static int is_large(unsigned long bytes)
{
    return bytes > PIECE && bytes > CACHED_BYTES / (unsigned long)nproc;
}

static void move_in_pieces(unsigned long to, unsigned long from, unsigned long bytes)
{
    check_source((plural void *)from, check_target((plural void *)to, bytes));
    for (unsigned long done = 0; done < bytes; done += PIECE) {
        unsigned long size = bytes - done < PIECE ? bytes - done : PIECE;
        unsigned long at = to - from < bytes ? bytes - done - size : done;
        move_alike(to + at, from + at, size);
    }
}

static void fill_in_pieces(unsigned long to, plural int filler, unsigned long bytes)
{
    check_target((plural void *)to, bytes);
    for (unsigned long done = 0; done < bytes; done += PIECE)
        fill_alike(to + done, filler, bytes - done < PIECE ? bytes - done : PIECE);
}
#endif

PUBLIC Target ROUTINE(p_memmove)(Target to, Source from, Size bytes)
{
#ifndef IS_EXPANDED
    unsigned long one_to = SOME(to), one_from = SOME(from), one_count = SOME(bytes);
    unsigned long all_to = EVERY(to), all_from = EVERY(from), all_count = EVERY(bytes);
    if (one_to == all_to && one_from == all_from && one_count == all_count)
        (is_large(one_count) ? move_in_pieces : move_alike)(one_to, one_from, one_count);
    else
#endif
        move(to, from, bytes);
    return to;
}

PUBLIC Target ROUTINE(p_memcpy)(Target to, Source from, Size bytes)
{
    return ROUTINE(p_memmove)(to, from, bytes);
}

PUBLIC Target ROUTINE(p_memset)(Target to, plural int filler, Size bytes)
{
#ifndef IS_EXPANDED
    unsigned long one_to = SOME(to), one_count = SOME(bytes);
    unsigned long all_to = EVERY(to), all_count = EVERY(bytes);
    if (one_to == all_to && one_count == all_count)
        (is_large(one_count) ? fill_in_pieces : fill_alike)(one_to, filler, one_count);
    else
#endif
        fill(to, filler, bytes);
    return to;
}
