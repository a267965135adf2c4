/* Step k changes nothing in row k, so the other rows read it where it lies. */
#include "square.h"

static void widen(int n, int *restrict row, const int *restrict second, int first)
{
    for (int x = 0; x < n; x++) {
        int narrowest = MIN(first, second[x]);
        row[x] = MAX(narrowest, row[x]);
    }
}

static void job(int n, Range rows, int runs, unsigned *sum)
{
    int *width = NEW(int);
    for (int run = runs; run > 0; run--) {
        for (int i = rows.begin * n; i < rows.end * n; i++)
            width[i] = HASH(i + run) % 10000;
        team_wait();
        for (int k = 0; k < n; k++) {
            for (int y = rows.begin; y < rows.end; y++)
                if (y != k)
                    widen(n, width + y * n, width + k * n, width[y * n + k]);
            team_wait();
        }
        for (int i = rows.begin * n; i < rows.end * n; i++)
            sum[i] += width[i];
    }
}
