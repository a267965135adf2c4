/* A work-item takes four cells of a row. The sums stay on the device, so the host never waits:
   sums[2 * step] is r.r before a step, and the next one is that step's p.q. */
#include "job.h"
#include "jobs/cg/cg.h"

#define GROUP 256
#define PITCH (SIDE / 4)

/* Gives each group's sum its place in `totals`. */
static inline void add_up(global double *totals, local double *shared, double4 terms)
{
    uint item = get_local_id(0);
    shared[item] = (terms.x + terms.y) + (terms.z + terms.w);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < 16)
        for (int i = 16; i < GROUP; i += 16)
            shared[item] += shared[item + i];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item == 0) {
        double sum = 0;
        for (int i = 0; i < 16; i++)
            sum += shared[i];
        totals[get_group_id(0)] = sum;
    }
}

kernel void setup(global double *b)
{
    b[get_global_id(0)] = SOURCE(get_global_id(0));
}

kernel void finish(global double *sums, int place, global const double4 *partials)
{
    local double shared[GROUP];
    double4 sum = 0;
    for (uint i = get_local_id(0); i < SIDE * PITCH / GROUP / 4; i += GROUP)
        sum += partials[i];
    add_up(sums + place, shared, sum);
}

kernel void start(global double4 *restrict x, global double4 *restrict r, global double4 *restrict p,
                  global const double4 *restrict b, global double *restrict partials)
{
    local double shared[GROUP];
    uint i = get_global_id(0);
    x[i] = 0;
    r[i] = p[i] = b[i];
    add_up(partials, shared, b[i] * b[i]);
}

kernel void apply(global double4 *restrict q, global const double4 *restrict p,
                  global double *restrict partials)
{
    local double shared[GROUP];
    uint i = get_global_id(0), x = i % PITCH;
    global const double *row = (global const double *)(p + i - x);
    double4 here = p[i];
    double4 north = p[(i - PITCH) % (SIDE * PITCH)], south = p[(i + PITCH) % (SIDE * PITCH)];
    double4 east = (double4)(here.yzw, row[(4 * x + 4) % SIDE]);
    double4 west = (double4)(row[(4 * x - 1) % SIDE], here.xyz);
    double4 result = DIAGONAL * here - (north + south + east + west);
    q[i] = result;
    add_up(partials, shared, here * result);
}

kernel void descend(global double4 *restrict r, global const double4 *restrict q,
                    global const double *restrict sums, int step, global double *restrict partials)
{
    local double shared[GROUP];
    uint i = get_global_id(0);
    double4 rest = r[i] - sums[2 * step] / sums[2 * step + 1] * q[i];
    r[i] = rest;
    add_up(partials, shared, rest * rest);
}

/* x moves here, where p is read anyway. */
kernel void turn(global double4 *restrict x, global double4 *restrict p,
                 global const double4 *restrict r, global const double *restrict sums, int step)
{
    uint i = get_global_id(0);
    x[i] += sums[2 * step] / sums[2 * step + 1] * p[i];
    p[i] = r[i] + sums[2 * step + 2] / sums[2 * step] * p[i];
}
