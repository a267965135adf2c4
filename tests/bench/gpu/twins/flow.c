#include "gpu/twin.h"

static cl_kernel advance, advance_wide;
static cl_mem grids[2], solid;

/* As in flow.cl. */
static size_t plane(size_t side)
{
    return side * side + 1088;
}

static void setup(size_t side)
{
    advance = device_kernel("advance");
    advance_wide = device_kernel("advance_wide");
    solid = device_buffer(side * side + 128);
    for (int i = 0; i < 2; i++) {
        grids[i] = device_buffer(9 * plane(side) * sizeof(float));
        device_launch(device_kernel("setup"), (Extent){side, side}, (Extent){64, 1},
                      ARGUMENTS(BUFFER(grids[i]), BUFFER(solid)));
    }
}

static void take_steps(cl_kernel kernel, Extent range, Extent group)
{
    for (int step = 0; step < STEPS; step++)
        device_launch(
            kernel, range, group,
            ARGUMENTS(BUFFER(grids[1 - step % 2]), BUFFER(grids[step % 2]), BUFFER(solid)));
}

static void run(size_t side, Extent group)
{
    take_steps(advance, (Extent){side, side}, group);
}

static void run_wide(size_t side, Extent group)
{
    take_steps(advance_wide, (Extent){side / 8, side}, group);
}

static double value(size_t side, size_t pe)
{
    double sum = 0;
    for (int i = 0; i < 9; i++) {
        float f = 0;
        device_read(grids[STEPS % 2], i * plane(side) + pe, &f, sizeof f);
        sum += (i + 1.0) * f;
    }
    return sum;
}

const Twin twin = {setup, run, value, .traffic = (2 * 9 * 4 + 1) * STEPS, .run_wide = run_wide};
