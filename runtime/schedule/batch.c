/* Runs several kernels in one pass over the array, so that each part of it goes through them all
   while it is in the cache, and threads meet once or twice for them all.

   The PEs form a ring, cut into a band for each thread. A step needs earlier results from up to
   `reach` PEs away, so it stops that much short of the one before, and within a band the steps
   advance together as a slanted front. The wedges left at the seams are filled in afterwards.
   Butterflies need no slant: they never leave their spans. A last step with results runs the whole
   sections that start in each range, and so trails by a section more. */
#include "schedule/batch.h"

#include "host/numbers.h"
#include "schedule/launch.h"
#include "schedule/schedule.h"
#include "schedule/spread.h"

#include <string.h>

enum {
    LEVEL_ONE_BYTES = 28 << 10, /* what a front may count on in each cache */
    LEVEL_TWO_BYTES = 512 << 10,
    FEWEST_STEPS_IN_LEVEL_ONE = 8,
    FEWEST_STEPS = 4,            /* a third level will hold these */
    LEAST_PIECE_BYTES = 8 << 10, /* enough work to hide a call */
    LEAST_PIECE = 1024,
};

/* Lengths are in PEs. */
typedef struct Sweep {
    MplArray *array;
    const MplSchedule *schedule;
    MplStep *steps;
    int64_t count;
    int64_t bytes; /* that the steps touch on one PE */
    int64_t ring, unit, piece;
    int64_t bands, band; /* the last one takes the remainder too */
} Sweep;

static void run_step(const Sweep *sweep, const MplStep *step, int64_t begin, int64_t end)
{
    if (step->results)
        mpl_run_sections(sweep->schedule, step->kernel, step->captures, begin, end);
    else if (begin < end)
        step->kernel->run(sweep->array, step->captures, begin, end, NULL);
}

static void run_slanted(const Sweep *sweep, int64_t begin, int64_t end)
{
    for (int64_t front = begin; front < end; front += sweep->piece)
        for (const MplStep *step = sweep->steps; step < sweep->steps + sweep->count; step++)
            run_step(sweep, step, mpl_max(front - step->lag, begin + step->lag),
                     mpl_min(front + sweep->piece, end) - step->lag);
}

static void run_seam(const Sweep *sweep, int64_t at, int64_t end)
{
    (void)end;
    for (const MplStep *step = sweep->steps; step < sweep->steps + sweep->count; step++) {
        run_step(sweep, step, at ? at - step->lag : 0, at + step->lag);
        if (!at)
            run_step(sweep, step, sweep->ring - step->lag, sweep->ring);
    }
}

/* Each run of steps that stay within the halves of the range is done half by half. */
static void run_halving(const Sweep *sweep, const MplStep *step, const MplStep *last, int64_t begin,
                        int64_t size)
{
    int64_t half = size / 2;
    bool splits = half >= sweep->unit &&
                  (size * sweep->bytes > LEVEL_ONE_BYTES || sweep->schedule->always_splits);

    while (step < last) {
        const MplStep *next = step;
        while (splits && next < last && next->span <= half)
            next++;
        if (next <= step + 1) {
            run_step(sweep, step++, begin, begin + size);
            continue;
        }
        run_halving(sweep, step, next, begin, half);
        run_halving(sweep, step, next, begin + half, half);
        step = next;
    }
}

static void run_band(const Sweep *sweep, int64_t begin, int64_t end)
{
    if (sweep->steps->span)
        run_halving(sweep, sweep->steps, sweep->steps + sweep->count, begin, end - begin);
    else
        run_slanted(sweep, begin, end);
}

/* A range of PEs answers for the bands whose middles are in it. */
static void for_each_band(const Sweep *sweep, int64_t begin, int64_t end,
                          void run(const Sweep *, int64_t, int64_t))
{
    for (int64_t i = 0; i < sweep->bands; i++) {
        int64_t start = i * sweep->band, middle = start + sweep->band / 2;
        if (middle >= begin && middle < end)
            run(sweep, start, i == sweep->bands - 1 ? sweep->ring : start + sweep->band);
    }
}

static void run_bands(MplArray *array __attribute__((unused)), const void *sweep, int64_t begin,
                      int64_t end, uint64_t *results __attribute__((unused)))
{
    for_each_band(sweep, begin, end, run_band);
}

static void run_seams(MplArray *array __attribute__((unused)), const void *sweep, int64_t begin,
                      int64_t end, uint64_t *results __attribute__((unused)))
{
    for_each_band(sweep, begin, end, run_seam);
}

/* ---- Planning ---- */

