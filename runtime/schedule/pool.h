/* The worker threads. Each has a fixed share of the array, so that its cache stays warm from one
   kernel to the next, and takes chunks of the others' shares when its own is done. The caller works
   too, and never waits for a thread that has not started on the job. All arrays share the one pool,
   and a caller that finds it taken works alone. */
#ifndef MPL_SCHEDULE_POOL_H
#define MPL_SCHEDULE_POOL_H

#include "schedule/combine.h"

enum { MPL_MAX_THREADS = 256 };

typedef struct MplJob {
    MplArray *array;
    int64_t *stalled; /* gets the nanoseconds for which the caller sleeps, waiting for workers */
    const MplKernel *kernel; /* its results must combine in any order */
    const void *captures;
    int64_t begin, end; /* the shares divide 0 to `end`; what lies before `begin` is done */
    int64_t unit;       /* a power of two: shares and chunks start at multiples */
    int64_t chunk;
    int threads;
    bool is_timed;
    bool is_patient; /* for tests: no thread takes from another's share */
} MplJob;

/* Adds the job's results to `totals`. If it is timed, returns the nanoseconds that it would have
   taken one thread, to judge by the caller's part. */
int64_t mpl_pool_run(const MplJob *job, MplTotals *totals);

#endif
