/* Two grids, swapped. Each thread sets the edges of its own rows in both. */
#include "square.h"

static void set_edges(int n, Range rows, float *u, float *v)
{
    for (int y = rows.begin; y < rows.end; y++) {
        int west = y * n, east = west + n - 1;
        if (y == 0 || y == n - 1)
            for (int i = west; i <= east; i++)
                u[i] = v[i] = y == 0 ? 1000 : 0;
        u[west] = v[west] = u[west + 1];
        u[east] = v[east] = u[east - 1];
    }
}

/* Returns whether any point has moved. */
static int relax(int n, const float *restrict row, float *restrict out)
{
    int moved = 0;
    for (int x = 1; x < n - 1; x++) {
        out[x] = (row[x - n] + row[x + n] + row[x + 1] + row[x - 1]) * 0.25F;
        moved |= fabsf(out[x] - row[x]) >= 1e-6F;
    }
    return moved;
}

static void job(int n, Range rows, int runs, unsigned *sum)
{
    float *u = NEW(float), *v = NEW(float);
    int *has_moved = team_zeroed(team_size(), sizeof(int)), moved = 1;
    for (int i = rows.begin * n; i < rows.end * n; i++)
        u[i] = HASH(i) % 1000;
    for (int run = runs; run > 0 && moved; run--) {
        set_edges(n, rows, u, v);
        team_wait();
        moved = 0;
        for (int y = MAX(rows.begin, 1); y < MIN(rows.end, n - 1); y++)
            moved |= relax(n, u + y * n, v + y * n);
        has_moved[team_member()] = moved;
        SWAP(u, v);
        team_wait();
        for (int member = 0; member < team_size(); member++)
            moved |= has_moved[member];
    }
    for (int i = rows.begin * n; i < rows.end * n; i++)
        sum[i] = (int)u[i];
}
