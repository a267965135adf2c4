// A value that is passed to an inlined function, and back, stays in one plane.
// RUN: %everywhere %s
// RUN: %mplc --emit=ir %s | FileCheck %s
#include "check.h"

static plural unsigned result;

static plural unsigned smooth(plural unsigned v, int turns)
{
    while (turns--)
        v += xnetE[1].v;
    return v;
}

// CHECK-LABEL: function in_place(
// CHECK-NOT: variable %v
// CHECK: kernel
static __attribute__((noinline)) void in_place(int turns)
{
    plural unsigned u = 1;
    for (int i = 0; i < turns; i++)
        u = smooth(u, turns);
    result = u;
}

static __attribute__((noinline)) void with_the_old(int turns)
{
    plural unsigned u = 1;
    for (int i = 0; i < turns; i++)
        u += smooth(u, turns);
    result = u;
}

int main(int argc, char **argv)
{
    in_place(3 * argc);
    EACH(result, 8 * 8 * 8);
    with_the_old(3 * argc);
    EACH(result, 9 * 9 * 9);
    puts("ok");
}
