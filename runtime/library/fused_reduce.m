/* Real functions for the reductions, which the compiler fuses into kernels. A program reaches these
   when it takes one's address or declares it for itself. */
#include "array/families.h"

#define DEFINE(name, T, ...) \
    T real_reduce##name(plural T value) __asm__("reduce" #name) __attribute__((weak)); \
    T real_reduce##name(plural T value) \
    { \
        return reduce##name(value); \
    }

MPL_COMBINATIONS(DEFINE)

int real_globalor(plural int value) __asm__("globalor") __attribute__((weak));
int real_globalor(plural int value)
{
    return globalor(value);
}
