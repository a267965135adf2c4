/* The routines of maths.m for the type Real, whose names P makes. Its exponent has the bias BIAS,
   and starts EXPONENT_SHIFT bits into the top word. */

typedef plural union {
    Real number;
    unsigned words[sizeof(Real) / sizeof(unsigned)];
} P(Parts);

#define TOP(parts) (parts).words[sizeof(Real) / sizeof(unsigned) - 1]
#define EXPONENT_BITS ((2 * BIAS + 1u) << EXPONENT_SHIFT)
#define IS_ORDINARY(x) (((x) != 0) & (P(fabs)(x) < INFINITY))

/* For an exponent in the normal range. */
static inline plural Real P(power_of_two)(plural int exponent)
{
    P(Parts) parts = {0};
    TOP(parts) = (exponent + BIAS) << EXPONENT_SHIFT;
    return parts.number;
}

/* frexp, of a number that is finite and not zero. */
static inline plural Real P(split)(plural Real x, plural int *exponent)
{
    plural int is_subnormal = P(fabs)(x) < P(power_of_two)(1 - BIAS);
    P(Parts) parts = {x * (is_subnormal ? (Real)0x1p64 : 1)};

    *exponent = ((TOP(parts) & EXPONENT_BITS) >> EXPONENT_SHIFT) - (BIAS - 1) - 64 * is_subnormal;
    TOP(parts) = (TOP(parts) & ~EXPONENT_BITS) | (BIAS - 1) << EXPONENT_SHIFT;
    return parts.number;
}

PUBLIC plural Real ROUTINE(P(frexp))(plural Real x, plural int *plural result)
{
    plural int exponent;
    plural Real fraction = P(split)(x, &exponent);

    if (check_target(result, sizeof *result))
        *result = IS_ORDINARY(x) ? exponent : 0;
    return IS_ORDINARY(x) ? fraction : x + x;
}

/* Of the two multiplications, only the second can round. */
PUBLIC plural Real ROUTINE(P(ldexp))(plural Real x, plural int scale)
{
    enum { FAR = 3 * BIAS / 2 };
    plural int exponent;
    plural Real fraction = P(split)(x, &exponent);

    exponent += scale < -2 * FAR ? -2 * FAR : scale > 2 * FAR ? 2 * FAR : scale;
    exponent = exponent < -FAR ? -FAR : exponent > FAR ? FAR : exponent;
    plural int half = exponent >> 1;
    fraction = fraction * P(power_of_two)(half) * P(power_of_two)(exponent - half);
    return IS_ORDINARY(x) ? fraction : x + x;
}

PUBLIC plural Real ROUTINE(P(scalbn))(plural Real x, plural int scale)
{
    return ROUTINE(P(ldexp))(x, scale);
}

PUBLIC plural int ROUTINE(P(ilogb))(plural Real x)
{
    plural int exponent;

    P(split)(x, &exponent);
    return IS_ORDINARY(x) ? exponent - 1
           : x == 0       ? ILOGB_OF_ZERO
           : x != x       ? ILOGB_OF_NAN
                          : INT32_MAX;
}

PUBLIC plural Real ROUTINE(P(logb))(plural Real x)
{
    plural int exponent;

    P(split)(x, &exponent);
    return IS_ORDINARY(x) ? exponent - 1 : x == 0 ? -INFINITY : x * x;
}

PUBLIC plural Real ROUTINE(P(modf))(plural Real x, plural Real *plural result)
{
    plural Real whole = P(trunc)(x);

    if (check_target(result, sizeof *result))
        *result = whole;
    return P(copysign)(x == whole ? 0 : x - whole, x);
}

PUBLIC plural long ROUTINE(P(lround))(plural Real x)
{
    x = P(round)(x);
    return TO_LONG(P(fabs), x);
}

PUBLIC plural long ROUTINE(P(lrint))(plural Real x)
{
    x = P(rint)(x);
    return TO_LONG(P(fabs), x);
}

PUBLIC plural int ROUTINE(P(isnan))(plural Real x)
{
    return x != x;
}

PUBLIC plural int ROUTINE(P(isinf))(plural Real x)
{
    return P(fabs)(x) == INFINITY;
}

PUBLIC plural int ROUTINE(P(isfinite))(plural Real x)
{
    return P(fabs)(x) < INFINITY;
}

PUBLIC plural int ROUTINE(P(signbit))(plural Real x)
{
    return P(copysign)(1, x) < 0;
}

#undef P
#undef Real
#undef BIAS
#undef EXPONENT_SHIFT