/* An upper bound: different kernels may well share their data. */
static int64_t bytes_touched(const Sweep *sweep)
{
    const MplArray *array = sweep->array;
    const MplStep *steps = sweep->steps;
    int64_t in_use = array->machine.stack_top - MPL_FIRST_OBJECT + array->arena.heap_top -
                     array->arena.heap_floor;
    int64_t bytes = 0;

    for (int64_t i = 0; i < sweep->count && bytes < in_use; i++) {
        int64_t first = 0;
        while (steps[first].kernel != steps[i].kernel)
            first++;
        bytes += steps[i].pointed_bytes + (first == i ? steps[i].named_bytes : 0);
    }
    return mpl_max(mpl_min(bytes, in_use), 1);
}

static void plan_butterflies(Sweep *sweep, int64_t available)
{
    for (sweep->bands = 1;
         sweep->bands < sweep->schedule->threads && sweep->ring > sweep->bands * sweep->unit;)
        sweep->bands *= 2;
    sweep->band = sweep->ring / sweep->bands;
    while (sweep->count < available && !sweep->steps[sweep->count].reach &&
           !sweep->steps[sweep->count].results && sweep->steps[sweep->count].span <= sweep->band)
        sweep->count++;
    sweep->bytes = bytes_touched(sweep);
}

/* How many of the steps make a front that fits in so many bytes. */
static int64_t steps_fitting(const Sweep *sweep, int64_t budget)
{
    int64_t count = 0;
    while (count < sweep->count &&
           (sweep->steps[count].lag + 2 * sweep->steps[count].reach + sweep->piece) *
                   sweep->bytes <=
               budget)
        count++;
    return count;
}

static void plan_slant(Sweep *sweep, int64_t available)
{
    sweep->bands = sweep->schedule->threads;
    sweep->band = sweep->ring / sweep->unit / sweep->bands * sweep->unit;
    for (MplStep *step = sweep->steps; sweep->count < available && !step->span; step++) {
        step->lag = sweep->count ? step[-1].lag + mpl_max(step[-1].reach, step->reach) : 0;
        if (step->results)
            step->lag +=
                mpl_round_up(MPL_REDUCE_SECTION + sweep->array->machine.nxproc, sweep->unit);
        if (2 * (step->lag + step->reach) >= sweep->band)
            break;
        sweep->count++;
    }
    sweep->bytes = bytes_touched(sweep);
    sweep->piece = mpl_pieces(mpl_max(LEAST_PIECE_BYTES / sweep->bytes, LEAST_PIECE), sweep->unit) *
                   sweep->unit;
    if (sweep->schedule->always_splits || sweep->count < 2) {
        sweep->piece = sweep->unit;
        return;
    }

    int64_t budget = LEVEL_ONE_BYTES, most = steps_fitting(sweep, budget);
    if (most < mpl_min(FEWEST_STEPS_IN_LEVEL_ONE, sweep->count)) {
        budget = LEVEL_TWO_BYTES;
        most = mpl_max(steps_fitting(sweep, budget), FEWEST_STEPS);
    }
    if (sweep->ring * sweep->bytes <= budget + LEAST_PIECE_BYTES && sweep->schedule->threads == 1)
        sweep->piece = sweep->ring; /* it is all in that cache anyway */
    else
        sweep->count = mpl_pieces(sweep->count, mpl_pieces(sweep->count, most));
}

static void run_sweep(const Sweep *sweep)
{
    const MplKernel *first = sweep->steps->kernel;

    if (sweep->count < 2 || sweep->piece == sweep->ring) {
        for (const MplStep *step = sweep->steps; step < sweep->steps + sweep->count; step++)
            mpl_launch_now(sweep->array, step->kernel, step->captures, step->results);
        return;
    }
    const MplStep *last = &sweep->steps[sweep->count - 1];
    mpl_reserve_sections(mpl_schedule(sweep->array), last->kernel);

    /* Their histories go by two addresses inside the first step's kernel. */
    const char *key = (const char *)first;
    uint32_t cost = first->cost * (uint32_t)sweep->count;
    mpl_launch_as(sweep->array, &(MplKernel){.run = run_bands, .cost = cost}, sweep, key + 1);
    if (!sweep->steps->span && last->lag)
        mpl_launch_as(sweep->array, &(MplKernel){.run = run_seams, .cost = cost}, sweep, key + 2);
    if (last->results) {
        MplTotals totals = {0};
        mpl_combine_sections(sweep->schedule, last->kernel, 0, &totals);
        memcpy(last->results, totals.values, last->kernel->result_count * sizeof *last->results);
    }
}

void mpl_batch_run(MplArray *array, MplStep *steps, int64_t count)
{
    int64_t width = array->machine.nxproc;

    for (int64_t done = 0; done < count;) {
        Sweep sweep = {.array = array,
                       .schedule = mpl_schedule(array),
                       .steps = steps + done,
                       .ring = mpl_schedule(array)->end,
                       .unit = width % MPL_GRAIN ? MPL_GRAIN : width};
        (sweep.steps->span ? plan_butterflies : plan_slant)(&sweep, count - done);
        sweep.count = mpl_max(sweep.count, 1);
        run_sweep(&sweep);
        done += sweep.count;
    }
}
