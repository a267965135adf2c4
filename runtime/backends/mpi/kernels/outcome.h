/* Brings a kernel's results and faults from all the ranks to the ACU. */
#ifndef MPL_BACKENDS_MPI_KERNELS_OUTCOME_H
#define MPL_BACKENDS_MPI_KERNELS_OUTCOME_H

#include "backends/mpi/names.h"
#include "backends/mpi/share.h"
#include "schedule/combine.h"

/* The lowest PE's fault. */
typedef struct MplKernelFault {
    bool is_set;
    int32_t fault; /* as for mpl_kernel_fault */
    MplName subject;
    int64_t pe, value;
} MplKernelFault;

typedef struct MplOutcome {
    MplTotals totals;
    MplKernelFault fault;
} MplOutcome;

void mpl_fault_keep_lower(MplKernelFault *kept, MplKernelFault other);

/* The ranks that have PEs call it, with the results of each of their sections. `fault` is NULL on
   all of them if none can have one. */
MplOutcome mpl_outcome_gather(const MplShare *share, const MplKernel *kernel,
                              const uint64_t *sections, const MplKernelFault *fault);

#endif
