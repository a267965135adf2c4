/* One row at a time, while it is cached. */
#include "square.h"

static void order_pairs(int *pair, int count)
{
    for (int i = 0; i < count; i++) {
        int a = pair[2 * i], b = pair[2 * i + 1];
        pair[2 * i] = a < b ? a : b;
        pair[2 * i + 1] = a < b ? b : a;
    }
}

static void job(int n, Range rows, int runs, unsigned *sum)
{
    int *v = NEW(int);
    for (int run = runs; run > 0; run--) {
        for (int i = rows.begin * n; i < rows.end * n; i++)
            v[i] = HASH(i + run);
        for (int y = rows.begin; y < rows.end; y++)
            for (int step = 0; step < n; step++)
                order_pairs(v + y * n + (step & 1), (n - (step & 1)) / 2);
        for (int i = rows.begin * n; i < rows.end * n; i++)
            sum[i] += v[i];
    }
}
