/* Where PE memory lies in the host's. Only a back end may include this. */
#ifndef MPL_BACKENDS_THREADS_PLANES_H
#define MPL_BACKENDS_THREADS_PLANES_H

#include "array/backend.h"

/* Where the typed plane, the set, or the first plane of words at this offset starts. */
static inline void *mpl_plane(const MplArray *array, int64_t offset)
{
    return array->machine.memory + offset * array->machine.stride;
}

/* One byte, in the word layout. */
static inline char *mpl_byte(const MplArray *array, int64_t pe, int64_t offset)
{
    return (char *)mpl_plane(array, offset & -4) + 4 * pe + (offset & 3);
}

static inline const uint64_t *mpl_active_bits(const MplArray *array)
{
    return mpl_plane(array, array->machine.active);
}

#endif
