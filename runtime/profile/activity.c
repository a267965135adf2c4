#include "profile/activity.h"

#include "array/active.h"
#include "host/vector.h"
#include "host/zeroed.h"

enum { FEW_PES = 8 }; /* of a grain: they are quicker to credit one by one */

MplActivity mpl_activity_new(void)
{
    int64_t grains = mpl_pieces(mpl_machine()->nproc, MPL_GRAIN);
    return (MplActivity){.set = MPL_ZEROED(uint64_t, grains),
                         .since = MPL_ZEROED(int64_t, grains),
                         .by_grain = MPL_ZEROED(int64_t, grains),
                         .by_pe = MPL_ZEROED(int64_t, grains *MPL_GRAIN)};
}

void mpl_activity_free(MplActivity *activity)
{
    free(activity->set);
    free(activity->since);
    free(activity->by_grain);
    free(activity->by_pe);
}

/* Returns by how many PEs the set has grown. */
MPL_VECTORIZED static int64_t change_set(MplActivity activity, const uint64_t *set, int64_t grains)
{
    int64_t growth = 0;
    for (int64_t grain = 0; grain < grains; grain++) {
        uint64_t old = activity.set[grain];
        if (old == set[grain])
            continue;
        int64_t clocks = activity.partial_clocks - activity.since[grain];
        if (old == UINT64_MAX)
            activity.by_grain[grain] += clocks;
        else if (__builtin_popcountll(old) <= FEW_PES)
            for (uint64_t bits = old; bits; bits &= bits - 1)
                activity.by_pe[grain * MPL_GRAIN + __builtin_ctzll(bits)] += clocks;
        else
            for (uint64_t lane = 0; lane < MPL_GRAIN; lane++)
                activity.by_pe[grain * MPL_GRAIN + lane] += clocks & -(int64_t)(old >> lane & 1);
        growth += __builtin_popcountll(set[grain]) - __builtin_popcountll(old);
        activity.set[grain] = set[grain];
        activity.since[grain] = activity.partial_clocks;
    }
    return growth;
}

int64_t mpl_activity_add(MplActivity *activity, int64_t clocks)
{
    if (mpl_machine()->active == MPL_EVERYONE) {
        activity->full_clocks += clocks;
        return mpl_machine()->nproc;
    }
    activity->active +=
        change_set(*activity, mpl_active_set(), mpl_pieces(mpl_machine()->nproc, MPL_GRAIN));
    activity->partial_clocks += clocks;
    return activity->active;
}

double mpl_activity_of(const MplActivity *activity, int64_t pe)
{
    int64_t grain = pe / MPL_GRAIN;
    int64_t clocks = activity->full_clocks + activity->by_grain[grain] + activity->by_pe[pe];
    if (activity->set[grain] >> pe % MPL_GRAIN & 1)
        clocks += activity->partial_clocks - activity->since[grain];
    return (double)clocks / mpl_max(activity->full_clocks + activity->partial_clocks, 1);
}
