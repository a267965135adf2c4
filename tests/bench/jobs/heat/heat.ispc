typedef float Cell;

static inline Cell stencil(const uniform Cell north[], const uniform Cell row[],
                           const uniform Cell south[], int x)
{
    return row[x] + 0.2f * (north[x] + south[x] + row[x + 1] + row[x - 1] - 4 * row[x]);
}

#include "stencil.isph"
