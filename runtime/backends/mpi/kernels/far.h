/* The PEs beyond the margins that a kernel reads: by a long step, or by iproc ^ n or iproc + n. */
#ifndef MPL_BACKENDS_MPI_KERNELS_FAR_H
#define MPL_BACKENDS_MPI_KERNELS_FAR_H

#include "backends/mpi/share.h"

/* Copies them into place, in one message from each rank that has any. */
void mpl_far_borrow(MplShare *share, const MplKernel *kernel, const void *captures);

/* Gives back their pages, or distances that vary would in time fill whole planes. */
void mpl_far_return(MplShare *share, const MplKernel *kernel, const void *captures);

#endif
