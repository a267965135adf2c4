/* Runs kernels, on several threads where that pays. */
#ifndef MPL_SCHEDULE_LAUNCH_H
#define MPL_SCHEDULE_LAUNCH_H

#include "abi/abi.h"

#include <stdbool.h>

/* Takes note of the array's shape and of the environment. */
void mpl_launch_prepare(void);

/* The most threads that a kernel may get. */
int mpl_launch_threads(void);

/* Whether work that is split in order to share it may in fact be shared. */
bool mpl_launch_has_threads(void);

/* Whether MPL_SPLIT asks for all work to be split, however little there is. */
bool mpl_launch_always_splits(void);

/* Defines `static void name(const Context *)`, which runs body(context, begin, end) over the array
   as a kernel of the runtime's own. `end` may pass nproc, up to a multiple of MPL_GRAIN. */
#define MPL_KERNEL(name, Context, body, kernel_flags) \
    static void name##_range(const void *context, int64_t begin, int64_t end, \
                             uint64_t *results __attribute__((unused))) \
    { \
        body((const Context *)context, begin, end); \
    } \
    static void name(const Context *context) \
    { \
        static MplKernel kernel = {.run = name##_range, .cost = 16, .flags = (kernel_flags)}; \
        mpl_launch(&kernel, context, 0); \
    }

#endif
