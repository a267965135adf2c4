/* What an array knows of running kernels on the host's threads. */
#ifndef MPL_SCHEDULE_SCHEDULE_H
#define MPL_SCHEDULE_SCHEDULE_H

#include "array/array.h"
#include "schedule/governor.h"
#include "schedule/history.h"
#include "schedule/queue.h"

typedef struct MplSchedule {
    MplArray *array;
    int64_t end; /* of the ranges that kernels get: at first nproc, rounded up to a grain */
    MplHistories histories;
    int threads;        /* the most that a kernel may get */
    bool always_splits; /* MPL_SPLIT asks for all work to be split, however little there is */
    long last_tick;     /* of the coarse clock */
    int64_t stalled;    /* the nanoseconds slept waiting for workers, since the governor was told */
    MplGovernor governor;
    uint64_t *section_results;
    int64_t section_capacity;
    MplQueue queue;
} MplSchedule;

/* Takes note of the array's shape and of the environment. */
void mpl_schedule_create(MplArray *array);

static inline MplSchedule *mpl_schedule(const MplArray *array)
{
    return array->holdings[MPL_HOLDING_SCHEDULE].data;
}

#endif
