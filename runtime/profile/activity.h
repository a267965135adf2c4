/* How long each PE has been active. */
#ifndef MPL_PROFILE_ACTIVITY_H
#define MPL_PROFILE_ACTIVITY_H

#include <stdint.h>

/* A PE's clocks are the sum of three, so that most of a set is counted in bulk. */
typedef struct MplActivity {
    int64_t clocks; /* in all */
    int64_t of_everyone, *by_tile, *by_pe;
} MplActivity;

/* For the machine's present shape. */
MplActivity mpl_activity_new(void);
void mpl_activity_free(MplActivity *activity);

/* Credits the active PEs, and returns their number. */
int64_t mpl_activity_add(MplActivity *activity, int64_t clocks);

int64_t mpl_activity_of(const MplActivity *activity, int64_t pe);

#endif
