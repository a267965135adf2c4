/* Gives the right results, and is not timed. */
#include "peer.h"

#ifndef WHERE
#define WHERE 1
#endif

static float *grids[2];

void job_setup(void)
{
    grids[0] = peer_alloc(ARRAY_SIZE * sizeof(float));
    grids[1] = peer_alloc(ARRAY_SIZE * sizeof(float));
    for (int pe = 0; pe < ARRAY_SIZE; pe++)
        grids[0][pe] = noise_fraction(pe, 0);
}

static float updated(const float *t, int ixproc, int iyproc)
{
    float own = t[pe_at(ixproc, iyproc)];
    float around = t[pe_at(ixproc, iyproc - 1)] + t[pe_at(ixproc, iyproc + 1)] +
                   t[pe_at(ixproc + 1, iyproc)] + t[pe_at(ixproc - 1, iyproc)];
    return WHERE ? own + 0.2F * (around - 4 * own) : own;
}

void peer_work(void)
{
    Range rows = team_share(array_height);
    for (int step = 0; step < STEPS; step++) {
        for (int y = rows.begin; y < rows.end; y++)
            for (int x = 0; x < array_width; x++)
                grids[1 - step % 2][pe_at(x, y)] = updated(grids[step % 2], x, y);
        team_wait();
    }
}

double job_value(int pe)
{
    return grids[STEPS % 2][pe];
}
