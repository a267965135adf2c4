/* Small integer helpers. */
#ifndef MPL_HOST_NUMBERS_H
#define MPL_HOST_NUMBERS_H

#include <stdint.h>

static inline int64_t mpl_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t mpl_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t mpl_clamp(int64_t value, int64_t low, int64_t high)
{
    return mpl_max(low, mpl_min(value, high));
}

/* How many pieces of size `unit` it takes to hold `value`. */
static inline int64_t mpl_pieces(int64_t value, int64_t unit)
{
    return (value + unit - 1) / unit;
}

/* `unit` is a power of two. */
static inline int64_t mpl_round_up(int64_t value, int64_t unit)
{
    return (value + unit - 1) & -unit;
}

/* A position on a ring: never negative. */
static inline int64_t mpl_wrap(int64_t value, int64_t size)
{
    value %= size;
    return value < 0 ? value + size : value;
}

#endif
