/* What the peers share: OpenMP's team, and memory laid out with care.

   A job's C file holds its data, its threading and its inner loops. With WITH_ISPC defined, the
   inner loops come from its ISPC file instead. */
#ifndef BENCH_PEER_H
#define BENCH_PEER_H

#include "job.h"
#include "team.h"

#include <stddef.h>
#include <stdint.h>

extern int array_width, array_height;
#define ARRAY_SIZE (array_width * array_height)

/* The PE in a column and a row, each of which may lie one beyond the array's edge. */
static inline int pe_at(int x, int y)
{
    return (y + array_height) % array_height * array_width + (x + array_width) % array_width;
}

/* One run of the job. Every thread of the team calls it. */
void peer_work(void);

/* Zeroed and aligned to a cache line. Blocks are staggered, so that they share no cache sets. */
void *peer_alloc(size_t size);

/* A grid has a spare row above and below, and a spare cache line between rows. They can hold
   copies of the opposite edges, so that loops over a torus are whole vectors and nothing else. */
void *grid_alloc(size_t element_size);

static inline int grid_pitch(size_t element_size)
{
    return array_width + (int)(64 / element_size);
}

static inline int grid_index(size_t element_size, int pe)
{
    return pe / array_width * grid_pitch(element_size) + pe % array_width;
}

#define GRID_AT(grid, pe) ((grid)[grid_index(sizeof *(grid), pe)])

#define GRID_WRAP_ROW(row, width) ((row)[-1] = (row)[(width) - 1], (row)[width] = (row)[0])

#define GRID_FILL(grid, value_at_pe) \
    for (int y = 0, pe = 0; y < array_height; y++) { \
        __typeof__(grid) row = &GRID_AT(grid, pe); \
        for (int x = 0; x < array_width; x++, pe++) \
            row[x] = (value_at_pe); \
        GRID_WRAP_ROW(row, array_width); \
    }

#endif
