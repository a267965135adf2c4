/* Shares a kernel with scans or sends among threads, by the phases of its MplPhased. */
#ifndef MPL_SCHEDULE_PHASES_H
#define MPL_SCHEDULE_PHASES_H

#include "schedule/spread.h"

/* As mpl_run_shared, for the whole array. */
int64_t mpl_run_phases(MplLaunch *launch, int threads, int64_t length, bool is_timed);

#endif
