/* The table is filled row by row. Each thread has a strip of columns, and keeps one band of rows
   behind the thread to its west. */
#include "square.h"

enum { BAND = 32 };

static void fill(int n, Range columns, int *restrict row, const int *restrict across, int down)
{
    const int *north = row - n;
    for (int x = columns.begin, west = row[x - 1]; x < columns.end; x++) {
        int above = MIN(north[x - 1], north[x]);
        row[x] = west = MIN(above, west) + abs(across[x] - down);
    }
}

static void job(int n, Range rows, int runs, unsigned *sum)
{
    int *cost = NEW(int), *across = NEW(int);
    Range columns = team_share_between(1, n);
    int lag = team_member() * BAND, end = n + (team_size() - 1) * BAND;
    for (int i = rows.begin * n; i < rows.end * n; i++)
        cost[i] = i ? 1000000 : 0;
    for (int run = runs; run > 0; run--) {
        team_wait();
        for (int x = columns.begin; x < columns.end; x++)
            across[x] = HASH(x + run) & 255;
        for (int top = -lag; top < end - lag; top += BAND) {
            for (int y = MAX(top, 1); y < MIN(top + BAND, n); y++)
                fill(n, columns, cost + y * n, across, HASH(y) & 255);
            team_wait();
        }
        for (int i = rows.begin * n; i < rows.end * n; i++)
            sum[i] += cost[i];
    }
}
