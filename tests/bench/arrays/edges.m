/* A 3x3 filter on pixels of the type T, with each kind of edge beside the one that wraps. */
#include "timing.h"

#include <mpl/edge.h>

static plural T from, to;

#define WRAPPED(dy, dx, E) xnetN[dy].xnetE[dx].(E)
#define BORDERED(dy, dx, E) mpl_bordered(dy, dx, E, 0)
#define ROW(AT, dy) (AT(dy, -1, from) + 2 * AT(dy, 0, from) + AT(dy, 1, from))
#define FILTER(name, AT) \
    __attribute__((noinline)) static T name(void) \
    { \
        to = (ROW(AT, -1) + 2 * ROW(AT, 0) + ROW(AT, 1)) / 16; \
        return proc[0].to; \
    }

FILTER(wrapped, WRAPPED)
FILTER(clamped, mpl_clamped)
FILTER(mirrored, mpl_mirrored)
FILTER(bordered, BORDERED)

int main(void)
{
    T (*const filters[])(void) = {wrapped, clamped, mirrored, bordered};
    double least[4] = {0};

    from = iproc % 251;
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < 4; i++)
            TIME(least[i], 3000000 / nproc + 1, filters[i]());
    printf("%dx%d, %zu-byte pixels: wrapping %.3f ns a PE; clamped %.2f, mirrored %.2f, bordered "
           "%.2f times that\n",
           nxproc, nyproc, sizeof(T), least[0] / nproc, least[1] / least[0], least[2] / least[0],
           least[3] / least[0]);
    return 0;
}
