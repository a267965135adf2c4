/* In square blocks, whose side must divide the array's. */
#include "square.h"

enum { BLOCK = 8 };

static void transpose(int n, Range blocks, const unsigned *restrict from, unsigned *restrict to)
{
    for (int top = blocks.begin * BLOCK; top < blocks.end * BLOCK; top += BLOCK)
        for (int left = 0; left < n; left += BLOCK)
            for (int y = top; y < top + BLOCK; y++)
                for (int x = left; x < left + BLOCK; x++)
                    to[y * n + x] = from[x * n + y] + y;
}

static void job(int n, Range rows, int runs, unsigned *sum)
{
    unsigned *a = NEW(unsigned), *b = NEW(unsigned);
    for (int i = rows.begin * n; i < rows.end * n; i++)
        a[i] = HASH(i);
    team_wait();
    for (int run = runs; run > 0; run--) {
        transpose(n, team_share(n / BLOCK), a, b);
        SWAP(a, b);
        team_wait();
    }
    for (int i = rows.begin * n; i < rows.end * n; i++)
        sum[i] = a[i];
}
