/* Warnings about communication that is defined, but seldom meant. */
#include "abi/check.h"
#include "array/active.h"
#include "array/arena.h"
#include "check/report.h"
#include "host/fault.h"

#include <stdlib.h>
#include <string.h>

void mpl_checker_router_store(int64_t plane)
{
    static MplWarning warning;
    if (mpl_has_warned(&warning))
        return;
    const int32_t *destinations = MPL_ON_PES(view, plane, sizeof *destinations);
    size_t bytes = mpl_machine()->nproc * sizeof(int32_t);
    int32_t *senders = memset(mpl_resize(NULL, bytes), -1, bytes);

    MPL_EACH_ACTIVE (pe) {
        int32_t to = destinations[pe];
        if (senders[to] >= 0) {
            mpl_warn_once(&warning,
                          mpl_phrase("router stores collide: %s and %s both store to %s, and only "
                                     "the highest sender's value stays",
                                     mpl_pe_phrase(senders[to]).text, mpl_pe_phrase(pe).text,
                                     mpl_pe_phrase(to).text));
            break;
        }
        senders[to] = (int32_t)pe;
    }
    free(senders);
}

void mpl_checker_inactive_fetch(const MplSubject *variable, int64_t plane)
{
    static MplWarning warning;
    int64_t pe = mpl_first_active();
    if (pe == mpl_machine()->nproc || mpl_has_warned(&warning))
        return;
    const int32_t *sources = MPL_ON_PES(view, plane, sizeof *sources);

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
