/* The machine's arithmetic peak without fused multiply-add: independent chains of a multiplication
   and an addition, in registers. Each PE stands for 1,024 operations. */
#include "peer.h"

#ifdef __AVX512F__
enum { VECTOR_BYTES = 64 };
#else
enum { VECTOR_BYTES = 32 };
#endif

typedef float Vector __attribute__((vector_size(VECTOR_BYTES)));

enum { CHAINS = 14, LANES = VECTOR_BYTES / sizeof(float), OPERATIONS_PER_PE = 1024 };

static _Thread_local volatile float sink;

void job_setup(void)
{
}

void peer_work(void)
{
    Range share = team_share(ARRAY_SIZE * OPERATIONS_PER_PE / (2 * CHAINS * LANES));
    Vector chains[CHAINS];
    for (int i = 0; i < CHAINS; i++)
        for (int k = 0; k < LANES; k++)
            chains[i][k] = sink * 0 + (float)(i + k);
    for (int step = share.begin; step < share.end; step++)
#pragma GCC unroll 14
        for (int i = 0; i < CHAINS; i++)
            chains[i] = chains[i] * 0.75F + 1;
    for (int i = 0; i < CHAINS; i++)
        for (int k = 0; k < LANES; k++)
            sink = chains[i][k];
}

double job_value(int pe)
{
    return pe;
}
