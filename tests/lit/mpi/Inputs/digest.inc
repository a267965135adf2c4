/* Prints a hash of every PE's value and number. */
#include <mpl.h>
#include <stdio.h>

static __attribute__((noinline)) void digest(const char *what, plural double value)
{
    plural unsigned long long bits = 0;
    p_memcpy(&bits, &value, sizeof bits);
    bits = (bits ^ bits >> 31) * (2ULL * iproc + 0x9e3779b97f4a7c15);
    printf("%s: %llx\n", what, reduceAdd64u(bits ^ bits >> 29));
}

#define DIGEST(value) digest(#value, value)

static inline plural unsigned noise(unsigned stream)
{
    plural unsigned bits = iproc * 0x9e3779b1U + stream * 0x85ebca6bU;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    return bits ^ bits >> 13;
}
