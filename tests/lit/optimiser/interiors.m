// The tiles between a row's edges get a body that tests for none of them.
// RUN: %everywhere %s
// RUN: %mplc %s -o %t
// RUN: for w in 1 31 64 96 130 256 333; do MPL_SHAPE=${w}x9 %t | grep -x ok || exit 1; done
#include "check.h"

#include <limits.h>

static plural int u, v;

static __attribute__((noinline)) void walls(int column, int slant, int far)
{
    plural int is_top = iyproc == 0;
    u = iproc;
    fflush(stdout);
    v = xnetE[far].u + xnetW[1].u;
    if (ixproc == column)
        v = -1;
    if (is_top || ixproc == nxproc - 1)
        v += 1000;
    if (ixproc - iyproc >= slant && ixproc < nxproc - 2)
        v *= 2;
    EACH(v, ((x == column ? -1 : at(x + far, y) + at(x - 1, y)) + 1000 * (!y || x == nxproc - 1)) *
                (x - y >= slant && x < nxproc - 2 ? 2 : 1));
}

int main(void)
{
    const int values[] = {0, 1, 40, nxproc / 2, nxproc - 1, nxproc, -3, INT_MAX, INT_MIN};
    for (int i = 0; i < 9; i++)
        for (int j = 0; j < 9; j++)
            walls(values[i], values[j], values[(i + j) % 7]);
    puts("ok");
}
