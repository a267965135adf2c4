#include "peer.h"

typedef uint8_t Cell;

static inline Cell min(Cell a, Cell b)
{
    return MIN(a, b);
}

static inline Cell max(Cell a, Cell b)
{
    return MAX(a, b);
}

static inline Cell least(Cell a, Cell b, Cell c)
{
    return min(min(a, b), c);
}

static inline Cell greatest(Cell a, Cell b, Cell c)
{
    return max(max(a, b), c);
}

static inline Cell middle(Cell a, Cell b, Cell c)
{
    return max(min(a, b), min(max(a, b), c));
}

static inline Cell stencil(const Cell *north, const Cell *row, const Cell *south, int x)
{
    Cell nw = north[x - 1], n = north[x], ne = north[x + 1];
    Cell w = row[x - 1], here = row[x], e = row[x + 1];
    Cell sw = south[x - 1], s = south[x], se = south[x + 1];
    return middle(greatest(least(nw, w, sw), least(n, here, s), least(ne, e, se)),
                  middle(middle(nw, w, sw), middle(n, here, s), middle(ne, e, se)),
                  least(greatest(nw, w, sw), greatest(n, here, s), greatest(ne, e, se)));
}

#include "stencil.h"

void job_setup(void)
{
    STENCIL_SETUP(noise(pe, 0));
}

void peer_work(void)
{
    stencil_steps(1);
}

double job_value(int pe)
{
    return GRID_AT(grids[1], pe);
}
