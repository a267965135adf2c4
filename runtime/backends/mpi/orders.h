/* Rank 0 is the ACU, and runs the program. The other ranks never reach main. They wait for its
   orders, each of which is a function that all ranks then call, rank 0 included. */
#ifndef MPL_BACKENDS_MPI_ORDERS_H
#define MPL_BACKENDS_MPI_ORDERS_H

#include "backends/mpi/share.h"

/* It gets this rank's share, and a copy of the arguments. Addresses in those are rank 0's. */
typedef void MplOrder(MplShare *share, const void *arguments);

/* Returns when rank 0 has done its own part. */
void mpl_order(MplArray *array, MplOrder *order, const void *arguments, int64_t bytes);

/* Gives the array a new share on each rank. Returns rank 0's, or NULL if any has no room. */
const MplShare *mpl_order_shares(MplArray *array);

#endif
