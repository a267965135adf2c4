/* This back end's entries in the table of array/backend.h, by the file that has them. */
#ifndef MPL_BACKENDS_MPI_OPERATIONS_H
#define MPL_BACKENDS_MPI_OPERATIONS_H

#include "backends/mpi/orders.h"

/* queue.c */
void mpl_mpi_launch(MplArray *array, const MplKernel *kernel, const void *captures,
                    uint64_t *results);
void mpl_mpi_defer(MplArray *array, const MplKernel *kernel, const void *captures);
void mpl_mpi_flush(MplArray *array);
void mpl_mpi_discard(MplArray *array);

/* Gives an order after all that the ACU has put off. */
void mpl_mpi_order(MplArray *array, MplOrder *order, const void *arguments, int64_t bytes);

/* memory.c */
void mpl_mpi_read(MplArray *array, int64_t plane, int64_t size, MplStretch pes, void *buffer);
void mpl_mpi_write(MplArray *array, int64_t plane, int64_t size, MplStretch pes,
                   const void *buffer);
void mpl_mpi_put(MplArray *array, MplStrip to, const void *buffer, int64_t pitch);
void mpl_mpi_copy(MplArray *array, MplStrip to, int64_t from_pe, int64_t from_offset);
void mpl_mpi_copy_planes(MplArray *array, int64_t to, int64_t from, int64_t bytes);
void mpl_mpi_zero(MplArray *array, int64_t offset, int64_t bytes);
void mpl_mpi_fill(MplArray *array, int64_t plane, const void *value, int64_t size);

/* scan.c */
void mpl_mpi_scan(MplArray *array, MplCombination combination, MplOperands operands);
void mpl_mpi_enumerate(MplArray *array, MplOperands operands);
MplBounds mpl_mpi_bounds(MplArray *array, int64_t plane, int64_t size);
int64_t mpl_mpi_first_active(MplArray *array);

/* Gives the active PEs their numbers among them, in an array by iproc. All ranks call it. */
void mpl_share_enumerate(const MplShare *share, int32_t *numbers);

/* router.c */
void mpl_mpi_send(MplArray *array, MplCombination combination, MplOperands operands, int64_t limit);
void mpl_mpi_deliver(MplArray *array, MplDelivery delivery);

/* Each in the file of its name, and rank with sort. */
void mpl_mpi_rank(MplArray *array, MplScalar type, MplOperands operands);
void mpl_mpi_sort(MplArray *array, MplScalar type, MplOperands operands);
void mpl_mpi_move(MplArray *array, const MplMove *move);
void mpl_mpi_xnet_copy(MplArray *array, MplXnetCopy copy);
bool mpl_mpi_gather_near(MplArray *array, int64_t values, int64_t addresses, int64_t size);

#endif
