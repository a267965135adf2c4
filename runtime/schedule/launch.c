#include "schedule/launch.h"

#include "host/fault.h"
#include "host/host.h"
#include "host/numbers.h"
#include "schedule/governor.h"
#include "schedule/pool.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* A kernel's length is its time on one thread, in nanoseconds. */
enum {
    SHORT = 1500,       /* a shorter one cannot pay for a hand-over */
    LONG = 1000000,     /* a longer one always does; the governor decides on those between */
    PROBE = 50000,      /* one that was thought short calls for help after this long */
    TIMING_GAP = 64000, /* a kernel is timed once in this much of its work */
    LONGEST_GAP = 4096, /* and at least once in so many launches */
    HEAVY_SHARE = 4000, /* a thread with this much to do may as well have help */
    EVEN_CHUNK = 25000,
    UNEVEN_CHUNK = 1500,
};

enum {
    LIGHT_SHARE = 8192, /* PEs */
    MOST_CHUNKS = 128,  /* in a share */
    LINE_OF_BITS = 512, /* the PEs whose bits share a cache line */
};

/* What MplKernel.history holds. */
typedef struct __attribute__((may_alias)) History {
    int32_t direct;  /* launches left that are plain calls */
    int32_t untimed; /* other launches left before the next timed one */
    int32_t gap;     /* launches from one timing to the next */
    int32_t epoch;   /* of the shape on which the kernel was timed */
    int64_t length;
} History;

_Static_assert(sizeof(History) <= sizeof((MplKernel *)0)->history, "the history must fit");

static struct {
    int64_t end; /* nproc, rounded up to a tile */
    int32_t epoch;
    int threads;
    bool always_splits;
    long last_tick; /* of the coarse clock */
    MplGovernor governor;
    uint64_t *block_results;
    int64_t block_capacity;
} launcher;

/* ---- Settings ---- */

static long wanted_threads(void)
{
    const char *text = getenv("MPL_THREADS");
    if (!text || !*text)
        return 0;
    char *rest;
    long count = strtol(text, &rest, 10);
    if (*rest || count < 1)
        mpl_fail(NULL, "MPL_THREADS is '%s', but it must be a whole number, 1 or more", text);
    return count;
}

void mpl_launch_prepare(void)
{
    const char *split = getenv("MPL_SPLIT");
    launcher.always_splits = split && *split;
    if (launcher.always_splits && strcmp(split, "always") != 0)
        mpl_fail(NULL, "MPL_SPLIT is '%s', but its only value is 'always'", split);

    /* More threads than processors can only get in each other's way. */
    long threads = wanted_threads();
    if (!threads)
        threads = mpl_host_processors();
    else if (threads > 1 && !launcher.always_splits)
        threads = mpl_min(threads, mpl_host_processors());

    launcher.end = mpl_round_up(mpl_machine.nproc, MPL_GRAIN);
    launcher.threads = mpl_min(mpl_min(threads, MPL_MAX_THREADS), launcher.end / MPL_GRAIN);
    launcher.governor = (MplGovernor){0};
    launcher.epoch++;
}

int mpl_launch_threads(void)
{
    return launcher.threads;
}

bool mpl_launch_has_threads(void)
{
    return launcher.threads > 1;
}

bool mpl_launch_always_splits(void)
{
    return launcher.always_splits;
}

/* ---- Running a range, alone or with the pool ---- */

/* One launch. */
typedef struct Launch {
    const MplKernel *kernel;
    const void *captures;
    MplTotals totals;
} Launch;

static bool has_blocks(const MplKernel *kernel)
{
    return kernel->flags & MPL_KERNEL_ORDERED && launcher.end > MPL_REDUCE_BLOCK;
}

static void run_alone(Launch *launch, int64_t begin, int64_t end)
{
    int64_t step = has_blocks(launch->kernel) ? MPL_REDUCE_BLOCK : end;

    for (; begin < end; begin += step) {
        uint64_t results[MPL_MAX_RESULTS];
        launch->kernel->run(launch->captures, begin, mpl_min(begin + step, end), results);
        mpl_combine(launch->kernel, &launch->totals, results);
    }
}

