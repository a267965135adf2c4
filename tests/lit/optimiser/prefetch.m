// A kernel that walks more planes than the processor follows prefetches them, on a large array.
// RUN: %mplc --emit=ir %s | FileCheck %s
// RUN: %mplc --emit=ir --shape=512x512 %s | FileCheck %s
// RUN: %mplc --emit=ir --shape=64x64 %s | FileCheck %s --check-prefix=NONE
// RUN: %mplc --emit=ir -fno-prefetch %s | FileCheck %s --check-prefix=NONE
// RUN: %mplc --emit=llvm %s | FileCheck %s --check-prefix=LLVM
// RUN: %everywhere %s
// NONE-NOT: kernel{{.*}}.prefetching
// LLVM-LABEL: define {{.*}} @wide.kernel
// LLVM-COUNT-40: call void @llvm.prefetch
// LLVM-LABEL: define {{.*}} @narrow.kernel
// LLVM-NOT: call void @llvm.prefetch
#include "check.h"

typedef struct { int part[20]; } Wide;
static plural Wide from, to;

// CHECK-LABEL: function wide(
// CHECK: kernel{{.*}}.prefetching
static __attribute__((noinline)) void wide(void)
{
    if (iproc % 3)
        to = xnetE[1].from;
}

// Many accesses, but to four planes.
// CHECK-LABEL: function narrow(
// CHECK-NOT: .prefetching
// CHECK-LABEL: function main(
#define AROUND(d, v) (xnetN[d].v + xnetS[d].v + xnetE[d].v + xnetW[d].v)
#define RINGS(v) (AROUND(1, v) + AROUND(2, v) + AROUND(3, v) + AROUND(4, v) + AROUND(5, v))
static plural int one = 1, two = 2, sum, difference;
static __attribute__((noinline)) void narrow(void)
{
    sum = RINGS(one) + RINGS(two);
    difference = RINGS(one) - RINGS(two);
}

int main(int argc, char **argv)
{
    for (int i = 0; i < 19 + argc; i++)
        from.part[i] = ixproc + i;
    wide();
    for (int i = 0; i < 20; i++)
        EACH(to.part[i], p % 3 ? (x + 1) % nxproc + i : 0);
    narrow();
    EACH(sum, 60);
    EACH(difference, -20);
    puts("ok");
}
