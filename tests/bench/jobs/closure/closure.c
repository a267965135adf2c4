/* Step k changes nothing in row k, so the other rows read it where it lies. */
#include "square.h"

static void join(int n, unsigned char *restrict row, const unsigned char *restrict from,
                 unsigned char to)
{
    for (int x = 0; x < n; x++)
        row[x] |= to & from[x];
}

static void job(int n, Range rows, int runs, unsigned *sum)
{
    unsigned char *path = NEW(unsigned char);
    for (int run = runs; run > 0; run--) {
        for (int i = rows.begin * n; i < rows.end * n; i++)
            path[i] = (HASH(i + run) & 0xffff) * n < 90000;
        team_wait();
        for (int k = n - 1; k >= 0; k--) {
            for (int y = rows.begin; y < rows.end; y++)
                if (y != k)
                    join(n, path + y * n, path + k * n, path[y * n + k]);
            team_wait();
        }
        for (int i = rows.begin * n; i < rows.end * n; i++)
            sum[i] += path[i];
    }
}
