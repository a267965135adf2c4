/* The peers' frame for a job that computes each cell of a torus from the cells around it. The job
   first defines the type Cell and the function `Cell stencil(north, row, south, x)`. */
#ifndef BENCH_STENCIL_H
#define BENCH_STENCIL_H

void stencil_rows(const Cell *restrict from, Cell *restrict to, int width, int height, int pitch,
                  int begin, int end);

#ifndef WITH_ISPC
void stencil_rows(const Cell *restrict from, Cell *restrict to, int width, int height, int pitch,
                  int begin, int end)
{
    for (int y = begin; y < end; y++) {
        const Cell *north = from + (y == 0 ? height - 1 : y - 1) * pitch, *row = from + y * pitch;
        const Cell *south = from + (y == height - 1 ? 0 : y + 1) * pitch;
        Cell *out = to + y * pitch;
#pragma omp simd
        for (int x = 0; x < width; x++)
            out[x] = stencil(north, row, south, x);
        GRID_WRAP_ROW(out, width);
    }
}
#endif

static Cell *grids[2];

/* Starts from grids[0], and goes back and forth. */
static void stencil_steps(int steps)
{
    Range rows = team_share(array_height);
    for (int step = 0; step < steps; step++) {
        if (step)
            team_wait();
        stencil_rows(grids[step % 2], grids[1 - step % 2], array_width, array_height,
                     grid_pitch(sizeof(Cell)), rows.begin, rows.end);
    }
}

#define STENCIL_SETUP(value_at_pe) \
    grids[0] = grid_alloc(sizeof(Cell)); \
    grids[1] = grid_alloc(sizeof(Cell)); \
    GRID_FILL(grids[0], value_at_pe)

#endif
