#include "gpu/twin.h"

static cl_kernel dslash, dslash_wide;
static cl_mem source, result, links;

/* As in dslash.cl. */
static size_t plane(size_t side)
{
    return side * side + 544;
}

static void setup(size_t side)
{
    dslash = device_kernel("dslash");
    dslash_wide = device_kernel("dslash_wide");
    source = device_buffer(12 * plane(side) * sizeof(cl_float2));
    result = device_buffer(12 * plane(side) * sizeof(cl_float2));
    links = device_buffer(36 * plane(side) * sizeof(cl_float2));
    device_launch(device_kernel("setup"), (Extent){side * side, 1}, (Extent){64, 1},
                  ARGUMENTS(BUFFER(source), BUFFER(links)));
}

static void run(size_t side, Extent group)
{
    device_launch(dslash, (Extent){side * side, 1}, group,
                  ARGUMENTS(BUFFER(result), BUFFER(source), BUFFER(links)));
}

static void run_wide(size_t side, Extent group)
{
    device_launch(dslash_wide, (Extent){side * side / 8, 1}, group,
                  ARGUMENTS(BUFFER(result), BUFFER(source), BUFFER(links)));
}

static double value(size_t side, size_t site)
{
    double sum = 0;
    for (int i = 0; i < 12; i++) {
        float z[2] = {0};
        device_read(result, i * plane(side) + site, z, sizeof z);
        sum += (float)(2 * i + 1) * z[0] + (float)(2 * i + 2) * z[1];
    }
    return sum;
}

const Twin twin = {setup, run, value, .traffic = 480, .run_wide = run_wide};
