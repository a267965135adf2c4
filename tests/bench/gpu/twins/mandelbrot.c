#include "gpu/twin.h"

static cl_kernel escape, escape_wide;
static cl_mem iterations;

static void setup(size_t side)
{
    escape = device_kernel("escape");
    escape_wide = device_kernel("escape_wide");
    iterations = device_buffer(side * side * sizeof(int));
}

static void run(size_t side, Extent group)
{
    device_launch(escape, (Extent){side, side}, group, ARGUMENTS(BUFFER(iterations)));
}

static void run_wide(size_t side, Extent group)
{
    device_launch(escape_wide, (Extent){side / 8, side}, group, ARGUMENTS(BUFFER(iterations)));
}

static double value(size_t side, size_t pe)
{
    (void)side;
    int count = 0;
    device_read(iterations, pe, &count, sizeof count);
    return count;
}

const Twin twin = {setup, run, value, .run_wide = run_wide};
