typedef unsigned int8 Cell;

static inline Cell stencil(const uniform Cell north[], const uniform Cell row[],
                           const uniform Cell south[], int x)
{
    Cell neighbours = north[x - 1] + north[x] + north[x + 1] + row[x - 1] + row[x + 1] +
                      south[x - 1] + south[x] + south[x + 1];
    return select((neighbours | row[x]) == (Cell)3, (int8)1, (int8)0);
}

#include "stencil.isph"
