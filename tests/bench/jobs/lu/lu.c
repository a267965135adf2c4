/* Each step shares out the rows that are left. */
#include "square.h"

static void eliminate(int n, int k, float *restrict row, const float *restrict pivot)
{
    float factor = row[k] /= pivot[k];
    for (int x = k + 1; x < n; x++)
        row[x] -= factor * pivot[x];
}

static void job(int n, Range rows, int runs, unsigned *sum)
{
    float *a = NEW(float);
    for (int run = runs; run > 0; run--) {
        for (int y = rows.begin; y < rows.end; y++)
            for (int x = 0; x < n; x++)
                a[y * n + x] = HASH(y * n + x + run) % 100 + (x == y ? 100 * n : 0);
        team_wait();
        for (int k = 0; k < n - 1; k++) {
            Range below = team_share_between(k + 1, n);
            for (int y = below.begin; y < below.end; y++)
                eliminate(n, k, a + y * n, a + k * n);
            team_wait();
        }
        for (int i = rows.begin * n; i < rows.end * n; i++)
            sum[i] += (int)(a[i] * 16);
    }
}
