/* The maths functions that take a number apart or classify it, all of which are exact. */
#include "library/mpl/pointers.h"

/* Where C leaves the result open, it is that of this processor's C library. */
#ifdef __x86_64__
#define ILOGB_OF_ZERO INT32_MIN
#define ILOGB_OF_NAN INT32_MIN
#define TO_LONG(fabs, x) (fabs(x) < 0x1p63f ? (plural long)(x) : INT64_MIN)
#else
#define ILOGB_OF_ZERO (-INT32_MAX)
#define ILOGB_OF_NAN INT32_MAX
#define TO_LONG(fabs, x) ((plural long)(x))
#endif

#define INFINITY __builtin_inff()

#define P(name) p_##name
#define Real double
#define BIAS 1023
#define EXPONENT_SHIFT 20
#include "library/mpl/maths_of_type.h"

#define P(name) fp_##name
#define Real float
#define BIAS 127
#define EXPONENT_SHIFT 23
#include "library/mpl/maths_of_type.h"
