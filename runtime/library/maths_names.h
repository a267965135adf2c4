/* The names of the maths functions, by their form. */
#ifndef MPL_LIBRARY_MATHS_NAMES_H
#define MPL_LIBRARY_MATHS_NAMES_H

// clang-format off

/* The compiler turns the plural forms of these two lists, and of fma, into vector code. */
#define MPL_UNARY_MATHS(X) \
    X(sqrt) X(cbrt) X(fabs) X(floor) X(ceil) X(trunc) X(round) X(rint) X(nearbyint) \
    X(sin) X(cos) X(tan) X(asin) X(acos) X(atan) X(sinh) X(cosh) X(tanh) X(asinh) X(acosh) X(atanh) \
    X(exp) X(exp2) X(exp10) X(expm1) X(log) X(log2) X(log10) X(log1p) \
    X(erf) X(erfc) X(tgamma) X(lgamma)

#define MPL_BINARY_MATHS(X) \
    X(atan2) X(pow) X(hypot) X(fmod) X(remainder) X(copysign) X(fmin) X(fmax) X(fdim) X(nextafter)

// clang-format on

#endif
