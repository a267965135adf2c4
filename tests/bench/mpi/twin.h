/* What the hand-written MPI versions share. Each rank has a strip of whole rows, with a spare row
   above and below, and spare cells between rows for the torus. */
#ifndef BENCH_MPI_TWIN_H
#define BENCH_MPI_TWIN_H

#include "job.h"

#include <mpi.h>
#include <stddef.h>

typedef struct Strip {
    int width, height, pitch;
    int first_row;
} Strip;

extern Strip strip;

/* A twin has these. All ranks call the first two, and the PE's owner the last. */
void twin_setup(void);
void twin_run(void);
double twin_value(int column, int row);

/* Sets strip.pitch. Returns the first cell of the strip's first row. */
void *strip_alloc(size_t cell_size);

/* Starts to send the first and the last row to the neighbours, and to receive theirs. */
void strip_exchange(void *grid, size_t cell_size);
void strip_wait(void);

#define WRAP_ROW(row) ((row)[-1] = (row)[strip.width - 1], (row)[strip.width] = (row)[0])

#endif
