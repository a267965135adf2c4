// Each maths function stays within the error that docs/library.md states, measured against the C
// library's long double functions, and treats special values as they do.
// RUN: %mplc %s -o %t && sh %S/Inputs/on-shapes.sh %t 5x3 67x31
//
// That was the code in this processor's kernels. A function's address leads to the library's own.
// RUN: %mplc -O0 -DBY_ADDRESS %s -o %t && sh %S/Inputs/on-shapes.sh %t 23x19
#define _GNU_SOURCE
#include "Inputs/property.h"
#include "Inputs/ulps.h"

#include <string.h>

typedef struct Function {
    const char *name;
    double ulps; /* 0.5 is correct rounding */
    void *on_doubles, *on_floats, *singular, *reference;
    int arity;
} Function;

#define FUNCTIONS(ONE, TWO) \
    ONE(sqrt, 0.5) ONE(fabs, 0) ONE(floor, 0) ONE(ceil, 0) ONE(trunc, 0) ONE(round, 0) \
    ONE(rint, 0) ONE(nearbyint, 0) ONE(logb, 0) TWO(fmod, 0) TWO(remainder, 0) \
    TWO(copysign, 0) TWO(fmin, 0) TWO(fmax, 0) TWO(fdim, 0.5) TWO(hypot, 1) \
    ONE(sin, 1) ONE(cos, 1) ONE(tan, 1) ONE(asin, 1) ONE(acos, 1) ONE(atan, 1) TWO(atan2, 1) \
    ONE(sinh, 1) ONE(cosh, 1) ONE(tanh, 1) ONE(asinh, 1) ONE(acosh, 1) ONE(atanh, 1) \
    ONE(exp, 1) ONE(exp2, 1) ONE(exp10, 1) ONE(expm1, 1) ONE(log, 1) ONE(log2, 1) \
    ONE(log10, 1) ONE(log1p, 1) TWO(pow, 1) ONE(cbrt, 1) ONE(erf, 1) ONE(erfc, 1.5) \
    ONE(tgamma, 1) ONE(lgamma, 1)

#ifdef BY_ADDRESS
#define TRIED(name) name
#else
#define TRIED(name) fused_##name
#define FUSE_ONE(name, ulps) \
    static plural double fused_p_##name(plural double x) { return p_##name(x); } \
    static plural float fused_fp_##name(plural float x) { return fp_##name(x); }
#define FUSE_TWO(name, ulps) \
    static plural double fused_p_##name(plural double x, plural double y) { return p_##name(x, y); } \
    static plural float fused_fp_##name(plural float x, plural float y) { return fp_##name(x, y); }
FUNCTIONS(FUSE_ONE, FUSE_TWO)
#endif

#define ONE(name, ulps) {#name, ulps, TRIED(p_##name), TRIED(fp_##name), f_##name, name##l, 1},
#define TWO(name, ulps) {#name, ulps, TRIED(p_##name), TRIED(fp_##name), f_##name, name##l, 2},

static const Function functions[] = {FUNCTIONS(ONE, TWO)};

static plural double x, y;

static double argument(int is_float)
{
    static const double specials[] = {0, -0.0, 1, -1, 0.5, 2.5, -3, INFINITY, -INFINITY, NAN};
    double unit = (long)random_bits() * 0x1p-63;
    int range = is_float ? FLT_MAX_EXP + 20 : DBL_MAX_EXP + 50;

    switch (random_below(8)) {
    case 0: return specials[random_below(10)];
    case 1: return ldexp(unit, random_below(2 * range) - range);
    case 2: return unit * (is_float ? 110 : 760);
    default: return ldexp(unit, random_below(7) - 1);
    }
}

static void choose_arguments(int is_float)
{
    for (int p = 0; p < nproc; p++) {
        double a = argument(is_float), b = argument(is_float);
        proc[p].x = is_float ? (float)a : a;
        proc[p].y = is_float ? (float)b : b;
    }
}

static plural double apply(const Function *f, int is_float)
{
    if (f->arity == 1 && is_float)
        return ((plural float (*)(plural float))f->on_floats)(x);
    if (f->arity == 1)
        return ((plural double (*)(plural double))f->on_doubles)(x);
    if (is_float)
        return ((plural float (*)(plural float, plural float))f->on_floats)(x, y);
    return ((plural double (*)(plural double, plural double))f->on_doubles)(x, y);
}

#ifdef _MPL_GPU
/* The bounds of docs/gpu.md, which are OpenCL's. lgamma has none there, so it is held only away from
   its zeros. */
