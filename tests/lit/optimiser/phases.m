// A kernel that scans or sends is compiled again in the phases that threads can share.
// RUN: %mplc --emit=llvm %s | grep '^define.*kernel' | FileCheck %s
// RUN: %mplc --emit=llvm -fno-collectives %s | grep -c '^define.*kernel' | grep -x 5
#include <mpl.h>

plural int a, b, to;

// CHECK-COUNT-3: @scan.kernel
// CHECK-NOT: @scan.kernel
void scan(void)
{
    a = scanAdd32(b, 0);
}

// CHECK-COUNT-3: @pack.kernel
// CHECK-NOT: @pack.kernel
void pack(void)
{
    router[enumerate()].a = b;
}

// CHECK-COUNT-2: @send.kernel
// CHECK-NOT: @send.kernel
void send(void)
{
    router[to].a = b;
}

// CHECK-COUNT-4: @both.kernel
// CHECK-NOT: @both.kernel
void both(void)
{
    plural int greatest = b = scanMax32(to, 0);
    router[to].a = greatest;
}

// The second scan's totals are not known until the first has run.
// CHECK: @twice.kernel
// CHECK-NOT: kernel
void twice(void)
{
    a = scanAdd32(scanAdd32(b, 0), 0);
}
