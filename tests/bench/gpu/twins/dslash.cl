/* A work-item takes a site, and gathers from its eight neighbours. Each complex component has a
   plane. The lattice's side is the root of SIDE. */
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

/* i^turns * z */
static inline float2 turned(float2 z, int turns)
{
    float2 odd = turns & 1 ? (float2)(-z.y, z.x) : z;
    return turns & 2 ? -odd : odd;
}

static inline float2 times(float2 a, float2 b)
{
    return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

/* Adds the term from the neighbour ahead or behind. */
static inline __attribute__((always_inline)) void
hop(float2 sum[4][3], global const float2 *in, global const float2 *links, int mu, bool ahead)
{
    uint site = get_global_id(0), stride = 1 << mu * BITS, axis = ((1 << BITS) - 1) * stride;
    uint other = (site & ~axis) | ((ahead ? site + stride : site - stride) & axis);

    float2 u[3][3];
    UNROLLED for (int i = 0; i < 9; i++) {
        float2 z = links[(9 * mu + i) * PLANE + (ahead ? site : other)];
        if (ahead)
            u[i / 3][i % 3] = z;
        else
            u[i % 3][i / 3] = (float2)(z.x, -z.y);
    }
    UNROLLED for (int s = 0; s < 2; s++) {
        int partner = PARTNER(mu, s), turns = TURNS(mu, s) + 2 * ahead;
        float2 v[3];
        UNROLLED for (int c = 0; c < 3; c++)
            v[c] = in[(3 * s + c) * PLANE + other] + turned(in[(3 * partner + c) * PLANE + other], turns);
        UNROLLED for (int c = 0; c < 3; c++) {
            float2 z = times(u[c][0], v[0]) + times(u[c][1], v[1]) + times(u[c][2], v[2]);
            sum[s][c] += z;
            sum[partner][c] += turned(z, -turns);
        }
    }
}

kernel void dslash(global float2 *restrict out, global const float2 *restrict in,
                   global const float2 *restrict links)
{
    float2 sum[4][3];
    UNROLLED for (int i = 0; i < 12; i++)
        sum[i / 3][i % 3] = 0;
    UNROLLED for (int mu = 0; mu < 4; mu++) {
        hop(sum, in, links, mu, true);
        hop(sum, in, links, mu, false);
    }
    UNROLLED for (int i = 0; i < 12; i++)
        out[i * PLANE + get_global_id(0)] = sum[i / 3][i % 3];
}
