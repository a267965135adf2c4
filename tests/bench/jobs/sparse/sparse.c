/* Gives the right results, and is not timed. */
#include "sparse.h"
#include "peer.h"

static unsigned *a, *b;

void job_setup(void)
{
    a = peer_alloc(ARRAY_SIZE * sizeof *a);
    b = peer_alloc(ARRAY_SIZE * sizeof *b);
    for (int pe = 0; pe < ARRAY_SIZE; pe++)
        a[pe] = noise(pe, 0);
}

void peer_work(void)
{
    Range rows = team_share(array_height);
    for (int round = 0; round < ROUNDS; round++) {
        for (int y = rows.begin; y < rows.end; y++)
            for (int x = 0; x < array_width; x++)
                if (IS_MARKED(pe_at(x, y)))
                    b[pe_at(x, y)] += a[pe_at(x + 1, y)] * 3 + a[pe_at(x - 1, y)];
        team_wait();
        for (int y = rows.begin; y < rows.end; y++)
            for (int x = 0; x < array_width; x++)
                if (IS_MARKED(pe_at(x, y)))
                    a[pe_at(x, y)] += b[pe_at(x, y - 1)] ^ b[pe_at(x, y + 1)];
        team_wait();
    }
}

double job_value(int pe)
{
    return a[pe];
}
