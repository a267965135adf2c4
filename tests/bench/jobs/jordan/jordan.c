#include "square.h"

static void eliminate(int n, int k, float *restrict row, const float *restrict pivot, float inverse)
{
    float factor = row[k] * inverse;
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
        for (int k = 0; k < n; k++) {
            float inverse = 1 / a[k * n + k];
            for (int y = rows.begin; y < rows.end; y++)
                if (y != k)
                    eliminate(n, k, a + y * n, a + k * n, inverse);
            team_wait();
        }
        for (int i = rows.begin * n; i < rows.end * n; i++)
            sum[i] += (int)(a[i] * 16);
    }
}
