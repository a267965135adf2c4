/* Gives the right results, and is not timed. */
#include "peer.h"

static unsigned *received;

void job_setup(void)
{
    received = peer_alloc(ARRAY_SIZE * sizeof *received);
}

void peer_work(void)
{
    Range share = team_share(ARRAY_SIZE);
    for (int pe = share.begin; pe < share.end; pe++)
        received[shuffled(pe, ARRAY_SIZE)] = noise(pe, 0);
}

double job_value(int pe)
{
    return received[pe];
}
