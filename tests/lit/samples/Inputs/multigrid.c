/* Usage: multigrid SIDE. The same V-cycles in plain C, with the whole of full weighting. */
#include "twin.h"

typedef double Grid[129][129];

static double around(Grid v, int y, int x)
{
    return v[y][x - 1] + v[y][x + 1] + v[y - 1][x] + v[y + 1][x];
}

static double spread(Grid v, int y, int x)
{
    return v[y][x] + 0.5 * around(v, y, x) +
           0.25 * (v[y - 1][x - 1] + v[y - 1][x + 1] + v[y + 1][x - 1] + v[y + 1][x + 1]);
}

#define INSIDE(n) \
    for (int y = 1; y < (n) - 1; y++) \
        for (int x = 1; x < (n) - 1; x++)

static void relax(int n, Grid u, Grid f)
{
    for (int sweep = 0; sweep < 4; sweep++)
        INSIDE(n) u[y][x] = (x + y + sweep) % 2 ? u[y][x] : 0.25 * (f[y][x] + around(u, y, x));
}

/* Returns its norm. */
static double residual(int n, Grid u, Grid f, Grid r)
{
    double sum = 0;
    INSIDE(n) sum += pow(r[y][x] = f[y][x] + around(u, y, x) - 4 * u[y][x], 2);
    return sqrt(sum);
}

static void cycle(int n, Grid u, Grid f)
{
    Grid r = {0}, coarse_u = {0}, coarse_f = {0}, change = {0};

    relax(n, u, f);
    if (n == 3)
        return;
    residual(n, u, f, r);
    INSIDE(n / 2 + 1) coarse_f[y][x] = spread(r, y + y, x + x);
    cycle(n / 2 + 1, coarse_u, coarse_f);
    INSIDE(n / 2 + 1) change[y + y][x + x] = coarse_u[y][x];
    INSIDE(n) u[y][x] += spread(change, y, x);
    relax(n, u, f);
}

int main(int argc, char **argv)
{
    static Grid u, f, r;
    int n = argument(argc, argv, 33), cycles = 0;
    double h = 1.0 / (n - 1), sum = 0;

    INSIDE(n) f[y][x] = h * h * (1 + (x * 7 + y * 13) % 10);
    for (double start = residual(n, u, f, r); residual(n, u, f, r) > 1e-8 * start; cycles++)
        cycle(n, u, f);
    INSIDE(n) sum += u[y][x];
    printf("checksum %.9e cycles %d\n", sum, cycles);
    return 0;
}
