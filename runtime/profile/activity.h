/* How long each PE has been active. */
#ifndef MPL_PROFILE_ACTIVITY_H
#define MPL_PROFILE_ACTIVITY_H

#include <stdint.h>

/* Most of a set is the same from one operation to the next, so a grain's PEs are credited only when
   its part changes. Time with every PE active is kept apart, and counts as no change. */
typedef struct MplActivity {
    int64_t full_clocks, partial_clocks;
    int64_t active; /* in `set` */
    uint64_t *set;  /* the latest that was not known to be full */
    int64_t *since; /* by grain: partial_clocks at its last change */
    int64_t *by_grain, *by_pe;
} MplActivity;

/* For the machine's present shape. */
MplActivity mpl_activity_new(void);
void mpl_activity_free(MplActivity *activity);

/* Credits the active PEs, and returns their number. */
int64_t mpl_activity_add(MplActivity *activity, int64_t clocks);

/* The share of all the time so far. */
double mpl_activity_of(const MplActivity *activity, int64_t pe);

#endif