/* Threads keep each block's results apart, to be combined in order afterwards. */
static void run_blocks(const void *context, int64_t begin, int64_t end,
                       uint64_t *results __attribute__((unused)))
{
    const Launch *launch = context;

    for (; begin < end; begin += MPL_REDUCE_BLOCK)
        launch->kernel->run(launch->captures, begin, mpl_min(begin + MPL_REDUCE_BLOCK, end),
                            launcher.block_results +
                                begin / MPL_REDUCE_BLOCK * launch->kernel->result_count);
}

static int64_t share_blocks(Launch *launch, MplJob *job)
{
    static const MplKernel by_blocks = {.run = run_blocks};
    int64_t blocks = mpl_pieces(job->end, MPL_REDUCE_BLOCK), width = launch->kernel->result_count;

    if (launcher.block_capacity <= blocks * width) {
        launcher.block_capacity = blocks * width + 1;
        launcher.block_results =
            mpl_resize(launcher.block_results, launcher.block_capacity * sizeof(uint64_t));
    }
    job->kernel = &by_blocks;
    job->captures = launch;
    int64_t length = mpl_pool_run(job, NULL);

    for (int64_t block = job->begin / MPL_REDUCE_BLOCK; block < blocks; block++)
        mpl_combine(launch->kernel, &launch->totals, launcher.block_results + block * width);
    return length;
}

static int64_t grain_of(const MplKernel *kernel)
{
    if (kernel->flags & MPL_KERNEL_ORDERED)
        return MPL_REDUCE_BLOCK;
    /* Uneven work needs many chunks more than it needs cache lines to itself. */
    int64_t least_chunks = (kernel->flags & MPL_KERNEL_UNEVEN ? 16 : 2) * launcher.threads;
    return launcher.end >= least_chunks * LINE_OF_BITS ? LINE_OF_BITS : MPL_GRAIN;
}

/* Light kernels all get the same number, so that they divide the array alike and data stays in its
   thread's cache from one to the next. Heavier ones get more, in coarse steps. */
static int threads_for(int64_t length)
{
    int64_t threads = mpl_max(launcher.end / LIGHT_SHARE, 2);
    while (length >= threads * HEAVY_SHARE)
        threads *= 2;
    return mpl_min(threads, launcher.threads);
}

/* Runs the PEs from `begin` on with the pool. If timed, returns the kernel's length. */
static int64_t run_shared(Launch *launch, int64_t begin, int64_t length, bool is_timed)
{
    const MplKernel *kernel = launch->kernel;
    int threads = threads_for(length);
    int64_t chunk_length = kernel->flags & MPL_KERNEL_UNEVEN ? UNEVEN_CHUNK : EVEN_CHUNK;
    int64_t chunks = threads * mpl_clamp(length / (threads * chunk_length), 1, MOST_CHUNKS);
    int64_t grain = grain_of(kernel);

    MplJob job = {
        .kernel = kernel,
        .captures = launch->captures,
        .begin = begin,
        .end = launcher.end,
        .grain = grain,
        .chunk = mpl_round_up(mpl_pieces(launcher.end, chunks), grain),
        .threads = threads,
        .is_timed = is_timed,
        .is_patient = launcher.always_splits,
    };
    return has_blocks(kernel) ? share_blocks(launch, &job) : mpl_pool_run(&job, &launch->totals);
}

/* Runs a kernel whose length is in doubt: alone and in growing pieces, until it ends or proves
   long. Returns its length. */
static int64_t run_probing(Launch *launch, int64_t start)
{
    int64_t grain = grain_of(launch->kernel);
    int64_t piece = mpl_round_up(mpl_pieces(launcher.end, MOST_CHUNKS), grain);

    for (int64_t done = 0;; piece = done) {
        int64_t next = mpl_min(done + piece, launcher.end);
        run_alone(launch, done, next);
        done = next;
        int64_t elapsed = mpl_host_nanoseconds() - start;
        if (done == launcher.end)
            return elapsed;
        if (elapsed > PROBE)
            return run_shared(launch, done, LONG, true);
    }
}

/* ---- Choosing ---- */

static bool can_share(const MplKernel *kernel)
{
    return launcher.threads > 1 && !(kernel->flags & MPL_KERNEL_SERIAL) &&
           (!(kernel->flags & MPL_KERNEL_ORDERED) || has_blocks(kernel));
}

