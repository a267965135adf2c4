/* The same steps in the same order: each adds one outer product to the whole matrix. */
#include "square.h"

static void add_multiple(int n, double *restrict row, const double *restrict other, double factor)
{
    for (int x = 0; x < n; x++)
        row[x] += factor * other[x];
}

static void job(int n, Range rows, int runs, unsigned *sum)
{
    double *a = NEW(double), *b = NEW(double), *c = NEW(double);
    for (int run = runs; run > 0; run--) {
        for (int i = rows.begin * n; i < rows.end * n; i++) {
            a[i] = (int)(HASH(i + run) & 63);
            b[i] = (int)(HASH(i - run) & 63);
            c[i] = 0;
        }
        team_wait();
        for (int k = 0; k < n; k++)
            for (int y = rows.begin; y < rows.end; y++)
                add_multiple(n, c + y * n, b + k * n, a[y * n + k]);
        team_wait();
        for (int i = rows.begin * n; i < rows.end * n; i++)
            sum[i] += (int)c[i];
    }
}
