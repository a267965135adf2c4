#include "peer.h"

typedef uint8_t Cell;

static inline Cell stencil(const Cell *north, const Cell *row, const Cell *south, int x)
{
    Cell neighbours = north[x - 1] + north[x] + north[x + 1] + row[x - 1] + row[x + 1] +
                      south[x - 1] + south[x] + south[x + 1];
    return (neighbours | row[x]) == 3;
}

#include "stencil.h"

void job_setup(void)
{
    STENCIL_SETUP(noise(pe, 0) & 1);
}

void peer_work(void)
{
    stencil_steps(STEPS);
}

double job_value(int pe)
{
    return GRID_AT(grids[STEPS % 2], pe);
}
