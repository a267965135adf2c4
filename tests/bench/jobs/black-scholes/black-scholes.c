#include "black-scholes.h"
#include "peer.h"

#include <math.h>

static float *spots, *strikes, *terms, *prices;

void price_calls(const float *spot, const float *strike, const float *years, float *restrict price,
                 int begin, int end);

#ifndef WITH_ISPC
/* glibc offers its vector maths only under -ffast-math, which would bend the arithmetic too.
   clang finds the same functions through -fveclib. */
#ifndef __clang__
__attribute__((simd("notinbranch"), const)) float expf(float), logf(float);
#endif

static inline float normal_below(float d)
{
    float k = 1 / (1 + TAIL_SCALE * fabsf(d));
    float tail = DENSITY_AT_ZERO * expf(-0.5F * d * d) * TAIL(k);
    return d > 0 ? 1 - tail : tail;
}

void price_calls(const float *spot, const float *strike, const float *years, float *restrict price,
                 int begin, int end)
{
#pragma omp simd
    for (int i = begin; i < end; i++) {
        float spread = VOLATILITY * sqrtf(years[i]);
        float d =
            (logf(spot[i] / strike[i]) + (RATE + VOLATILITY * VOLATILITY / 2) * years[i]) / spread;
        price[i] = spot[i] * normal_below(d) -
                   strike[i] * expf(-RATE * years[i]) * normal_below(d - spread);
    }
}
#endif

void job_setup(void)
{
    size_t size = ARRAY_SIZE * sizeof(float);
    spots = peer_alloc(size);
    strikes = peer_alloc(size);
    terms = peer_alloc(size);
    prices = peer_alloc(size);
    for (int pe = 0; pe < ARRAY_SIZE; pe++) {
        spots[pe] = SPOT(pe);
        strikes[pe] = STRIKE(pe);
        terms[pe] = YEARS(pe);
    }
}

void peer_work(void)
{
    Range share = team_share(ARRAY_SIZE);
    price_calls(spots, strikes, terms, prices, share.begin, share.end);
}

double job_value(int pe)
{
    return prices[pe];
}
