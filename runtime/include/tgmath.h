/* Type-generic maths for the real types, singular and plural. The C library's header needs
 * _Complex. */
#ifndef _MPL
#include_next <tgmath.h>
#elif !defined __MPL_GENERIC
#include <math.h>

/* An integer counts as a double. */
#define __MPL_REAL(x) \
    _Generic((x), float: 0.0f, plural float: (plural float)0, default: 1 ? 0.0 : (x))
#define __MPL_CHOICE(name, twin, real) \
    _Generic(real, \
        float: name##f, \
        long double: name##l, \
        double: name, \
        plural float: fp_##twin, \
        plural double: p_##twin)
#define __MPL_GENERIC(name, real) __MPL_CHOICE(name, name, real)
#define __MPL_SINGULAR(name, real) \
    _Generic(real, float: name##f, long double: name##l, default: name)
#define __MPL_BY_ONE(name, x) __MPL_GENERIC(name, __MPL_REAL(x))
#define __MPL_BY_TWO(name, x, y) __MPL_GENERIC(name, __MPL_REAL(x) + __MPL_REAL(y))

#define acos(x) __MPL_BY_ONE(acos, x)(x)
#define acosh(x) __MPL_BY_ONE(acosh, x)(x)
#define asin(x) __MPL_BY_ONE(asin, x)(x)
#define asinh(x) __MPL_BY_ONE(asinh, x)(x)
#define atan(x) __MPL_BY_ONE(atan, x)(x)
#define atanh(x) __MPL_BY_ONE(atanh, x)(x)
#define cbrt(x) __MPL_BY_ONE(cbrt, x)(x)
#define ceil(x) __MPL_BY_ONE(ceil, x)(x)
#define cos(x) __MPL_BY_ONE(cos, x)(x)
#define cosh(x) __MPL_BY_ONE(cosh, x)(x)
#define erf(x) __MPL_BY_ONE(erf, x)(x)
#define erfc(x) __MPL_BY_ONE(erfc, x)(x)
#define exp(x) __MPL_BY_ONE(exp, x)(x)
#define exp2(x) __MPL_BY_ONE(exp2, x)(x)
#define expm1(x) __MPL_BY_ONE(expm1, x)(x)
#define fabs(x) __MPL_BY_ONE(fabs, x)(x)
#define floor(x) __MPL_BY_ONE(floor, x)(x)
#define ilogb(x) __MPL_BY_ONE(ilogb, x)(x)
#define lgamma(x) __MPL_BY_ONE(lgamma, x)(x)
#define llrint(x) __MPL_CHOICE(llrint, lrint, __MPL_REAL(x))(x)
#define llround(x) __MPL_CHOICE(llround, lround, __MPL_REAL(x))(x)
#define log(x) __MPL_BY_ONE(log, x)(x)
#define log10(x) __MPL_BY_ONE(log10, x)(x)
#define log1p(x) __MPL_BY_ONE(log1p, x)(x)
#define log2(x) __MPL_BY_ONE(log2, x)(x)
#define logb(x) __MPL_BY_ONE(logb, x)(x)
#define lrint(x) __MPL_BY_ONE(lrint, x)(x)
#define lround(x) __MPL_BY_ONE(lround, x)(x)
#define nearbyint(x) __MPL_BY_ONE(nearbyint, x)(x)
#define rint(x) __MPL_BY_ONE(rint, x)(x)
#define round(x) __MPL_BY_ONE(round, x)(x)
#define sin(x) __MPL_BY_ONE(sin, x)(x)
#define sinh(x) __MPL_BY_ONE(sinh, x)(x)
#define sqrt(x) __MPL_BY_ONE(sqrt, x)(x)
#define tan(x) __MPL_BY_ONE(tan, x)(x)
#define tanh(x) __MPL_BY_ONE(tanh, x)(x)
#define tgamma(x) __MPL_BY_ONE(tgamma, x)(x)
#define trunc(x) __MPL_BY_ONE(trunc, x)(x)

#define frexp(x, y) __MPL_BY_ONE(frexp, x)(x, y)
#define ldexp(x, y) __MPL_GENERIC(ldexp, __MPL_REAL(x) + !(y))(x, y)
#define scalbn(x, y) __MPL_GENERIC(scalbn, __MPL_REAL(x) + !(y))(x, y)

#define atan2(x, y) __MPL_BY_TWO(atan2, x, y)(x, y)
#define copysign(x, y) __MPL_BY_TWO(copysign, x, y)(x, y)
#define fdim(x, y) __MPL_BY_TWO(fdim, x, y)(x, y)
#define fmax(x, y) __MPL_BY_TWO(fmax, x, y)(x, y)
#define fmin(x, y) __MPL_BY_TWO(fmin, x, y)(x, y)
#define fmod(x, y) __MPL_BY_TWO(fmod, x, y)(x, y)
#define hypot(x, y) __MPL_BY_TWO(hypot, x, y)(x, y)
#define nextafter(x, y) __MPL_BY_TWO(nextafter, x, y)(x, y)
#define pow(x, y) __MPL_BY_TWO(pow, x, y)(x, y)
#define remainder(x, y) __MPL_BY_TWO(remainder, x, y)(x, y)

#define fma(x, y, z) __MPL_BY_TWO(fma, x, __MPL_REAL(y) + __MPL_REAL(z))(x, y, z)

/* These have no plural form. */
#define nexttoward(x, y) __MPL_SINGULAR(nexttoward, __MPL_REAL(x))(x, y)
#define scalbln(x, y) __MPL_SINGULAR(scalbln, __MPL_REAL(x))(x, y)
#define remquo(x, y, quotient) __MPL_SINGULAR(remquo, __MPL_REAL(x) + __MPL_REAL(y))(x, y, quotient)
#endif
