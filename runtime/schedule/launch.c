#include "schedule/launch.h"

#include "host/host.h"
#include "host/numbers.h"
#include "schedule/spread.h"

#include <string.h>
#include <time.h>

/* Lengths, in nanoseconds. The governor decides on kernels between SHORT and MPL_LONG_KERNEL. */
enum {
    SHORT = 1500,         /* a shorter one cannot pay for a hand-over */
    SHORT_PHASED = 12000, /* or for two, and the work that phases repeat */
    TIMING_GAP = 64000,   /* a kernel is timed once in this much of its work */
    LONGEST_GAP = 4096,   /* and at least once in so many launches */
};

static bool should_share(const MplLaunch *launch, const MplHistory *history)
{
    int64_t least = launch->kernel->flags & MPL_KERNEL_PHASED ? SHORT_PHASED : SHORT;
    return history->length >= (launch->schedule->governor.is_solo ? MPL_LONG_KERNEL : least);
}

static void remember(MplHistory *history, const MplKernel *kernel, int64_t length)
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

static void run_timed(MplLaunch *launch, MplHistory *history)
{
    MplSchedule *schedule = launch->schedule;
    int64_t start = mpl_host_nanoseconds(), length;
    bool is_new = !history->length;

    if (should_share(launch, history)) {
        length = mpl_run_shared(launch, 0, history->length, true);
    } else if (is_new || (launch->kernel->flags & MPL_KERNEL_UNEVEN && history->length < SHORT)) {
        length = mpl_run_probing(launch, start);
    } else {
        mpl_run_alone(launch, 0, schedule->end);
        length = mpl_host_nanoseconds() - start;
    }

    if (is_new || history->length >= MPL_LONG_KERNEL) {
        mpl_governor_skip(&schedule->governor, mpl_host_nanoseconds() - start);
    } else if (history->length >= SHORT) {
        mpl_governor_tick(&schedule->governor, mpl_host_nanoseconds(), schedule->stalled);
        schedule->stalled = 0;
    }
    remember(history, launch->kernel, mpl_max(length, 1));
}

/* Whether the coarse clock, which is far cheaper to read than the fine one, has moved on. */
static bool has_ticked(MplSchedule *schedule)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    if (now.tv_nsec == schedule->last_tick)
        return false;
    schedule->last_tick = now.tv_nsec;
    return true;
}

static void run_chosen(MplLaunch *launch, MplHistory *history)
{
    MplSchedule *schedule = launch->schedule;
    if (history->length >= SHORT && history->length < MPL_LONG_KERNEL)
        schedule->governor.work += launch->kernel->cost + 1;

    if (history->untimed-- <= 0)
        run_timed(launch, history);
    else if (should_share(launch, history))
        mpl_run_shared(launch, 0, history->length, false);
    else
        mpl_run_alone(launch, 0, schedule->end);
}

static __attribute__((noinline)) void launch_with_care(MplArray *array, const MplKernel *kernel,
                                                       const void *captures, uint64_t *results,
                                                       const void *key)
{
    MplSchedule *schedule = mpl_schedule(array);
    MplHistory *history = mpl_history_get(&schedule->histories, key);
    MplLaunch launch;
    launch.schedule = schedule;
    launch.kernel = kernel;
    launch.captures = captures;
    launch.totals.is_set = false;

    if (!mpl_spread_is_possible(&launch)) {
        history->direct = kernel->flags & MPL_KERNEL_ORDERED ? 0 : LONGEST_GAP;
        mpl_run_alone(&launch, 0, schedule->end);
    } else if (schedule->always_splits) {
        mpl_run_shared(&launch, 0, MPL_LONG_KERNEL, false);
    } else {
        run_chosen(&launch, history);
    }
    if (kernel->result_count)
        memcpy(results, launch.totals.values, kernel->result_count * sizeof *results);
}

/* A short kernel with loops can turn long at any launch. Then the coarse clock moves, and the next
   launch is timed. */
static __attribute__((noinline)) void launch_watched(MplArray *array, const MplKernel *kernel,
                                                     const void *captures, uint64_t *results,
                                                     MplHistory *history)
{
    MplSchedule *schedule = mpl_schedule(array);

    kernel->run(array, captures, 0, schedule->end, results);
    history->untimed = has_ticked(schedule) ? 0 : history->untimed - 1;
}

static inline void launch(MplArray *array, const MplKernel *kernel, const void *captures,
                          uint64_t *results, const void *key)
{
    const MplSchedule *schedule = mpl_schedule(array);
    MplHistory *history = mpl_history_find(&schedule->histories, key);

    if (history->direct > 0) {
        history->direct--;
        kernel->run(array, captures, 0, schedule->end, results);
    } else if (history->untimed > 0 && history->length < SHORT &&
               !(kernel->flags & MPL_KERNEL_ORDERED)) {
        launch_watched(array, kernel, captures, results, history);
    } else {
        launch_with_care(array, kernel, captures, results, key);
    }
}

void mpl_launch_now(MplArray *array, const MplKernel *kernel, const void *captures,
                    uint64_t *results)
{
    launch(array, kernel, captures, results, kernel);
}

void mpl_launch_as(MplArray *array, const MplKernel *kernel, const void *captures, const void *key)
{
    uint64_t results[MPL_MAX_RESULTS];
    launch(array, kernel, captures, results, key);
}
