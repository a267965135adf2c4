/* Runs kernels on a share. */
#ifndef MPL_BACKENDS_MPI_KERNELS_STEPS_H
#define MPL_BACKENDS_MPI_KERNELS_STEPS_H

#include "backends/mpi/kernels/outcome.h"

typedef struct MplLaunchOrder {
    const MplKernel *kernel;
    const void *captures;
} MplLaunchOrder;

enum { MPL_MOST_STEPS = 64 };

/* As if one after another, and all but the last are fit for mpl_defer. Rank 0 gets the last one's
   results, and any fault. */
MplOutcome mpl_steps_run(MplShare *share, const MplLaunchOrder *launches, int count);

#endif
