#include "peer.h"

typedef float Cell;

static inline Cell stencil(const Cell *north, const Cell *row, const Cell *south, int x)
{
    return row[x] + 0.2F * (north[x] + south[x] + row[x + 1] + row[x - 1] - 4 * row[x]);
}

#include "stencil.h"

void job_setup(void)
{
    STENCIL_SETUP(noise_fraction(pe, 0));
}

void peer_work(void)
{
    stencil_steps(STEPS);
}

double job_value(int pe)
{
    return GRID_AT(grids[STEPS % 2], pe);
}
