// Arithmetic that an optimisation rearranges must still wrap as the source does.
// RUN: %everywhere %s
// RUN: %mplc -DCOUNTERS %s -o %t && env MPL_SHAPE=100x37 %t | grep -x ok
#include "check.h"

#include <limits.h>

static volatile long distances[] = {LONG_MIN, LONG_MAX, LONG_MIN + 1, INT_MIN, UINT_MAX, 1L << 62};

#ifdef COUNTERS
/* The counters go right round while a few PEs are still in the loop. */
static void counters(void)
{
    enum { LONGEST = 1100000 };
    plural int left = iproc == nproc - 1 ? LONGEST : iproc < 70 ? 100000 : 3;
    unsigned up = 0, down = 5, twice = UINT_MAX;
    unsigned long wide = ULONG_MAX - 9;
    while (left > 0) {
        left--;
        up += 4096;
        down -= 4000;
        twice += 4096;
        twice += 3;
        wide += 7;
    }
    CHECK(up == LONGEST * 4096u && down == 5 - LONGEST * 4000u && twice == LONGEST * 4099u - 1);
    CHECK(wide == LONGEST * 7UL - 10);
}
#endif

#define FAR(distance) \
    do { \
        int dx = (distance) % nxproc, dy = (distance) % nyproc; \
        plural int a = iproc, b = iproc, c = 0, e = 0, both; \
        for (int i = 0; i < 21; i++) { \
            a = xnetE[distance].a; \
            b = xnetNW[distance].b; \
        } \
        EACH(a, at(x + 21 * dx, y)); \
        EACH(b, at(x - 21 * dx, y - 21 * dy)); \
        both = xnetSW[distance].xnetSW[distance].iproc; \
        EACH(both, at(x - 2 * dx, y + 2 * dy)); \
        xnetE[distance].c = iproc; \
        EACH(c, at(x - dx, y)); \
        if (iproc % 2 == 0) \
            xnetN[distance].(e++); \
        EACH(e, at(x, y + dy) % 2 == 0); \
    } while (0)

int main(void)
{
#ifdef COUNTERS
    counters(); /* which would take minutes at -O0 */
#endif
    FAR(LONG_MIN);
    FAR(LONG_MAX);
    for (int k = 0; k < 6; k++) {
        long distance = distances[k];
        FAR(distance);
    }
    puts("ok");
}
