/* Walks over the active set. */
#ifndef MPL_ARRAY_ACTIVE_H
#define MPL_ARRAY_ACTIVE_H

#include "abi/abi.h"
#include "host/numbers.h"

#include <stdbool.h>

static inline bool mpl_is_active(int64_t pe)
{
    return mpl_machine.active[pe >> 6] >> (pe & 63) & 1;
}

static inline int64_t mpl_next_bit(int64_t pe, int64_t end, uint64_t invert)
{
    for (; pe < end; pe = (pe | 63) + 1) {
        uint64_t bits = (mpl_machine.active[pe >> 6] ^ invert) >> (pe & 63);
        if (bits & 1)
            return pe;
        if (bits)
            return mpl_min(pe + __builtin_ctzll(bits), end);
    }
    return end;
}

/* The first active PE from `pe` up to `end`, or else `end`. */
static inline int64_t mpl_next_active(int64_t pe, int64_t end)
{
    return mpl_next_bit(pe, end, 0);
}

static inline int64_t mpl_next_inactive(int64_t pe, int64_t end)
{
    return mpl_next_bit(pe, end, UINT64_MAX);
}

#define MPL_EACH_ACTIVE(pe, begin, end) \
    for (int64_t pe = mpl_next_active(begin, end); pe < (end); pe = mpl_next_active(pe + 1, end))

#endif
