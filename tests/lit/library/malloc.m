// p_malloc and its kin, and the timers.
// RUN: %mplc -w %s -o %t && sh %S/Inputs/on-shapes.sh %t 1x1 5x3 100x37
#include "Inputs/property.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

static plural unsigned char mark(int slot, int i)
{
    return (iproc + 7 * slot + i) | 1;
}

/* Blocks keep their bytes on every PE, whichever were active, and new bytes are zero. */
static void check_blocks(void)
{
    plural unsigned char *blocks[8] = {0};
    int sizes[8] = {0};

    for (int round = 0; round < 200; round++) {
        int slot = random_below(8), size = random_below(90), how = random_below(3);
        if (round % 50 == 0)
            choose_set(round / 50);
        if (is_chosen) {
            if (how > 0)
                p_free(blocks[slot]);
            blocks[slot] = how == 0   ? p_realloc(blocks[slot], size)
                           : how == 1 ? p_malloc(size)
                                      : p_calloc(size, 1);
        }
        CHECK(blocks[slot]);
        for (int i = 0; i < size; i++) {
            CHECK(!globalor(blocks[slot][i] != (how == 0 && i < sizes[slot] ? mark(slot, i) : 0)));
            blocks[slot][i] = mark(slot, i);
        }
        sizes[slot] = size;
    }
}

static void check_refusals(void)
{
    plural int local, *block = p_malloc(sizeof(int));

    *block = iproc;
    CHECK(!p_malloc(-1) && errno == ENOMEM);
    CHECK(!p_malloc(1UL << 31) && !p_calloc(1UL << 32, 1UL << 32) && !p_realloc(block, -1));
    p_free(0);
    p_free(&local);
    p_free(&is_chosen);
    p_free(block + 1);
    p_free(chosen);
    CHECK(p_malloc(sizeof(int)) != block);
    EACH(*block, p);
}

static void check_timers(void)
{
    usleep(2000);
    double before = dpuTimerElapsed();
    double by_ticks = dpuTimerTicks() * dpuTimerConst();
    CHECK(before >= 0.002 && by_ticks >= before - dpuTimerConst() && dpuTimerElapsed() >= by_ticks);
}

int main(void)
{
    dpuTimerStart();
    check_blocks();
    check_refusals();
    check_timers();
    puts("ok");
}
