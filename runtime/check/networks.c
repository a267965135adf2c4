/* Warnings about communication that is defined, but seldom meant. */
#include "abi/check.h"
#include "array/arena.h"
#include "array/pieces.h"
#include "check/report.h"
#include "host/zeroed.h"

typedef struct Send {
    int64_t from, to;
} Send;

/* The first send to a PE in `taken`, which gains the others' destinations; or one from nproc. */
static Send first_collision(int64_t plane, uint64_t *taken, bool takes)
{
    MPL_EACH_PIECE (piece) {
        const int32_t *destinations = mpl_piece_view(piece.pes, plane, sizeof *destinations);
        MPL_EACH_ACTIVE_IN (pe, piece) {
            if (mpl_set_has(taken, destinations[pe]))
                return (Send){pe, destinations[pe]};
            if (takes)
                mpl_set_add(taken, destinations[pe]);
        }
    }
    return (Send){mpl_machine()->nproc, 0};
}

void mpl_checker_router_store(int64_t plane)
{
    static MplWarning warning;
    if (mpl_has_warned(&warning))
        return;
    int64_t words = mpl_pieces(mpl_machine()->nproc, 64);
    uint64_t *taken = MPL_ZEROED(uint64_t, words);
    Send later = first_collision(plane, taken, true);

    if (later.from < mpl_machine()->nproc) {
        mpl_set_add(memset(taken, 0, words * sizeof *taken), later.to);
        mpl_warn_once(&warning,
                      mpl_phrase("router stores collide: %s and %s both store to %s, and only "
                                 "the highest sender's value stays",
                                 mpl_pe_phrase(first_collision(plane, taken, false).from).text,
                                 mpl_pe_phrase(later.from).text, mpl_pe_phrase(later.to).text));
    }
    free(taken);
}

void mpl_checker_inactive_fetch(const MplSubject *variable, int64_t plane)
{
    static MplWarning warning;
    int64_t pe = mpl_first_active();
    if (pe == mpl_machine()->nproc || mpl_has_warned(&warning))
        return;
    const int32_t *sources = mpl_piece_view((MplStretch){pe, pe + 1}, plane, sizeof *sources);

    mpl_warn_once(&warning, mpl_phrase("'%s' is fetched from %s, which was inactive when this "
                                       "function was called, so it is zero there",
                                       variable->name, mpl_pe_phrase(sources[pe]).text));
}

/* The first active PE within so many steps of `from`, or else `from`. */
static int64_t first_in_the_way(const uint64_t *active, int64_t from, int east, int south,
                                uint64_t steps)
{
    int64_t width = mpl_machine()->nxproc, x = from % width, y = from / width;

    for (; steps; steps--) {
        x = mpl_wrap(x + east, width);
        y = mpl_wrap(y + south, mpl_machine()->nyproc);
        if (mpl_set_has(active, y * width + x))
            return y * width + x;
    }
    return from;
}

void mpl_checker_pipeline(int32_t east, int32_t south, int64_t distance)
{
    static MplWarning warning;
    if (!distance || mpl_has_warned(&warning))
        return;
    int sign = distance < 0 ? -1 : 1;
    const uint64_t *active = mpl_active_set();

    MPL_EACH_ACTIVE (pe) {
        int64_t other =
            first_in_the_way(active, pe, sign * east, sign * south, (uint64_t)distance * sign - 1);
        if (other != pe) {
            mpl_warn_once(&warning,
                          mpl_phrase("%s is active inside the xnetp path of %s; a MasPar needs "
                                     "the PEs between to be inactive",
                                     mpl_pe_phrase(other).text, mpl_pe_phrase(pe).text));
            return;
        }
    }
}
