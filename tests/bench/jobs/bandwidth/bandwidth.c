/* The machine's bandwidth at a given size: each word is read and written back. */
#include "peer.h"

static unsigned *words;

void job_setup(void)
{
    words = peer_alloc(ARRAY_SIZE * sizeof *words);
}

void peer_work(void)
{
    Range share = team_share(ARRAY_SIZE);
    for (int step = 0; step < STEPS; step++) {
#pragma omp simd
        for (int i = share.begin; i < share.end; i++)
            words[i]++;
        __asm__ volatile("" ::: "memory"); /* the steps must stay separate sweeps */
    }
}

double job_value(int pe)
{
    return words[pe];
}
