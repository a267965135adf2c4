/* Heat diffusion. The inner rows are computed while the halos travel. */
#include "twin.h"

static float *grids[2];

void twin_setup(void)
{
    grids[0] = strip_alloc(sizeof(float));
    grids[1] = strip_alloc(sizeof(float));
    for (int y = 0; y < strip.height; y++) {
        float *row = grids[0] + (ptrdiff_t)y * strip.pitch;
        for (int x = 0; x < strip.width; x++)
            row[x] = noise_fraction((strip.first_row + y) * strip.width + x, 0);
        WRAP_ROW(row);
    }
}

static void step_rows(const float *restrict from, float *restrict to, int begin, int end)
{
    ptrdiff_t pitch = strip.pitch;
    int width = strip.width;

    for (int y = begin; y < end; y++) {
        const float *row = from + y * pitch, *north = row - pitch, *south = row + pitch;
        float *out = to + y * pitch;
#pragma omp simd
        for (int x = 0; x < width; x++)
            out[x] = row[x] + 0.2F * (north[x] + south[x] + row[x + 1] + row[x - 1] - 4 * row[x]);
        WRAP_ROW(out);
    }
}

void twin_run(void)
{
    for (int step = 0; step < STEPS; step++) {
        float *from = grids[step % 2], *to = grids[1 - step % 2];
        strip_exchange(from, sizeof *from);
        step_rows(from, to, 1, strip.height - 1);
        strip_wait();
        step_rows(from, to, 0, 1);
        step_rows(from, to, strip.height - 1, strip.height);
    }
}

double twin_value(int column, int row)
{
    return grids[STEPS % 2][row * strip.pitch + column];
}
