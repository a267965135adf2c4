/* Diffusion in a slab with fixed walls. Each PE has a column of doubles behind p_malloc pointers. */
#include "job.h"

typedef struct Slab {
    int depth;
    plural double *now, *next;
} Slab;

static void diffuse(Slab *slab)
{
    plural double *u = slab->now, *v = slab->next;
    if (ixproc > 0 && ixproc < nxproc - 1 && iyproc > 0 && iyproc < nyproc - 1)
        for (int z = 1; z < slab->depth - 1; z++)
            v[z] = 0.25 * u[z] + 0.125 * (xnetN[1].u[z] + xnetS[1].u[z] + xnetE[1].u[z] +
                                          xnetW[1].u[z] + u[z - 1] + u[z + 1]);
    slab->now = v;
    slab->next = u;
}

int main(int argc, char **argv)
{
    Slab slab = {8, p_malloc(8 * sizeof(double)), p_malloc(8 * sizeof(double))};
    for (int z = 0; z < slab.depth; z++)
        slab.now[z] = slab.next[z] = HASH(iproc + z * nproc) % 1000;
    for (int run = atoi(argv[1]); run > 0; run--)
        diffuse(&slab);
    REPORT((plural int)(slab.now[3] * 1024));
}
