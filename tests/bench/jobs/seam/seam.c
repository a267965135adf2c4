/* A row is too short to share out, so one thread goes down the table. */
#include "square.h"

static void descend(int n, int *restrict row, const int *restrict above)
{
    row[0] += MIN(above[0], above[1]);
    for (int x = 1; x < n - 1; x++) {
        int least = MIN(above[x - 1], above[x + 1]);
        row[x] += MIN(above[x], least);
    }
    row[n - 1] += MIN(above[n - 2], above[n - 1]);
}

static void job(int n, Range rows, int runs, unsigned *sum)
{
    int *cost = NEW(int);
    for (int run = runs; run > 0; run--) {
        for (int i = rows.begin * n; i < rows.end * n; i++)
            cost[i] = HASH(i + run) & 255;
        team_wait();
        if (team_member() == 0)
            for (int y = 1; y < n; y++)
                descend(n, cost + y * n, cost + (y - 1) * n);
        team_wait();
        for (int i = rows.begin * n; i < rows.end * n; i++)
            sum[i] += cost[i];
    }
}
