/* Kernels that were put off, and the order in which their pieces run. */
#ifndef MPL_SCHEDULE_BATCH_H
#define MPL_SCHEDULE_BATCH_H

#include "abi/abi.h"

/* Lengths are in PEs. */
typedef struct MplStep {
    const MplKernel *kernel;
    const void *captures;
    int64_t named_bytes, pointed_bytes; /* as in MplFootprint */
    int64_t reach;                      /* it reads other PEs no further away than this */
    int64_t span;      /* or, if not 0, only within aligned spans of this size, a power of two */
    int64_t lag;       /* how far it trails the first step of its pass */
    uint64_t *results; /* only the last step may have any */
} MplStep;

/* The same as launching the steps one after another. */
void mpl_batch_run(MplArray *array, MplStep *steps, int64_t count);

#endif
