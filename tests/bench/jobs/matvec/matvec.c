#include "square.h"

static unsigned dot(int n, const unsigned *row, const unsigned *vector)
{
    unsigned total = 0;
    for (int x = 0; x < n; x++)
        total += row[x] * vector[x];
    return total;
}

static void job(int n, Range rows, int runs, unsigned *sum)
{
    unsigned *a = NEW(unsigned), *vector = NEW(unsigned), *next = NEW(unsigned);
    for (int i = rows.begin * n; i < rows.end * n; i++)
        a[i] = HASH(i);
    for (int y = rows.begin; y < rows.end; y++)
        vector[y] = y;
    team_wait();
    for (int run = runs; run > 0; run--) {
        for (int y = rows.begin; y < rows.end; y++)
            next[y] = dot(n, a + y * n, vector) | 1;
        SWAP(vector, next);
        team_wait();
    }
    for (int y = rows.begin; y < rows.end; y++)
        memcpy(sum + y * n, vector, n * sizeof *sum);
}
