/* Step k changes nothing in row k, so the other rows read it where it lies. */
#include "square.h"

static void relax(int n, int *restrict row, const int *restrict from, int to)
{
    for (int x = 0; x < n; x++)
        row[x] = MIN(to + from[x], row[x]);
}

static void job(int n, Range rows, int runs, unsigned *sum)
{
    int *d = NEW(int);
    for (int run = runs; run > 0; run--) {
        for (int i = rows.begin * n; i < rows.end * n; i++)
            d[i] = HASH(i + run) % 1000 + 1;
        team_wait();
        for (int k = 0; k < n; k++) {
            for (int y = rows.begin; y < rows.end; y++)
                if (y != k)
                    relax(n, d + y * n, d + k * n, d[y * n + k]);
            team_wait();
        }
        for (int i = rows.begin * n; i < rows.end * n; i++)
            sum[i] += d[i];
    }
}
