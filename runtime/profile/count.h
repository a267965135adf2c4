/* What a profiled program has done so far. count.c holds the entry points of profile/abi.h that
   add to it. */
#ifndef MPL_PROFILE_COUNT_H
#define MPL_PROFILE_COUNT_H

#include "profile/activity.h"
#include "profile/film.h"
#include "profile/rounds.h"
#include "profile/tally.h"
#include "profile/timeline.h"

/* The maps and the timeline weigh plural work by its time on this machine. */
#define MPL_WEIGHING_MODEL MPL_MP1

typedef struct MplRecord {
    MplShape shape;
    bool was_reshaped;     /* earlier work, on another shape, has been dropped */
    bool has_other_arrays; /* on which work has been left out */
    int64_t peak_bytes;
    MplTallies tallies;
    MplActivity activity;
    MplTimeline timeline;
    MplPorts *ports; /* NULL until the router is used */
    MplFilms films;
} MplRecord;

void mpl_count_unit(MplUnit *unit);

/* Moves the counts of all batches into the tallies. */
const MplRecord *mpl_count_finish(void);

#endif
