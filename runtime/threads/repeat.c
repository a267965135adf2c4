/* Several steps of one kernel, with time skewed against space so that each part of the array is
   stepped many times while it is in the cache, and threads meet twice for all those steps.

   The PEs form a ring, cut into bands. A step needs the last one's results up to `reach` PEs away,
   so each step of a band stops that much short of the one before. The wedges left at the seams are
   filled in afterwards. Within a band, the steps advance together as a slanted front. */
#include "abi.h"

#include "machine/numbers.h"
#include "threads/launch.h"

#include <stddef.h>

enum {
    MOST_STEPS = 32,
    FEWEST_STEPS_IN_LEVEL_ONE = 8,
    LEVEL_ONE_BYTES = 28 << 10, /* what a front may count on in each cache */
    LEVEL_TWO_BYTES = 512 << 10,
    LEAST_PIECE_BYTES = 8 << 10, /* enough work to hide a call */
};

/* All lengths are in PEs. */
typedef struct Skew {
    const MplRepeat *repeat;
    const void *captures[2]; /* for the even and the odd steps from here */
    int64_t ring, reach, piece;
    int64_t bands, band; /* the last one takes the remainder too */
    int64_t steps;
} Skew;

static void run_step(const Skew *skew, int64_t step, int64_t begin, int64_t end)
{
    if (begin < end)
        skew->repeat->step.run(skew->captures[step % 2], begin, end, NULL);
}

static void run_band(const Skew *skew, int64_t begin, int64_t end)
{
    for (int64_t front = begin; front < end; front += skew->piece) {
        for (int64_t step = 0; step < skew->steps; step++) {
            int64_t lag = step * skew->reach;
            run_step(skew, step, mpl_max(front - lag, begin + lag),
                     mpl_min(front + skew->piece, end) - lag);
        }
    }
}

static void run_seam(const Skew *skew, int64_t at, int64_t end)
{
    (void)end;
    for (int64_t step = 1; step < skew->steps; step++) {
        int64_t lag = step * skew->reach;
        run_step(skew, step, at ? at - lag : 0, at + lag);
        if (!at)
            run_step(skew, step, skew->ring - lag, skew->ring);
    }
}

/* A range of PEs answers for the bands whose middles are in it. */
static void for_each_band(const Skew *skew, int64_t begin, int64_t end,
                          void run(const Skew *, int64_t, int64_t))
{
    for (int64_t i = 0; i < skew->bands; i++) {
        int64_t start = i * skew->band, middle = start + skew->band / 2;
        if (middle >= begin && middle < end)
            run(skew, start, i == skew->bands - 1 ? skew->ring : start + skew->band);
    }
}

static void run_bands(const void *skew, int64_t begin, int64_t end,
                      uint64_t *results __attribute__((unused)))
{
    for_each_band(skew, begin, end, run_band);
}

static void run_seams(const void *skew, int64_t begin, int64_t end,
                      uint64_t *results __attribute__((unused)))
{
    for_each_band(skew, begin, end, run_seam);
}

/* If rows are not whole tiles, a range may start anywhere in one, and the ring has padding. */
static int64_t reach_in_pes(const MplRepeat *repeat)
{
    int64_t width = mpl_machine.nxproc;
    if (width % MPL_TILE == 0)
        return mpl_max(repeat->reach, 1) * width;
    return mpl_round_up((repeat->reach + 2) * width + MPL_TILE, MPL_TILE);
}

/* Returns the most steps to take at once; below 2, skewing cannot help. */
static int64_t plan(Skew *skew)
{
    int64_t bytes = mpl_max(skew->repeat->bytes, 1);
    skew->ring = mpl_round_up(mpl_machine.nproc, MPL_TILE);
    skew->reach = reach_in_pes(skew->repeat);
    skew->piece = mpl_pieces(LEAST_PIECE_BYTES / bytes + 1, skew->reach) * skew->reach;
    if (skew->ring * bytes <= LEVEL_ONE_BYTES + LEAST_PIECE_BYTES && !mpl_launch_has_threads())
        return 1;

    int64_t steps = (LEVEL_ONE_BYTES / bytes - skew->piece) / skew->reach - 2;
    if (steps < FEWEST_STEPS_IN_LEVEL_ONE)
        steps = mpl_max((LEVEL_TWO_BYTES / bytes - skew->piece) / skew->reach - 2, 4);
    skew->bands = mpl_launch_threads();
    skew->band = skew->ring / skew->reach / skew->bands * skew->reach;
    return mpl_min(mpl_min(steps, MOST_STEPS), skew->band / skew->reach / 2);
}

void mpl_launch_repeated(MplRepeat *repeat, const void *even, const void *odd, int64_t steps)
{
    Skew skew = {.repeat = repeat};
    int64_t most = plan(&skew);
    repeat->bands.run = run_bands;
    repeat->seams.run = run_seams;
    repeat->bands.cost = repeat->seams.cost = repeat->step.cost;

    for (int64_t done = 0; done < steps; done += skew.steps) {
        skew.steps = most < 2 ? 1 : mpl_pieces(steps - done, mpl_pieces(steps - done, most));
        skew.captures[done % 2] = even;
        skew.captures[1 - done % 2] = odd;
        if (skew.steps == 1) {
            mpl_launch(&repeat->step, skew.captures[0], NULL);
        } else {
            mpl_launch(&repeat->bands, &skew, NULL);
            mpl_launch(&repeat->seams, &skew, NULL);
        }
    }
}
