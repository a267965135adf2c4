/* A work-item takes a site or eight, and gathers from its eight neighbours. Each complex
   component has a plane. The lattice's side is the root of SIDE. */
#include "job.h"
#include "jobs/dslash/dslash.h"

#define PLANE (SIDE * SIDE + 544)
#define BITS ((31 - clz(SIDE)) / 2)
#define UNROLLED _Pragma("unroll")

kernel void setup(global float2 *in, global float2 *links)
{
    uint site = get_global_id(0);
    for (int i = 0; i < 12 + 36; i++) {
        float2 z = (float2)(COMPONENT(site, 2 * i), COMPONENT(site, 2 * i + 1));
        *(i < 12 ? &in[i * PLANE + site] : &links[(i - 12) * PLANE + site]) = z;
    }
}

#define INLINE static inline __attribute__((always_inline))

/* The site that lies `step` along an axis. */
INLINE uint neighbour(uint site, int mu, int step)
{
    uint stride = 1 << mu * BITS, axis = ((1 << BITS) - 1) * stride;
    return (site & ~axis) | ((site + step * stride) & axis);
}

INLINE float2 load(global const float2 *plane, int mu, int step)
{
    return plane[neighbour(get_global_id(0), mu, step)];
}

INLINE void store(global float2 *plane, float2 z)
{
    plane[get_global_id(0)] = z;
}

INLINE float16 load_wide(global const float2 *plane, int mu, int step)
{
    uint first = 8 * get_global_id(0);
    float16 z = vload16(0, (global const float *)(plane + (mu ? neighbour(first, mu, step) : first)));
    if (!mu && step > 0)
        z = (float16)(z.s23456789, z.sabcd, z.sef, plane[neighbour(first + 7, mu, step)]);
    if (!mu && step < 0)
        z = (float16)(plane[neighbour(first, mu, step)], z.lo, z.s89ab, z.scd);
    return (float16)(z.even, z.odd);
}

INLINE void store_wide(global float2 *plane, float16 z)
{
    vstore16(z.s08192a3b4c5d6e7f, get_global_id(0), (global float *)plane);
}

#define Complex float2
#define NAMED(name) name
#include "gpu/twins/dslash.inc"
#undef Complex
#undef NAMED
#define Complex float16
#define NAMED(name) name##_wide
#include "gpu/twins/dslash.inc"