static double bound_of(const Function *f, long double want)
{
    static const char *const names[] = {
        " cbrt log1p ", " exp exp2 exp10 expm1 log log2 log10 ",
        " sin cos asin acos sinh cosh asinh acosh hypot ", " tan atan tanh atanh ", " atan2 "};
    char word[16];

    sprintf(word, " %s ", f->name);
    for (int i = 0; i < 5; i++)
        if (strstr(names[i], word))
            return 2 + i;
    return f->ulps < 1 ? f->ulps : !strcmp(f->name, "lgamma") && fabsl(want) < 4 ? INFINITY : 16;
}
#else
#define bound_of(f, want) (f)->ulps
#endif

static void check_function(const Function *f, int is_float)
{
    plural double result;

    if (is_chosen)
        result = apply(f, is_float);
    for (int p = 0; p < nproc; p++) {
        if (!chosen[p])
            continue;
        double a = proc[p].x, b = proc[p].y, got = proc[p].result;
        long double want = f->arity == 1
                               ? ((long double (*)(long double))f->reference)(a)
                               : ((long double (*)(long double, long double))f->reference)(a, b);
        int is_tiny = fabsl(want) < 16 * (is_float ? FLT_MIN : DBL_MIN);
        /* The reference has a small error too. */
        if (error_in_ulps(got, want, is_float) > bound_of(f, want) * 1.01 + (f->ulps >= 1 && is_tiny)) {
            printf("%s%s(%.17g, %.17g) is %.17g, not %.17Lg\n", is_float ? "fp_" : "p_", f->name, a,
                   b, got, want);
            exit(1);
        }
        if (is_float) {
            got = f->arity == 1 ? ((float (*)(float))f->singular)(a)
                                : ((float (*)(float, float))f->singular)(a, b);
            CHECK(error_in_ulps(got, want, 1) <= 10);
        }
    }
}

static int same(double a, double b)
{
    return isnan(a) ? isnan(b) : a == b && signbit(a) == signbit(b);
}

static plural double got;

#define EXACT(T, on_pes, on_acu) \
    if (is_chosen) \
        got = on_pes; \
    for (int p = 0; p < nproc; p++) { \
        T a = proc[p].x, b = proc[p].y; \
        CHECK(!chosen[p] || same(proc[p].got, on_acu)); \
        (void)b; \
    }

/* The functions with an exact result and a form of their own. `f` is the C library's suffix. */
#define DEFINE_EXACT_CHECKS(prefix, T, f) \
    static void check_##prefix##exact(void) \
    { \
        plural T whole; \
        plural int exponent; \
        T one_whole; \
        int one_exponent; \
\
        EXACT(T, prefix##fma(x, y, -x), fma##f(a, b, -a)) \
        EXACT(T, prefix##nextafter(x, y), nextafter##f(a, b)) \
        EXACT(T, prefix##ldexp(x, iproc - 40), ldexp##f(a, p - 40)) \
        EXACT(T, prefix##scalbn(x, -iproc), scalbn##f(a, -p)) \
        EXACT(T, prefix##frexp(x, &exponent), frexp##f(a, &one_exponent)) \
        EXACT(T, exponent, (frexp##f(a, &one_exponent), one_exponent)) \
        EXACT(T, prefix##modf(x, &whole), modf##f(a, &one_whole)) \
        EXACT(T, whole, trunc##f(a)) \
        EXACT(T, prefix##ilogb(x), ilogb##f(a)) \
        EXACT(T, prefix##lround(x) + prefix##lrint(y) / -2, lround##f(a) + lrint##f(b) / -2) \
        EXACT(T, prefix##isnan(x) + 2 * prefix##isinf(x), !!isnan(a) + 2 * !!isinf(a)) \
        EXACT(T, prefix##isfinite(x) + 2 * prefix##signbit(x), !!isfinite(a) + 2 * !!signbit(a)) \
    }

DEFINE_EXACT_CHECKS(p_, double, )
DEFINE_EXACT_CHECKS(fp_, float, f)

static void check_singular_forms(void)
{
    float whole;
    int exponent;

    CHECK(f_fma(2, 3, 4) == 10 && f_nextafter(1, 2) == 1 + FLT_EPSILON);
    CHECK(f_ldexp(3, 2) == 12 && f_scalbn(3, -1) == 1.5f && f_ilogb(9) == 3);
    CHECK(f_frexp(12, &exponent) == 0.75f && exponent == 4);
    CHECK(f_modf(-2.5f, &whole) == -0.5f && whole == -2);
    CHECK(f_lround(2.5f) == 3 && f_lrint(2.5f) == 2);
    CHECK(f_isnan(NAN) && f_isinf(-INFINITY) == 1 && f_isfinite(1) && f_signbit(-0.0f) == 1);
}

int main(void)
{
    for (int round = 0; round < 4; round++) {
        choose_set(round / 2);
        choose_arguments(round % 2);
        for (unsigned i = 0; i < sizeof functions / sizeof *functions; i++)
            check_function(&functions[i], round % 2);
        (round % 2 ? check_fp_exact : check_p_exact)();
    }
    check_singular_forms();
    puts("ok");
}
