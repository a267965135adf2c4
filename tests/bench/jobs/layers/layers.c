#include "square.h"

enum { DEPTH = 8 };

static void diffuse(long n, const double *restrict u, double *restrict v)
{
    for (long x = 1; x < n - 1; x++)
        v[x] = 0.25 * u[x] +
               0.125 * (u[x - n] + u[x + n] + u[x + 1] + u[x - 1] + u[x - n * n] + u[x + n * n]);
}

static void job(int n, Range rows, int runs, unsigned *sum)
{
    int plane = n * n;
    double *now = team_zeroed(plane, DEPTH * sizeof(double));
    double *next = team_zeroed(plane, DEPTH * sizeof(double));
    for (int z = 0; z < DEPTH; z++)
        for (int i = rows.begin * n; i < rows.end * n; i++)
            now[z * plane + i] = next[z * plane + i] = HASH(i + z * plane) % 1000;
    for (int run = runs; run > 0; run--) {
        team_wait();
        for (int y = MAX(rows.begin, 1); y < MIN(rows.end, n - 1); y++)
            for (int z = 1; z < DEPTH - 1; z++)
                diffuse(n, now + z * plane + y * n, next + z * plane + y * n);
        SWAP(now, next);
    }
    for (int i = rows.begin * n; i < rows.end * n; i++)
        sum[i] = (int)(now[3 * plane + i] * 1024);
}
