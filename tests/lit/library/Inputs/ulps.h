/* The error of a result, in units of the last place of a float or a double. */
#include <float.h>
#include <math.h>

static double error_in_ulps(double got, long double want, int is_float)
{
    double rounded = is_float ? (float)want : (double)want;
    int digits = is_float ? FLT_MANT_DIG : DBL_MANT_DIG,
        least = is_float ? FLT_MIN_EXP : DBL_MIN_EXP;
    int exponent = least;

    if (!isfinite(rounded) || !isfinite(got))
        return got == rounded || (isnan(got) && isnan(rounded)) ? 0 : INFINITY;
    if (want != 0)
        frexpl(want, &exponent);
    return ldexpl(fabsl(got - want), digits - (exponent > least ? exponent : least));
}
