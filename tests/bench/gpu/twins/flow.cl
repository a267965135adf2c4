/* Each cell pulls from its neighbours and collides in one pass, with a plane for each direction.
   Solid cells, the inlet and the outlet never change, so no index has to wrap. */
#include "jobs/flow/flow.h"

/* Planes are kept from lying a power of two apart. */
#define PLANE (SIDE * SIDE + 1088)
#define MARGIN 64 /* round `solid` */
#define UNROLLED _Pragma("unroll")

constant int cx[9] = EASTWARD, cy[9] = SOUTHWARD, opposite[9] = OPPOSITES;
constant float w[9] = WEIGHTS;

#define EQUILIBRIUM(name, T) \
    static inline T name(int i, T rho, T ux, T uy) \
    { \
        T cu = 3 * ((float)cx[i] * ux + (float)cy[i] * uy); \
        return w[i] * rho * (1 + cu + 0.5f * cu * cu - 1.5f * (ux * ux + uy * uy)); \
    }
EQUILIBRIUM(equilibrium, float)
EQUILIBRIUM(equilibrium_wide, float8)

kernel void setup(global float *f, global char *solid)
{
    int x = get_global_id(0), y = get_global_id(1), p = y * SIDE + x;
    solid[MARGIN + p] = IS_SOLID(x, y, SIDE, SIDE);
    for (int i = 0; i < 9; i++)
        f[i * PLANE + p] = equilibrium(i, 1, INFLOW, 0);
}

kernel void advance(global float *restrict to, global const float *restrict f,
                    global const char *restrict solid)
{
    int x = get_global_id(0), p = get_global_id(1) * SIDE + x;
    solid += MARGIN;
    if (x == 0 || x == SIDE - 1 || solid[p])
        return;

    float g[9], rho = 0, ux = 0, uy = 0;
    UNROLLED for (int i = 0; i < 9; i++) {
        int source = p - cx[i] - cy[i] * SIDE;
        g[i] = f[solid[source] ? opposite[i] * PLANE + p : i * PLANE + source];
        rho += g[i];
        ux += cx[i] * g[i];
        uy += cy[i] * g[i];
    }
    ux /= rho;
    uy /= rho;
    UNROLLED for (int i = 0; i < 9; i++)
        to[i * PLANE + p] = g[i] + OMEGA * (equilibrium(i, rho, ux, uy) - g[i]);
}

#define FLOATS(index) vload8(0, f + (index))
#define ARE_SOLID(index) (convert_int8(vload8(0, solid + MARGIN + (index))) != 0)

kernel void advance_wide(global float *restrict to, global const float *restrict f,
                         global const char *restrict solid)
{
    int x = 8 * get_global_id(0), y = get_global_id(1), p = y * SIDE + x;
    if (y == 0 || y == SIDE - 1)
        return;

    float8 g[9], rho = 0, ux = 0, uy = 0;
    UNROLLED for (int i = 0; i < 9; i++) {
        int source = p - cx[i] - cy[i] * SIDE;
        g[i] = ARE_SOLID(source) ? FLOATS(opposite[i] * PLANE + p) : FLOATS(i * PLANE + source);
        rho += g[i];
        ux += (float)cx[i] * g[i];
        uy += (float)cy[i] * g[i];
    }
    ux /= rho;
    uy /= rho;
    int8 column = x + (int8)(0, 1, 2, 3, 4, 5, 6, 7);
    int8 stays = ARE_SOLID(p) | column == 0 | column == SIDE - 1;
    UNROLLED for (int i = 0; i < 9; i++)
        *(global float8 *)(to + i * PLANE + p) =
            stays ? FLOATS(i * PLANE + p) : g[i] + OMEGA * (equilibrium_wide(i, rho, ux, uy) - g[i]);
}
