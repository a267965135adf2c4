/* The active set over time, in equal slices. When they run out, neighbours are joined. */
#ifndef MPL_PROFILE_TIMELINE_H
#define MPL_PROFILE_TIMELINE_H

#include "profile/picture.h"

enum { MPL_MOST_SLICES = 256 };

typedef struct MplSlice {
    double busy; /* clocks times active PEs */

    /* At its first clock. */
    const MplSource *source;
    int64_t line, active;
    uint8_t set[MPL_PICTURE_CELLS / 8]; /* a bit for each cell */
} MplSlice;

typedef struct MplTimeline {
    MplPicture *picture;
    int64_t now, span; /* in clocks */
    int64_t count;
    MplSlice *slices;
} MplTimeline;

MplTimeline mpl_timeline_new(MplShape shape);
void mpl_timeline_free(MplTimeline *timeline);

/* Whether so many more clocks start no new slice. It then does not matter whose line they are. */
static inline bool mpl_timeline_has_room(const MplTimeline *timeline, int64_t clocks)
{
    return timeline->now + clocks <= timeline->count * timeline->span;
}

/* The `active` PEs of the present set spend this long on a line. */
void mpl_timeline_add(MplTimeline *timeline, int64_t clocks, int64_t active,
                      const MplSource *source, int64_t line);

#endif
