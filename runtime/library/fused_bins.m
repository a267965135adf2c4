/* Real functions for reduceBins, for a program that takes one's address. */
#include "array/families.h"

#include <mpl/bins.h>

#define DEFINE(name, T, ...) \
    void real_bins##name(void *, int, plural int, plural T) __asm__("reduceBins" #name) \
        __attribute__((weak)); \
    void real_bins##name(void *bins, int count, plural int index, plural T value) \
    { \
        reduceBins##name(bins, count, index, value); \
    }

MPL_COMBINATIONS(DEFINE)
