#include "backends/threads/dump.h"

#include "array/arena.h"
#include "host/numbers.h"

#include <sys/mman.h>

/* A multiple of the huge page, and large enough that the kernel is seldom asked. */
enum { STEP = 16 << 20 };

/* The host addresses that are left out. */
static struct {
    int64_t begin, end, epoch;
} gap;

static void advise(int64_t begin, int64_t end, int advice)
{
    if (begin < end)
        madvise((void *)begin, end - begin, advice);
}

void mpl_dump_update(void)
{
    int64_t begin = mpl_round_up((intptr_t)mpl_plane(mpl_machine.stack_limit), STEP);
    int64_t end = (intptr_t)mpl_plane(mpl_arena.heap_floor) & -(int64_t)STEP;

    if (gap.epoch == mpl_arena.epoch) {
        begin = mpl_max(begin, gap.begin);
        end = mpl_min(end, gap.end);
        advise(gap.begin, mpl_min(begin, gap.end), MADV_DODUMP);
        advise(mpl_max(end, gap.begin), gap.end, MADV_DODUMP);
    } else {
        advise(begin, end, MADV_DONTDUMP);
    }
    gap.begin = begin;
    gap.end = end;
    gap.epoch = mpl_arena.epoch;
}
