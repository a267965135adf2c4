/* p_random: the counter-based generator Threefry-2x32-20 (Salmon, Moraes, Dror and Shaw, "Parallel
   random numbers: as easy as 1, 2, 3"). The key is (seed, iproc) and the counter is the number of
   values that the PE has drawn, so no PE's stream depends on what the others do. */
#include "library/mpl/routine.h"

/* The seed is kept exclusive-or this, so that the state starts as zero and costs no memory yet. */
#define DEFAULT_SEED 1

#define ROUND(rotation) (x0 += x1, x1 = (x1 << rotation | x1 >> (32 - rotation)) ^ x0)
#define ODD_ROUNDS (ROUND(13), ROUND(15), ROUND(26), ROUND(6))
#define EVEN_ROUNDS (ROUND(17), ROUND(29), ROUND(16), ROUND(24))

PUBLIC plural int ROUTINE(p_random)(void)
{
    plural unsigned k0 = mpl_random_seed ^ DEFAULT_SEED, k1 = iproc, k2 = k0 ^ k1 ^ 0x1bd11bda;
    plural unsigned low = mpl_random_low, high = mpl_random_high;
    plural unsigned x0 = low + k0, x1 = high + k1;

    mpl_random_low = low + 1;
    mpl_random_high = high + (low == UINT32_MAX);
    ODD_ROUNDS, x0 += k1, x1 += k2 + 1;
    EVEN_ROUNDS, x0 += k2, x1 += k0 + 2;
    ODD_ROUNDS, x0 += k0, x1 += k1 + 3;
    EVEN_ROUNDS, x0 += k1, x1 += k2 + 4;
    ODD_ROUNDS, x0 += k2;
    return x0 >> 1;
}

PUBLIC void ROUTINE(p_srandom)(plural unsigned seed)
{
    mpl_random_seed = seed ^ DEFAULT_SEED;
    mpl_random_low = mpl_random_high = 0;
}
