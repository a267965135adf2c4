/* Runs the batches of a loop after the event, from the number that each PE took part in. */
#include "abi/profile.h"
#include "host/vector.h"
#include "host/zeroed.h"
#include "library/call.h"

void mpl_profile_repeat(MplUnit *unit, int64_t first, int64_t count, int64_t steps)
{
    for (int64_t step = 0; step < steps; step++)
        mpl_profile_run(unit, first + step % count);
}

/* Takes from `set` the PEs that have no step beyond `step`. `next_leaves` holds, by grain, the step
   at which another will go. Returns the least of those, which is INT64_MAX once the set is empty.
 */
MPL_VECTORIZED static int64_t drop_finished(uint64_t *restrict set, int64_t *restrict next_leaves,
                                            const int64_t *restrict steps, int64_t grains,
                                            int64_t step)
{
    int64_t soonest = INT64_MAX;
    for (int64_t grain = 0; grain < grains; grain++) {
        if (next_leaves[grain] <= step) {
            uint64_t before = set[grain], after = 0;
            int64_t least = INT64_MAX;
            for (uint64_t lane = 0; lane < MPL_GRAIN; lane++) {
                int64_t own = steps[grain * MPL_GRAIN + lane];
                uint64_t stays = before >> lane & (own > step);
                int64_t leaves = (own | (stays - 1)) & INT64_MAX;
                after |= stays << lane;
                least = leaves < least ? leaves : least;
            }
            set[grain] = after;
            next_leaves[grain] = least;
        }
        soonest = mpl_min(soonest, next_leaves[grain]);
    }
    return soonest;
}

void mpl_profile_replay(MplUnit *unit, int64_t first, int64_t count)
{
    MplCall call =
        MPL_CALL(MPL_SINGULAR, MPL_SINGULAR, MPL_SINGULAR, MPL_SINGULAR, sizeof(int64_t));
    int64_t grains = mpl_pieces(mpl_machine()->nproc, MPL_GRAIN), soonest = 0;
    int64_t callers = mpl_machine()->active, remaining = mpl_call_scratch(&call, 1);
    const int64_t *steps = mpl_call_view_all(&call, 3);
    int64_t *next_leaves = MPL_ZEROED(int64_t, grains);

    memcpy(MPL_ON_PES(edit, remaining, MPL_BITS), mpl_active_set(), grains * sizeof(uint64_t));
    mpl_machine()->active = remaining;
    for (int64_t step = 0;; step++) {
        if (step == soonest) {
            soonest = drop_finished(MPL_ON_PES(edit, remaining, MPL_BITS), next_leaves, steps,
                                    grains, step);
            MPL_ON_PES(commit);
        }
        if (soonest == INT64_MAX)
            break;
        mpl_profile_run(unit, first + step % count);
    }
    mpl_machine()->active = callers;
    free(next_leaves);
}
