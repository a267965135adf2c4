/* The market, and the polynomial of Abramowitz and Stegun's 26.2.17 for the normal tail. */
#define RATE 0.02f
#define VOLATILITY 0.3f

#define TAIL_SCALE 0.2316419f
#define TAIL(k) \
    ((k) * \
     (0.31938153f + \
      (k) * (-0.356563782f + (k) * (1.781477937f + (k) * (-1.821255978f + (k) * 1.330274429f)))))
#define DENSITY_AT_ZERO 0.39894228f

#define SPOT(pe) (50 + 100 * noise_fraction(pe, 0))
#define STRIKE(pe) (50 + 100 * noise_fraction(pe, 1))
#define YEARS(pe) (0.25f + 4 * noise_fraction(pe, 2))
