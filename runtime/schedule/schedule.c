#include "schedule/schedule.h"

#include "host/fault.h"
#include "host/host.h"
#include "host/numbers.h"
#include "schedule/pool.h"

#include <stdlib.h>
#include <string.h>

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

static void release(void *holding)
{
    MplSchedule *schedule = holding;

    mpl_histories_free(&schedule->histories);
    free(schedule->section_results);
    free(schedule->queue.steps);
    free(schedule->queue.captures);
}

void mpl_schedule_create(MplArray *array)
{
    MplSchedule *schedule =
        mpl_holding_create(array, MPL_HOLDING_SCHEDULE, sizeof *schedule, release);
    const char *split = getenv("MPL_SPLIT");
    schedule->always_splits = split && *split;
    if (schedule->always_splits && strcmp(split, "always") != 0)
        mpl_fail(NULL, "MPL_SPLIT is '%s', but its only value is 'always'", split);

    /* More threads than processors can only get in each other's way. */
    long threads = wanted_threads();
    if (!threads)
        threads = mpl_host_processors();
    else if (threads > 1 && !schedule->always_splits)
        threads = mpl_min(threads, mpl_host_processors());

    schedule->array = array;
    schedule->end = mpl_round_up(array->machine.nproc, MPL_GRAIN);
    schedule->threads = mpl_min(mpl_min(threads, MPL_MAX_THREADS), schedule->end / MPL_GRAIN);
    schedule->histories = mpl_histories_new();
}
