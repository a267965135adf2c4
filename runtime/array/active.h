/* Walks over sets of PEs, and the active one above all. */
#ifndef MPL_ARRAY_ACTIVE_H
#define MPL_ARRAY_ACTIVE_H

#include "array/backend.h"
#include "host/numbers.h"

static inline bool mpl_set_has(const uint64_t *set, int64_t pe)
{
    return set[pe >> 6] >> (pe & 63) & 1;
}

static inline void mpl_set_add(uint64_t *set, int64_t pe)
{
    set[pe >> 6] |= UINT64_C(1) << (pe & 63);
}

static inline int64_t mpl_next_bit(const uint64_t *set, int64_t pe, int64_t end, uint64_t invert)
{
    for (; pe < end; pe = (pe | 63) + 1) {
        uint64_t bits = (set[pe >> 6] ^ invert) >> (pe & 63);
        if (bits & 1)
            return pe;
        if (bits)
            return mpl_min(pe + __builtin_ctzll(bits), end);
    }
    return end;
}

/* The first member from `pe` up to `end`, or else `end`. */
static inline int64_t mpl_next_member(const uint64_t *set, int64_t pe, int64_t end)
{
    return mpl_next_bit(set, pe, end, 0);
}

static inline int64_t mpl_next_absent(const uint64_t *set, int64_t pe, int64_t end)
{
    return mpl_next_bit(set, pe, end, UINT64_MAX);
}

#define MPL_EACH_MEMBER(pe, set, begin, end) \
    for (int64_t pe = mpl_next_member(set, begin, end); pe < (end); \
         pe = mpl_next_member(set, pe + 1, end))

/* A view of the current array's active set. */
static inline const uint64_t *mpl_active_set(void)
{
    return MPL_ON_PES(view, mpl_machine()->active, MPL_BITS);
}

/* Or nproc, if there is none. */
static inline int64_t mpl_first_active(void)
{
    if (mpl_current->backend->first_active)
        return MPL_ON_PES(first_active);
    return mpl_next_member(mpl_active_set(), 0, mpl_machine()->nproc);
}

#define MPL_EACH_ACTIVE(pe) \
    for (const uint64_t *pe##_set = mpl_active_set(); pe##_set; pe##_set = NULL) \
        MPL_EACH_MEMBER (pe, pe##_set, 0, mpl_machine()->nproc)

#endif