static bool should_share(const History *history)
{
    return history->length >= (launcher.governor.is_solo ? LONG : SHORT);
}

static void remember(History *history, const MplKernel *kernel, int64_t length)
{
    /* A kernel with loops may be long and short by turns, and missing a long run costs more. */
    bool is_uneven = kernel->flags & MPL_KERNEL_UNEVEN;
    history->length = is_uneven ? mpl_max(length, history->length / 2) : length;

    /* The gap grows by steps, as a kernel's first runs are often unlike the rest. */
    int64_t affordable = mpl_min(TIMING_GAP / (history->length + 1), LONGEST_GAP);
    history->gap = mpl_min(2 * history->gap + 1, affordable);
    bool is_plain = history->length < SHORT && !is_uneven && !(kernel->flags & MPL_KERNEL_ORDERED);
    *(is_plain ? &history->direct : &history->untimed) = history->gap;
}

static void run_timed(Launch *launch, History *history)
{
    int64_t start = mpl_host_nanoseconds(), length;
    bool is_new = !history->length;

    if (should_share(history)) {
        length = run_shared(launch, 0, history->length, true);
    } else if (is_new || (launch->kernel->flags & MPL_KERNEL_UNEVEN && history->length < SHORT)) {
        length = run_probing(launch, start);
    } else {
        run_alone(launch, 0, launcher.end);
        length = mpl_host_nanoseconds() - start;
    }

    if (is_new || history->length >= LONG)
        mpl_governor_skip(&launcher.governor, mpl_host_nanoseconds() - start);
    else if (history->length >= SHORT)
        mpl_governor_tick(&launcher.governor, mpl_host_nanoseconds(), mpl_pool_take_stalled());
    remember(history, launch->kernel, mpl_max(length, 1));
}

/* Whether the coarse clock, which is far cheaper to read than the fine one, has moved on. */
static bool has_ticked(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    if (now.tv_nsec == launcher.last_tick)
        return false;
    launcher.last_tick = now.tv_nsec;
    return true;
}

static void run_chosen(Launch *launch, History *history)
{
    if (history->length >= SHORT && history->length < LONG)
        launcher.governor.work += launch->kernel->cost + 1;

    if (history->untimed-- <= 0)
        run_timed(launch, history);
    else if (should_share(history))
        run_shared(launch, 0, history->length, false);
    else
        run_alone(launch, 0, launcher.end);
}

static __attribute__((noinline)) void launch_with_care(MplKernel *kernel, const void *captures,
                                                       uint64_t *results)
{
    History *history = (History *)kernel->history;
    Launch launch;
    launch.kernel = kernel;
    launch.captures = captures;
    launch.totals.is_set = false;

    if (history->epoch != launcher.epoch)
        *history = (History){.epoch = launcher.epoch};
    if (!can_share(kernel)) {
        run_alone(&launch, 0, launcher.end);
        history->direct = kernel->flags & MPL_KERNEL_ORDERED ? 0 : LONGEST_GAP;
    } else if (launcher.always_splits) {
        run_shared(&launch, 0, LONG, false);
    } else {
        run_chosen(&launch, history);
    }
    if (kernel->result_count)
        memcpy(results, launch.totals.values, kernel->result_count * sizeof *results);
}

/* A short kernel with loops can turn long at any launch. Then the coarse clock moves, and the next
   launch is timed. */
static __attribute__((noinline)) void launch_watched(MplKernel *kernel, const void *captures,
                                                     uint64_t *results)
{
    History *history = (History *)kernel->history;

    kernel->run(captures, 0, launcher.end, results);
    history->untimed = has_ticked() ? 0 : history->untimed - 1;
}

void mpl_launch(MplKernel *kernel, const void *captures, uint64_t *results)
{
    History *history = (History *)kernel->history;

    if (history->direct > 0 && history->epoch == launcher.epoch) {
        history->direct--;
        kernel->run(captures, 0, launcher.end, results);
    } else if (history->untimed > 0 && history->length < SHORT &&
               !(kernel->flags & MPL_KERNEL_ORDERED)) {
        launch_watched(kernel, captures, results);
    } else {
        launch_with_care(kernel, captures, results);
    }
}
