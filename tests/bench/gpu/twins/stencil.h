/* The host's side of a stencil that goes back and forth between two grids. The job first defines
   the type Cell. A work-item of its kernel `advance` takes 16 bytes of a row. */
#ifndef BENCH_GPU_STENCIL_H
#define BENCH_GPU_STENCIL_H

#include "gpu/twin.h"

static cl_kernel advance;
static cl_mem grids[2];

static void setup(size_t side)
{
    advance = device_kernel("advance");
    for (int i = 0; i < 2; i++)
        grids[i] = device_buffer(side * side * sizeof(Cell));
    device_launch(device_kernel("setup"), (Extent){side * side, 1}, (Extent){256, 1},
                  ARGUMENTS(BUFFER(grids[0])));
}

static void run(size_t side, Extent group)
{
    for (int step = 0; step < STEPS; step++)
        device_launch(advance, (Extent){side * sizeof(Cell) / 16, side}, group,
                      ARGUMENTS(BUFFER(grids[1 - step % 2]), BUFFER(grids[step % 2])));
}

static double value(size_t side, size_t pe)
{
    (void)side;
    Cell cell = 0;
    device_read(grids[STEPS % 2], pe, &cell, sizeof cell);
    return cell;
}

#endif
