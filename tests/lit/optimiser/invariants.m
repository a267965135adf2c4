// What is the same for every tile is loaded once, before the kernel, if that cannot fault.
// RUN: %mplc --emit=ir %s | FileCheck %s
// RUN: %mplc --emit=ir -fno-invariants %s | FileCheck %s --check-prefix=OFF
// RUN: %everywhere %s
#include "check.h"

struct { int east, factor; } settings;
static plural int a, b;

// CHECK-LABEL: function step(
// CHECK: wrap
// CHECK: kernel
// CHECK-NOT: wrap
// CHECK: load $0
// OFF-LABEL: function step(
// OFF: kernel
// OFF: wrap
static __attribute__((noinline)) void step(const int *absent)
{
    if (a % 2)
        b = xnetE[settings.east].a * settings.factor;
    if (a < 0)
        b = *absent;
}

int main(void)
{
    a = iproc;
    for (settings.east = -2; settings.east < 200; settings.east += 67) {
        settings.factor++;
        step(NULL);
        EACH(b, p % 2 ? at(x + settings.east, y) * settings.factor : 0);
    }
    puts("ok");
}
