/* Black and Scholes's price of a call option: the maths library at work. */
#include "black-scholes.h"
#include "job.h"

#include <mpl.h>

static plural float spot, strike, years, price;

static plural float normal_below(plural float d)
{
    plural float k = 1 / (1 + TAIL_SCALE * fp_fabs(d));
    plural float tail = DENSITY_AT_ZERO * fp_exp(-0.5f * d * d) * TAIL(k);
    return d > 0 ? 1 - tail : tail;
}

visible void job_setup(void)
{
    spot = SPOT(iproc);
    strike = STRIKE(iproc);
    years = YEARS(iproc);
}

visible void job_run(void)
{
    plural float spread = VOLATILITY * fp_sqrt(years);
    plural float d = (fp_log(spot / strike) + (RATE + VOLATILITY * VOLATILITY / 2) * years) / spread;
    price = spot * normal_below(d) - strike * fp_exp(-RATE * years) * normal_below(d - spread);
}

visible double job_value(int pe)
{
    return proc[pe].price;
}
