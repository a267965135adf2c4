/* The rare paths round compiled code's calls of SLEEF. Where its result may be out of bounds, the
   C library's long double function has bits and range to spare. */
#include <errno.h>
#include <fenv.h>
#include <math.h>
#include <stdint.h>

/* Sets the rounding mode, to nearest if `mode` is negative. Returns the one that it replaces. */
int mpl_swap_rounding(int mode)
{
    int old = fegetround();
#ifdef __x86_64__
    /* That was the x87's mode, and a program may have set the vector unit's alone. */
    enum { SHIFT = 3, X87_MODE = FE_TOWARDZERO, VECTOR_MODE = X87_MODE << SHIFT };
    unsigned control = __builtin_ia32_stmxcsr();
    old |= (int)(control & VECTOR_MODE);
    fesetround(mode < 0 ? FE_TONEAREST : mode & X87_MODE);
    __builtin_ia32_ldmxcsr((control & ~VECTOR_MODE) | (mode < 0 ? 0 : mode & VECTOR_MODE));
#else
    fesetround(mode < 0 ? FE_TONEAREST : mode);
#endif
    return old;
}

typedef long double Reference(long double x, long double y);

static void mend(Reference *reference, void *results, const void *x, const void *y, uint32_t lanes,
                 int is_float)
{
    int saved = errno;

    for (; lanes; lanes &= lanes - 1) {
        int i = __builtin_ctz(lanes);
        if (is_float)
            ((float *)results)[i] = reference(((const float *)x)[i], ((const float *)y)[i]);
        else
            ((double *)results)[i] = reference(((const double *)x)[i], ((const double *)y)[i]);
    }
    errno = saved;
}

/* Works out afresh the results whose bits are set in `lanes`. */
#define DEFINE(name, expression) \
    static long double name##_reference(long double x, __attribute__((unused)) long double y) \
    { \
        return expression; \
    } \
\
    void mpl_mend_##name(void *results, const void *x, const void *y, uint32_t lanes, \
                         int is_float) \
    { \
        mend(name##_reference, results, x, y, lanes, is_float); \
    }

DEFINE(sin, sinl(x))
DEFINE(cos, cosl(x))
DEFINE(tan, tanl(x))
DEFINE(exp, expl(x))
DEFINE(sinh, sinhl(x))
DEFINE(cosh, coshl(x))
DEFINE(asinh, asinhl(x))
DEFINE(acosh, acoshl(x))
DEFINE(log1p, log1pl(x))
DEFINE(pow, powl(x, y))
DEFINE(tgamma, tgammal(x))
DEFINE(lgamma, lgammal_r(x, &(int){0}))
