/* multigrid SOLVES N. Each level has compact grids of its own, whose rows the threads share out. */
#include "twin.h"

typedef struct Level {
    long n;
    double *u, *f, *r;
} Level;

static Level levels[32];
static int solves, cycles;
static double *squares, reduction;

#define AROUND(v, p) (v[p - 1] + v[p + 1] + v[p - n] + v[p + n])
#define CORNERS(v, p) (v[p - n - 1] + v[p - n + 1] + v[p + n - 1] + v[p + n + 1])

static Range inner_rows(long n)
{
    return team_share_between(1, n - 1);
}

static void sweep(long n, int colour, double *restrict u, const double *restrict f)
{
    Range rows = inner_rows(n);
    for (long y = rows.begin; y < rows.end; y++)
        for (long p = y * n + 1 + ((y + 1 + colour) & 1); p < y * n + n - 1; p += 2)
            u[p] = 0.25 * (f[p] + AROUND(u, p));
}

static void smooth(const Level *level)
{
    for (int colour = 0; colour < 4; colour++) {
        sweep(level->n, colour, level->u, level->f);
        team_wait();
    }
}

static void residual(long n, const double *restrict u, const double *restrict f, double *restrict r)
{
    Range rows = inner_rows(n);
    for (long y = rows.begin; y < rows.end; y++)
        for (long p = y * n + 1; p < y * n + n - 1; p++)
            r[p] = f[p] + AROUND(u, p) - 4 * u[p];
}

static void clear(const Level *level)
{
    Range rows = inner_rows(level->n);
    memset(level->u + rows.begin * level->n, 0,
           (rows.end - rows.begin) * level->n * sizeof(double));
    team_wait();
}

static void coarsen(long n, const double *restrict r, long m, double *restrict f)
{
    Range rows = inner_rows(m);
    for (long y = rows.begin; y < rows.end; y++)
        for (long x = 1; x < m - 1; x++) {
            long p = 2 * y * n + 2 * x;
            f[y * m + x] = r[p] + 0.5 * AROUND(r, p) + 0.25 * CORNERS(r, p);
        }
}

static void correct(long n, double *restrict fine, long m, const double *restrict coarse)
{
    Range rows = inner_rows(n);
    for (long y = rows.begin; y < rows.end; y++) {
        const double *a = coarse + y / 2 * m, *b = coarse + (y + 1) / 2 * m;
        double *u = fine + y * n;
        for (long x = 0; x < m - 1; x++) {
            u[2 * x] += 0.5 * (a[x] + b[x]);
            u[2 * x + 1] += 0.25 * (a[x] + a[x + 1] + b[x] + b[x + 1]);
        }
    }
}

static void cycle(const Level *fine)
{
    const Level *coarse = fine + 1;
    smooth(fine);
    if (fine->n == 3)
        return;
    residual(fine->n, fine->u, fine->f, fine->r);
    team_wait();
    coarsen(fine->n, fine->r, coarse->n, coarse->f);
    clear(coarse);
    cycle(coarse);
    correct(fine->n, fine->u, coarse->n, coarse->u);
    team_wait();
    smooth(fine);
}

static double norm_of(long n, const double *v)
{
    Range rows = inner_rows(n);
    double own = 0, sum = 0;
#pragma omp simd reduction(+ : own)
    for (long p = rows.begin * n; p < rows.end * n; p++)
        own += v[p] * v[p];
    squares[team_member()] = own;
    team_wait();
    for (int member = 0; member < team_size(); member++)
        sum += squares[member];
    return sqrt(sum);
}

static void solve(void)
{
    const Level *top = levels;
    double start = norm_of(top->n, top->f), norm = start;
    int count = 0;
    for (int i = 0; i < solves; i++) {
        clear(top);
        do {
            cycle(top);
            residual(top->n, top->u, top->f, top->r);
            norm = norm_of(top->n, top->r);
            count++;
        } while (norm > 1e-8 * start);
    }
    if (team_member() == 0) {
        cycles = count;
        reduction = norm / start;
    }
}

int main(int argc, char **argv)
{
    long n = argc == 3 ? number(argv[2]) : 0;
    if (n < 3)
        return EXIT_FAILURE;
    solves = number(argv[1]);
    squares = zeroed(omp_get_max_threads(), sizeof *squares);
    for (long m = n, i = 0; m >= 3; m = m / 2 + 1, i++)
        levels[i] = (Level){m, zeroed(m * m, sizeof(double)), zeroed(m * m, sizeof(double)),
                            zeroed(m * m, sizeof(double))};
    double h = 1.0 / (n - 1), sum = 0;
    for (long y = 1; y < n - 1; y++)
        for (long x = 1; x < n - 1; x++)
            levels->f[y * n + x] = h * h * (1 + (x * 7 + y * 13) % 10);
    team_run(solve);
    for (long p = 0; p < n * n; p++)
        sum += levels->u[p];
    printf("checksum %.9e cycles %d residual %.3e\n", sum, cycles, reduction);
    return 0;
}
