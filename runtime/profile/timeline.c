#include "profile/timeline.h"

#include "array/active.h"
#include "host/zeroed.h"

enum { FIRST_SPAN = 8 };

MplTimeline mpl_timeline_new(MplShape shape)
{
    return (MplTimeline){.picture = mpl_picture_new(shape),
                         .span = FIRST_SPAN,
                         .slices = MPL_ZEROED(MplSlice, MPL_MOST_SLICES)};
}

void mpl_timeline_free(MplTimeline *timeline)
{
    free(timeline->picture);
    free(timeline->slices);
}

static void join_pairs(MplTimeline *timeline)
{
    MplSlice *slices = timeline->slices;
    for (int64_t i = 0; i < timeline->count; i++) {
        if (i % 2)
            slices[i / 2].busy += slices[i].busy;
        else
            slices[i / 2] = slices[i];
    }
    timeline->count = mpl_pieces(timeline->count, 2);
    timeline->span *= 2;
}

static void draw_set(const MplPicture *picture, uint8_t *set)
{
    int64_t cells = mpl_shape_pes(picture->cells);
    const uint64_t *active = mpl_active_set();
    if (cells == mpl_machine()->nproc) {
        memcpy(set, active, mpl_pieces(cells, 8));
        return;
    }
    for (int64_t first = 0; first < cells; first += 8) {
        unsigned bits = 0;
        for (int64_t cell = mpl_min(first + 8, cells); cell-- > first;)
            bits = 2 * bits + mpl_set_has(active, picture->samples[cell]);
        set[first / 8] = bits;
    }
}

void mpl_timeline_add(MplTimeline *timeline, int64_t clocks, int64_t active,
                      const MplSource *source, int64_t line)
{
    int64_t end = timeline->now + clocks;
    const MplSlice *drawn = NULL;

    while (end > MPL_MOST_SLICES * timeline->span)
        join_pairs(timeline);
    while (timeline->now < end) {
        if (!mpl_timeline_has_room(timeline, 1)) {
            MplSlice *slice = &timeline->slices[timeline->count++];
            *slice = (MplSlice){.source = source, .line = line, .active = active};
            if (drawn)
                memcpy(slice->set, drawn->set, sizeof slice->set);
            else
                draw_set(timeline->picture, slice->set);
            drawn = slice;
        }
        int64_t stop = mpl_min(end, timeline->count * timeline->span);
        timeline->slices[timeline->count - 1].busy += (double)(stop - timeline->now) * active;
        timeline->now = stop;
    }
}
