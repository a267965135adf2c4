// The first turns of a tree along the rows join the kernel before the loop.
// RUN: %mplc --emit=ir %s | FileCheck %s
// RUN: %mplc --emit=ir -fno-trees %s | FileCheck %s --check-prefix=OFF
// RUN: %everywhere %s
// OFF-NOT: slide
#include "check.h"

#define APART static __attribute__((noinline)) void

static plural int sum;
static plural unsigned char small;
static plural double real;
static int turns;

// CHECK-LABEL: function to_first(
// CHECK: kernel
// CHECK-NOT: kernel
// CHECK: slide %sum.{{[0-9]+}}, 1
// CHECK-NOT: kernel
// CHECK: slide %sum.{{[0-9]+}}, 4
APART to_first(int limit)
{
    int d;
    sum = iproc * 7 % 23;
    for (d = 1; d < limit; d *= 2)
        if ((ixproc & (2 * d - 1)) == 0)
            sum += xnetE[d].sum;
    turns = d;
}

// CHECK-LABEL: function to_last(
// CHECK: slide %small.{{[0-9]+}}, 7
APART to_last(int limit)
{
    small = real = iproc * 7 % 23;
    for (int d = 1; d < limit; d *= 2) {
        if ((ixproc + 1) % (2 * d) == 0) {
            small += xnetW[d].small;
            real += xnetW[d].real;
        }
    }
}

// Here the last PE of a group looks into the next.
// CHECK-LABEL: function across(
// CHECK-NOT: slide
APART across(int limit)
{
    sum = iproc * 7 % 23;
    for (int d = 1; d < limit; d *= 2)
        if ((ixproc & (d - 1)) == 0)
            sum += xnetE[d].sum;
}

/* The value once the turns below `d` are done, if PEs take part by the multiple `span` of each. */
static int expected(int x, int y, int d, int span, int way)
{
    x = check_wrap(x, nxproc);
    if (d == 1)
        return at(x, y) * 7 % 23;
    d /= 2;
    int takes = (x + (way < 0)) % (span * d) == 0;
    return expected(x, y, d, span, way) + (takes ? expected(x + way * d, y, d, span, way) : 0);
}

// CHECK-LABEL: function main(
int main(int argc, char **argv)
{
    for (int limit = argc; limit <= 64; limit *= limit < 8 ? 2 : 8) {
        to_first(limit);
        CHECK(turns == limit);
        EACH(sum, expected(x, y, limit, 2, 1));
        to_last(limit);
        EACH(real, expected(x, y, limit, 2, -1));
        EACH(small, expected(x, y, limit, 2, -1) % 256);
        across(limit);
        EACH(sum, expected(x, y, limit, 1, 1));
    }
    puts("ok");
}
