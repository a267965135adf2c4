/* Real functions for the maths that the compiler fuses into kernels. A program reaches these when it
   takes one's address or declares it for itself. */
#include "library/maths_names.h"

#define DEFINE(name, T, parameters, arguments) \
    plural T real_##name parameters __asm__(#name) __attribute__((weak)); \
    plural T real_##name parameters \
    { \
        return name arguments; \
    }

#define DEFINE_UNARY(name) \
    DEFINE(p_##name, double, (plural double x), (x)) \
    DEFINE(fp_##name, float, (plural float x), (x))

#define DEFINE_BINARY(name) \
    DEFINE(p_##name, double, (plural double x, plural double y), (x, y)) \
    DEFINE(fp_##name, float, (plural float x, plural float y), (x, y))

MPL_UNARY_MATHS(DEFINE_UNARY)
MPL_BINARY_MATHS(DEFINE_BINARY)
DEFINE(p_fma, double, (plural double x, plural double y, plural double z), (x, y, z))
DEFINE(fp_fma, float, (plural float x, plural float y, plural float z), (x, y, z))
DEFINE(p_abs, int, (plural int x), (x))
DEFINE(p_labs, long, (plural long x), (x))
