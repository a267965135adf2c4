/* The margins of a share, which hold copies of its two neighbours' PEs. Every rank keeps the same
   account of which are fresh and which are needed, so they exchange them without asking. */
#ifndef MPL_BACKENDS_MPI_KERNELS_HALOS_H
#define MPL_BACKENDS_MPI_KERNELS_HALOS_H

#include "backends/mpi/kernels/accesses.h"

/* A batch is planned from its last kernel to its first. Returns how far into the margins this one
   must run, to make what the later ones need, and notes what it needs itself. */
MplMargins mpl_halos_plan(MplShare *share, const MplKernel *kernel, const void *captures);

/* Brings what is needed and not fresh, in one message from each neighbour. */
void mpl_halos_exchange(MplShare *share);

/* The kernel is about to run, so what it writes is stale. */
void mpl_halos_note_writes(MplShare *share, const MplKernel *kernel, const void *captures);

/* Anything may be stale. */
void mpl_halos_forget(MplShare *share);

#endif
