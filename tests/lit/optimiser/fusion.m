// Where kernels begin and end, and what stays out of memory.
// RUN: %mplc --emit=ir -fno-recompute %s | FileCheck %s
// RUN: %mplc --emit=ir -fno-fuse %s | FileCheck %s --check-prefix=APART
// RUN: %everywhere %s
#include "check.h"

#define ALONE static __attribute__((noinline)) void

static plural int a, b, *fields[2];
static plural unsigned char small;
static int total, turns;

// CHECK-LABEL: function stencil(
// CHECK: kernel
// CHECK-NOT: kernel
// CHECK: spill %a.{{[0-9]+}} swapping with
// CHECK-NOT: {{kernel|where}}
ALONE stencil(void)
{
    plural int sum = xnetE[1].a + xnetW[1].a;
    a = sum - a;
}

// CHECK-LABEL: function barrier(
// CHECK-COUNT-2: kernel
// CHECK-NOT: kernel
ALONE barrier(void)
{
    a = iproc;
    b = xnetS[1].a;
}

// CHECK-LABEL: function divergent(
// CHECK: kernel
// CHECK-NOT: kernel
// CHECK: loop
// CHECK: reduce.max
// CHECK-NOT: kernel
// APART-LABEL: function divergent(
// APART: loop
// APART: kernel
ALONE divergent(void)
{
    int count = 0;
    for (b = iproc % 7; b > 0; b /= 2)
        count++;
    turns = count;
}

// The test, the sum and "is any PE active" share one pass.
// CHECK-LABEL: function masked_sum(
// CHECK: kernel
// CHECK-NOT: kernel
// CHECK: reduce.add
// CHECK-NEXT: reduce.or
// CHECK-NOT: kernel
ALONE masked_sum(int least)
{
    if (a >= least)
        total = reduceAdd32(a);
}

// A store in one case cannot disturb a fetch in another.
// CHECK-LABEL: function cases(
// CHECK: kernel
// CHECK-NOT: kernel
// CHECK: switch
// CHECK-NOT: kernel
ALONE cases(int rule, plural int *to, plural int *from)
{
    if (iproc % 2 == 0) {
        switch (rule) {
        case 0: *to += *from; break;
        case 1: *to = xnetE[1].from[0]; break;
        }
    }
}

// It can if the first falls through.
// CHECK-LABEL: function falls_through(
// CHECK: switch
// CHECK-COUNT-2: kernel
ALONE falls_through(int rule, plural int *to, plural int *from)
{
    switch (rule) {
    case 0: *to += *from;
    case 1: *to = xnetE[1].from[0];
    }
}

// CHECK-LABEL: function narrow(
// CHECK: i8 add
// CHECK-NOT: i32 add
ALONE narrow(void)
{
    small = small + xnetE[1].small + 3;
}

/* A jump into a switch goes past the place where PEs first leave it. */
ALONE joins_late(int which)
{
    switch (which) {
    case 0:
        if (iproc)
            break;
    case 1: a = 5;
    }
}

// CHECK-LABEL: function main(
int main(int argc, char **argv)
{
    a = iproc;
    stencil();
    EACH(a, at(x + 1, y) + at(x - 1, y) - p);
    barrier();
    EACH(b, at(x, y + 1));
    divergent();
    CHECK(turns == (nproc == 1 ? 0 : 3));
    masked_sum(nproc - 1);
    masked_sum(nproc);
    CHECK(total == nproc - 1);

    fields[0] = fields[1] = p_malloc(sizeof(int));
    *fields[0] = iproc;
    cases(argc, fields[0], fields[1]);
    EACH(*fields[0], p % 2 ? p : at(x + 1, y));
    *fields[0] = iproc;
    falls_through(argc - 1, fields[0], fields[1]);
    EACH(*fields[0], 2 * at(x + 1, y));

    small = iproc;
    narrow();
    EACH(small, (p + at(x + 1, y) + 3) % 256);
    joins_late(argc);
    EACH(a, 5);
    puts("ok");
}
