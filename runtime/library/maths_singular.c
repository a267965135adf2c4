/* The f_ family: maths on a singular float. */
#include "library/call.h"
#include "library/maths_names.h"

#include <math.h>

#define DEFINE(Result, name, parameters, expression) \
    MPL_ROUTINE Result f_##name parameters \
    { \
        return expression; \
    }

#define DEFINE_UNARY(name) DEFINE(float, name, (float x), name##f(x))
#define DEFINE_BINARY(name) DEFINE(float, name, (float x, float y), name##f(x, y))

MPL_UNARY_MATHS(DEFINE_UNARY)
MPL_BINARY_MATHS(DEFINE_BINARY)
DEFINE_UNARY(logb)
DEFINE(float, fma, (float x, float y, float z), fmaf(x, y, z))
DEFINE(float, frexp, (float x, int *exponent), frexpf(x, exponent))
DEFINE(float, modf, (float x, float *whole), modff(x, whole))
DEFINE(float, ldexp, (float x, int exponent), ldexpf(x, exponent))
DEFINE(float, scalbn, (float x, int exponent), scalbnf(x, exponent))
DEFINE(int, ilogb, (float x), ilogbf(x))
DEFINE(long, lround, (float x), lroundf(x))
DEFINE(long, lrint, (float x), lrintf(x))
DEFINE(int, isnan, (float x), isnan(x) != 0)
DEFINE(int, isinf, (float x), isinf(x) != 0)
DEFINE(int, isfinite, (float x), isfinite(x) != 0)
DEFINE(int, signbit, (float x), signbit(x) != 0)
