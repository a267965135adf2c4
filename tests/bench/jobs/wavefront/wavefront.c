/* The table is filled row by row. Each thread has a strip of columns, and keeps one band of rows
   behind the thread to its west. */
#include "square.h"

enum { BAND = 32 };

static void fill(int n, Range columns, int *restrict row, const int *restrict across, int down)
{
    const int *north = row - n;
    for (int x = columns.begin; x < columns.end; x++)
        row[x] = across[x] == down ? north[x - 1] + 1 : MAX(north[x], row[x - 1]);
}

static void job(int n, Range rows, int runs, unsigned *sum)
{
    int *best = NEW(int), *across = NEW(int);
    Range columns = team_share_between(1, n);
    int lag = team_member() * BAND, end = n + (team_size() - 1) * BAND;
    for (int run = runs; run > 0; run--) {
        for (int x = columns.begin; x < columns.end; x++)
            across[x] = HASH(x + run) % 4;
        for (int top = -lag; top < end - lag; top += BAND) {
            for (int y = MAX(top, 1); y < MIN(top + BAND, n); y++)
                fill(n, columns, best + y * n, across, HASH(y + 7777) % 4);
            team_wait();
        }
        for (int i = rows.begin * n; i < rows.end * n; i++)
            sum[i] += best[i];
        team_wait();
    }
}
