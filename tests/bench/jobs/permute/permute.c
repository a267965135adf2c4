/* The author knows that no two sends collide, so the threads share them out freely. */
#include "peer.h"

static int *partners, *values, *fetched, *received;

void gather(const int *index, const int *from, int *restrict to, int begin, int end);
void scatter(const int *index, const int *from, int *restrict to, int begin, int end);

#ifndef WITH_ISPC
void gather(const int *index, const int *from, int *restrict to, int begin, int end)
{
    for (int i = begin; i < end; i++)
        to[i] = from[index[i]];
}

void scatter(const int *index, const int *from, int *restrict to, int begin, int end)
{
    for (int i = begin; i < end; i++)
        to[index[i]] = from[i];
}
#endif

void job_setup(void)
{
    size_t size = ARRAY_SIZE * sizeof(int);
    partners = peer_alloc(size);
    values = peer_alloc(size);
    fetched = peer_alloc(size);
    received = peer_alloc(size);
    for (int pe = 0; pe < ARRAY_SIZE; pe++) {
        partners[pe] = (int)shuffled(pe, ARRAY_SIZE);
        values[pe] = (int)noise(pe, 0);
    }
}

void peer_work(void)
{
    Range share = team_share(ARRAY_SIZE);
    gather(partners, values, fetched, share.begin, share.end);
    scatter(partners, values, received, share.begin, share.end);
}

double job_value(int pe)
{
    return fetched[pe] + 3.0 * received[pe];
}
