/* The ways to run one launch of a kernel: alone, or spread over the pool. A kernel's length is its
   time on one thread, in nanoseconds. */
#ifndef MPL_SCHEDULE_SPREAD_H
#define MPL_SCHEDULE_SPREAD_H

#include "schedule/combine.h"
#include "schedule/schedule.h"

enum { MPL_LONG_KERNEL = 1000000 }; /* a longer one always pays for a hand-over */

typedef struct MplLaunch {
    MplSchedule *schedule;
    const MplKernel *kernel;
    const void *captures;
    MplTotals totals;
} MplLaunch;

bool mpl_spread_is_possible(const MplLaunch *launch);

void mpl_run_alone(MplLaunch *launch, int64_t begin, int64_t end);

/* Runs the PEs from `begin` on with the pool. If timed, returns the kernel's length. */
int64_t mpl_run_shared(MplLaunch *launch, int64_t begin, int64_t length, bool is_timed);

/* Runs a kernel whose length is in doubt: alone and in growing pieces, until it ends or proves
   long. Returns its length, given the time of its start. */
int64_t mpl_run_probing(MplLaunch *launch, int64_t start);

/* Sections that run out of order keep their results apart, to be combined in order afterwards. A
   range answers for those that start in it. */
void mpl_reserve_sections(MplSchedule *schedule, const MplKernel *kernel);
void mpl_run_sections(const MplSchedule *schedule, const MplKernel *kernel, const void *captures,
                      int64_t begin, int64_t end);
void mpl_combine_sections(const MplSchedule *schedule, const MplKernel *kernel, int64_t begin,
                          MplTotals *totals);

#endif
