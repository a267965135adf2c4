/* A work-item takes four cells of a row, so that its loads and its store are 16 bytes wide. */
#include "job.h"

#define PITCH (SIDE / 4)

kernel void setup(global float *t)
{
    t[get_global_id(0)] = noise_fraction(get_global_id(0), 0);
}

kernel void advance(global float4 *restrict to, global const float4 *restrict from)
{
    uint x = get_global_id(0), y = get_global_id(1);
    global const float *row = (global const float *)(from + y * PITCH);
    float4 t = from[y * PITCH + x];
    float4 north = from[(y - 1) % SIDE * PITCH + x], south = from[(y + 1) % SIDE * PITCH + x];
    float4 east = (float4)(t.yzw, row[(4 * x + 4) % SIDE]);
    float4 west = (float4)(row[(4 * x - 1) % SIDE], t.xyz);
    to[y * PITCH + x] = t + 0.2f * (north + south + east + west - 4 * t);
}
