/* The maths functions that the compiler does not fuse: the plural ones that take a number apart or
   classify it, all of which are exact, and the singular f_ family. */
#include "library/map.h"
#include "library/maths_names.h"

#include <tgmath.h>

/* Defines a routine of one or two plural parameters, `x` and `y`, from an expression. */
#define DEFINE_PLURAL(name, Result, X, Y, y_size, expression) \
    static void name##_some(const MplCall *call, int64_t begin, int64_t end) \
    { \
        MPL_EACH_ACTIVE (pe, begin, end) { \
            X x = ((const X *)call->argument[0])[pe]; \
            __attribute__((unused)) Y y = (y_size) != 0 ? ((const Y *)call->argument[1])[pe] : 0; \
            ((Result *)call->result)[pe] = expression; \
        } \
    } \
\
    MPL_KERNEL(name##_all, MplCall, name##_some, 0) \
\
    MPL_ROUTINE void name(void) \
    { \
        MplCall call = MPL_CALL(sizeof(Result), sizeof(X), y_size); \
        name##_all(&call); \
    }

#define DEFINE_UNARY(name, Result, expression) \
    DEFINE_PLURAL(p_##name, Result(double), double, int, MPL_SINGULAR, expression) \
    DEFINE_PLURAL(fp_##name, Result(float), float, int, MPL_SINGULAR, expression) \
\
    MPL_ROUTINE Result(float) f_##name(float x) \
    { \
        return expression; \
    }

#define SAME(T) T
#define INT(T) int
#define LONG(T) long

DEFINE_UNARY(logb, SAME, logb(x))
DEFINE_UNARY(ilogb, INT, ilogb(x))
DEFINE_UNARY(lround, LONG, lround(x))
DEFINE_UNARY(lrint, LONG, lrint(x))

#define DEFINE_CLASS(name, expression) \
    MPL_DEFINE_MAP(p_##name, double, expression) \
    MPL_DEFINE_MAP(fp_##name, float, expression) \
\
    MPL_ROUTINE int f_##name(float x) \
    { \
        return expression; \
    }

DEFINE_CLASS(isnan, isnan(x) != 0)
DEFINE_CLASS(isinf, fabs(x) == INFINITY)
DEFINE_CLASS(isfinite, fabs(x) < INFINITY)
DEFINE_CLASS(signbit, copysign(1.0f, x) < 0)

#define DEFINE_SCALING(name) \
    DEFINE_PLURAL(p_##name, double, double, int, sizeof(int), name(x, y)) \
    DEFINE_PLURAL(fp_##name, float, float, int, sizeof(int), name(x, y)) \
\
    MPL_ROUTINE float f_##name(float x, int exponent) \
    { \
        return name(x, exponent); \
    }

DEFINE_SCALING(ldexp)
DEFINE_SCALING(scalbn)

/* These give a second result, a Part, through a pointer. */
#define DEFINE_SPLITTING(routine, function, T, Part) \
    static T routine##_on_one(const MplCall *call, int64_t pe, T x, uint64_t pointer) \
    { \
        Part part; \
        T result = function(x, &part); \
        mpl_check_target(call->name, pe, pointer, sizeof part); \
        mpl_words_store((MplPatch){pe, 1, pointer, sizeof part}, &part, 0); \
        return result; \
    } \
\
    DEFINE_PLURAL(routine, T, T, uint64_t, MPL_POINTER, routine##_on_one(call, pe, x, y))

DEFINE_SPLITTING(p_frexp, frexp, double, int)
DEFINE_SPLITTING(fp_frexp, frexpf, float, int)
DEFINE_SPLITTING(p_modf, modf, double, double)
DEFINE_SPLITTING(fp_modf, modff, float, float)

#define DEFINE_SINGULAR(name, parameters, arguments) \
    MPL_ROUTINE float f_##name parameters \
    { \
        return name##f arguments; \
    }

#define DEFINE_SINGULAR_UNARY(name) DEFINE_SINGULAR(name, (float x), (x))
#define DEFINE_SINGULAR_BINARY(name) DEFINE_SINGULAR(name, (float x, float y), (x, y))

MPL_UNARY_MATHS(DEFINE_SINGULAR_UNARY)
MPL_BINARY_MATHS(DEFINE_SINGULAR_BINARY)
DEFINE_SINGULAR(fma, (float x, float y, float z), (x, y, z))
DEFINE_SINGULAR(frexp, (float x, int *exponent), (x, exponent))
DEFINE_SINGULAR(modf, (float x, float *whole), (x, whole))
