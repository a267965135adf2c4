/* Every file of the runtime begins with this one. A program may define a `round` or an `ldexp` of
   its own, so the runtime calls the maths library by the second names that glibc gives it. */
#ifndef MPL_HOST_LIBM_NAMES_H
#define MPL_HOST_LIBM_NAMES_H

#include <math.h>

// clang-format off
#define MPL_LIBM_FUNCTIONS(X) \
    X(acos) X(acosh) X(asin) X(asinh) X(atan) X(atan2) X(atanh) X(cbrt) X(ceil) X(cos) X(cosh) \
    X(erf) X(erfc) X(exp) X(exp10) X(exp2) X(expm1) X(fdim) X(floor) X(fma) X(fmax) X(fmin) X(fmod) \
    X(frexp) X(hypot) X(ilogb) X(ldexp) X(lgamma) X(llround) X(log) X(log10) X(log1p) X(log2) \
    X(logb) X(lrint) X(lround) X(modf) X(nearbyint) X(nextafter) X(pow) X(remainder) X(rint) \
    X(round) X(scalbn) X(sin) X(sinh) X(sqrt) X(tan) X(tanh) X(tgamma) X(trunc)
// clang-format on

#define MPL_RENAME(name) \
    extern __typeof__(name) name __asm__(#name "f64"); \
    extern __typeof__(name##f) name##f __asm__(#name "f32"); \
    extern __typeof__(name##l) name##l __asm__(#name "f64x");
MPL_LIBM_FUNCTIONS(MPL_RENAME)
#undef MPL_RENAME

#endif
