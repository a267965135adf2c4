#include "black-scholes.h"

static inline float normal_below(float d)
{
    float k = 1 / (1 + TAIL_SCALE * abs(d));
    float tail = DENSITY_AT_ZERO * exp(-0.5f * d * d) * TAIL(k);
    return select(d > 0, 1 - tail, tail);
}

export void price_calls(const uniform float spot[], const uniform float strike[],
                        const uniform float years[], uniform float price[], uniform int begin,
                        uniform int end)
{
    foreach (i = begin ... end) {
        float spread = VOLATILITY * sqrt(years[i]);
        float d = (log(spot[i] / strike[i]) + (RATE + VOLATILITY * VOLATILITY / 2) * years[i]) / spread;
        price[i] = spot[i] * normal_below(d) -
                   strike[i] * exp(-RATE * years[i]) * normal_below(d - spread);
    }
}
