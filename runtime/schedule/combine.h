/* Joins the results that a kernel gave for two ranges of PEs. */
#ifndef MPL_SCHEDULE_COMBINE_H
#define MPL_SCHEDULE_COMBINE_H

#include "abi/abi.h"

#include <stdbool.h>

typedef struct MplTotals {
    bool is_set;
    uint64_t values[MPL_MAX_RESULTS];
} MplTotals;

/* Adds the results for a later range to the totals. */
void mpl_combine(const MplKernel *kernel, MplTotals *totals, const uint64_t *results);

/* The same for `count` ranges in order, whose results lie one after another. */
void mpl_combine_all(const MplKernel *kernel, MplTotals *totals, const uint64_t *results,
                     int64_t count);

#endif
