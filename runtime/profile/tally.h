/* The counts of each kind of work on each line of source. */
#ifndef MPL_PROFILE_TALLY_H
#define MPL_PROFILE_TALLY_H

#include "profile/cost.h"

typedef struct MplTally {
    const MplSource *source;
    int64_t line;
    MplWork work;
    MplCounts counts;
} MplTally;

/* A zeroed one is empty. */
typedef struct MplTallies {
    void *tree;
    int64_t count;
} MplTallies;

void mpl_tallies_add(MplTallies *tallies, MplTally tally);

/* A copy, for the caller to free, in order of file, line and work. */
MplTally *mpl_tallies_sorted(const MplTallies *tallies);
void mpl_tallies_free(MplTallies *tallies);

/* Several object files may hold one header, and two files may have one relative path. */
int mpl_source_compare(const MplSource *a, const MplSource *b);

#endif
