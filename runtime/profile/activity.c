#include "profile/activity.h"

#include "machine/numbers.h"
#include "machine/vector.h"
#include "profile/zeroed.h"

MplActivity mpl_activity_new(void)
{
    int64_t tiles = mpl_pieces(mpl_machine.nproc, MPL_TILE);
    return (MplActivity){.by_tile = MPL_ZEROED(int64_t, tiles),
                         .by_pe = MPL_ZEROED(int64_t, tiles *MPL_TILE)};
}

void mpl_activity_free(MplActivity *activity)
{
    free(activity->by_tile);
    free(activity->by_pe);
}

MPL_VECTORIZED static int64_t credit_set(int64_t *restrict by_tile, int64_t *restrict by_pe,
                                         const uint64_t *restrict set, int64_t tiles,
                                         int64_t clocks)
{
    int64_t count = 0;
    for (int64_t tile = 0; tile < tiles; tile++) {
        uint64_t bits = set[tile];
        count += __builtin_popcountll(bits);
        if (bits == UINT64_MAX)
            by_tile[tile] += clocks;
        else if (bits)
            for (uint64_t lane = 0; lane < MPL_TILE; lane++)
                by_pe[tile * MPL_TILE + lane] += clocks & -(int64_t)(bits >> lane & 1);
    }
    return count;
}

int64_t mpl_activity_add(MplActivity *activity, int64_t clocks)
{
    activity->clocks += clocks;
    if (mpl_machine.active != mpl_machine.everyone)
        return credit_set(activity->by_tile, activity->by_pe, mpl_machine.active,
                          mpl_pieces(mpl_machine.nproc, MPL_TILE), clocks);
    activity->of_everyone += clocks;
    return mpl_machine.nproc;
}

int64_t mpl_activity_of(const MplActivity *activity, int64_t pe)
{
    return activity->of_everyone + activity->by_tile[pe / MPL_TILE] + activity->by_pe[pe];
}
