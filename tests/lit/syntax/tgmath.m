// RUN: %mplc %s -o %t && %t | grep -x ok
// RUN: %mplc -x c %s -o %t && %t | grep -x ok
#include "check.h"
#include <tgmath.h>

int main(void)
{
    float x = 4;
    int exponent;

    CHECK(sizeof sqrt(x) == sizeof(float) && sizeof sqrt(4) == sizeof(double) && sqrt(x++) == 2);
    CHECK(sizeof pow(x, x) == sizeof(float) && sizeof pow(x, 2) == sizeof(double) && pow(x, 2) == 25);
    CHECK(sizeof fma(x, x, 1.0L) == sizeof(long double) && fma(x, x, 1.0L) == 26);
    CHECK(sizeof ldexp(x, 1) == sizeof(float) && frexp(x, &exponent) == 0.625 && exponent == 3);
    puts("ok");
}
