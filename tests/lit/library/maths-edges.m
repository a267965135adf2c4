// The maths functions keep their bounds where SLEEF's do not, and in every rounding mode. The last
// line but one is a digest of all the results, which neither -O nor the shape may change.
// RUN: %mplc %s -o %t && env MPL_SHAPE=32x16 MPL_THREADS=2 MPL_SPLIT=always %t > %t.out
// RUN: %mplc -O0 %s -o %t && env MPL_SHAPE=7x3 %t | diff - %t.out
// RUN: tail -1 %t.out | grep -x ok
#define _GNU_SOURCE
#include "Inputs/ulps.h"

#include <check.h>
#include <errno.h>
#include <fenv.h>
#include <stdio.h>
#include <string.h>

#define FUNCTIONS(X) \
    X(sin, (x)) X(cos, (x)) X(tan, (x)) X(exp, (x)) X(sinh, (x)) X(cosh, (x)) X(asinh, (x)) \
    X(acosh, (x)) X(log1p, (x)) X(pow, (x, y)) X(tgamma, (x)) X(lgamma, (x)) X(erf, (x)) \
    X(round, (x))

#define DEFINE(name, arguments) \
    static plural double on_pes_##name(plural double x, plural double y, int is_float) \
    { \
        return is_float ? fp_##name arguments : p_##name arguments; \
    } \
    static long double reference_##name(long double x, long double y) \
    { \
        return name##l arguments; \
    }
FUNCTIONS(DEFINE)

/* The PEs take arguments at every distance from x, down to the next number. */
typedef struct Edge {
    const char *name;
    plural double (*on_pes)(plural double, plural double, int);
    long double (*reference)(long double, long double);
    int is_float;
    double x, y;
} Edge;

#define DOUBLE(name, ...) {"p_" #name, on_pes_##name, reference_##name, 0, __VA_ARGS__},
#define FLOAT(name, ...) {"fp_" #name, on_pes_##name, reference_##name, 1, __VA_ARGS__},

static const Edge edges[] = {
    DOUBLE(sin, 0x1.3a49646a9cc3cp46) DOUBLE(sin, -0x1.065c829d6873p40) FLOAT(sin, 0.001)
    DOUBLE(cos, 0x1.44f93e5d8cbf5p46) DOUBLE(cos, 0x1.065c829d6873p39)
    DOUBLE(cos, 0x1.7fdc995f61e23p737) DOUBLE(tan, 0x1.065c829d6873p39)
    DOUBLE(tan, 0x1.065c829d6873p40) DOUBLE(tan, 0x1.d569655beecd5p285)
    DOUBLE(exp, 709.7827125) FLOAT(exp, 88.72283) DOUBLE(exp, -745) FLOAT(exp, 0.3)
    DOUBLE(sinh, -710.4758) FLOAT(sinh, 89.4159) DOUBLE(cosh, 710.4758) FLOAT(cosh, -89.4159)
    DOUBLE(asinh, -1.4e154) FLOAT(asinh, 1.9e19) DOUBLE(acosh, DBL_MAX) FLOAT(acosh, FLT_MAX)
    DOUBLE(log1p, DBL_MAX) FLOAT(log1p, 1e38)
    DOUBLE(pow, 2, 1023.9999999) DOUBLE(pow, -DBL_MAX, 1) DOUBLE(pow, 0.737814, 2288.93)
    FLOAT(pow, 0x1.dadf38p-1, -1178.5767) FLOAT(pow, FLT_MAX, 1)
    DOUBLE(tgamma, 0x1.573fae561f647p7) DOUBLE(tgamma, -177) DOUBLE(tgamma, -2000.5)
    FLOAT(tgamma, -38) DOUBLE(lgamma, 2.5599e305) FLOAT(lgamma, 4.08e36)
    DOUBLE(lgamma, -0x1.5fb410a1bd901p1) FLOAT(lgamma, -2.4570247) DOUBLE(lgamma, -15)
    DOUBLE(erf, 0.5) DOUBLE(round, 0.5) FLOAT(round, -0.5) FLOAT(round, 0x1p23)
};

enum { SAMPLES = 4 * DBL_MANT_DIG + 1 };

static plural double xs, nearest, directed;
static unsigned long digest;

static double sample(const Edge *edge, int i)
{
    double x = edge->x + (i ? edge->x * ldexp(i % 4 - 1.5, -(i / 4)) : 0);
    return edge->is_float ? (float)x : x;
}

static unsigned long bits_of(double x)
{
    unsigned long bits;
    memcpy(&bits, &x, sizeof bits);
    return isnan(x) ? 1 : bits;
}

static void check_result(const Edge *edge, double x, double y, double got)
{
    long double want = edge->reference(x, y);
    int is_tiny = fabsl(want) < 16 * (edge->is_float ? FLT_MIN : DBL_MIN);
    double bound = edge->reference == reference_round ? 0 : 1.002 + is_tiny;
    if (error_in_ulps(got, want, edge->is_float) > bound ||
        (!isnan(want) && !signbit(got) != !signbit(want))) {
        printf("%s(%a, %a) is %a, not %La\n", edge->name, x, y, got, want);
        exit(1);
    }
    digest = digest * 31 + bits_of(got);
}

static void check_samples(const Edge *edge, int first)
{
    static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    double y = edge->is_float ? (float)edge->y : edge->y;

    for (int p = 0; p < nproc; p++)
        proc[p].xs = sample(edge, (first + p) % SAMPLES);
    errno = 0;
    nearest = edge->on_pes(xs, y, edge->is_float);
    CHECK(errno == 0);
    for (int p = 0; p < nproc && first + p < SAMPLES; p++)
        check_result(edge, proc[p].xs, y, proc[p].nearest);

    for (int i = 0; i < 3; i++) {
        fesetround(modes[i]);
        directed = edge->on_pes(xs, y, edge->is_float);
        CHECK(fegetround() == modes[i]);
        fesetround(FE_TONEAREST);
        for (int p = 0; p < nproc; p++)
            CHECK(bits_of(proc[p].directed) == bits_of(proc[p].nearest));
    }
}

/* The mode is back for the rest of the kernel, on every thread. */
static void check_mode_is_kept(void)
{
    xs = 0x1p-80;
    fesetround(FE_UPWARD);
    directed = p_cos(xs) + xs;
    fesetround(FE_TONEAREST);
    CHECK(!globalor(directed != 1 + DBL_EPSILON));
}

int main(void)
{
    for (const Edge *edge = edges; edge < edges + sizeof edges / sizeof *edges; edge++)
        for (int first = 0; first < SAMPLES; first += nproc)
            check_samples(edge, first);
    check_mode_is_kept();
    printf("%lx\nok\n", digest);
}
