/* Cleared ACU memory, for `free` to give back. */
#ifndef MPL_HOST_ZEROED_H
#define MPL_HOST_ZEROED_H

#include "host/fault.h"

#include <stdlib.h>
#include <string.h>

static inline void *mpl_zeroed(size_t bytes)
{
    return memset(mpl_resize(NULL, bytes), 0, bytes);
}

#define MPL_ZEROED(T, count) ((T *)mpl_zeroed(sizeof(T) * (size_t)(count)))

#endif
