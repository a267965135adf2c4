// A kernel on bytes or shorts compares ixproc at their width, whatever the other side is.
// RUN: %mplc %s -o %t && for shape in 256x2 320x3 67x2; do env MPL_SHAPE=$shape %t || exit 1; done
#include "check.h"

#include <limits.h>

#define TESTS(x, at) \
    (((x) < (at)) + 2 * ((x) <= (at)) + 4 * ((x) > (at)) + 8 * ((x) >= (at)) + 16 * ((x) == (at)) + \
     32 * ((x) != (at)))

#define DEFINE(name, T) \
    static plural T name; \
    __attribute__((noinline)) static void test_##name(int at) \
    { \
        name = TESTS(ixproc, at) + (xnetE[1].name >> 6); \
    }

DEFINE(bytes, unsigned char)
DEFINE(shorts, unsigned short)

static void try(int at)
{
    test_bytes(at);
    test_shorts(at);
    EACH(bytes, TESTS(x, at));
    EACH(shorts, TESTS(x, at));
}

int main(void)
{
    for (int at = -300; at < 600; at++)
        try(at);
    try(INT_MIN);
    try(INT_MAX);
    return 0;
}
