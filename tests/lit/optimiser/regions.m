// A test of the coordinates limits the PEs that are visited, and changes nothing else.
// RUN: %everywhere %s
// RUN: %mplc -c %s -o %t.o && %mplc %t.o -o %t && env MPL_SHAPE=13x7 %t | grep -x ok
// RUN: %mplc -c --emit=ir %s | FileCheck %s
#include "check.h"

#include <limits.h>

#define NOINLINE __attribute__((noinline))

plural int u, v;
plural double d[3];

// CHECK-LABEL: function column(
// CHECK-NOT: kernel
NOINLINE void column(int k)
{
    if (ixproc == k)
        u = xnetE[1].u + xnetN[1].u;
}

// CHECK-LABEL: function walls(
// CHECK-NOT: kernel
NOINLINE void walls(void)
{
    if (ixproc == 0 || iyproc == nyproc - 1 || ixproc == nxproc - 1)
        u += xnetSW[1].u;
}

// CHECK-LABEL: function diagonal(
// CHECK-NOT: kernel
// CHECK-NOT: %line
NOINLINE void diagonal(int k)
{
    if (ixproc + iyproc == k && ixproc > 0 && iyproc > 0)
        u = xnetN[1].u > xnetW[1].u ? xnetN[1].u + 1 : xnetNW[1].u;
}

// CHECK-LABEL: function corner(
// CHECK-NOT: kernel
NOINLINE void corner(plural double *p)
{
    if (ixproc < 4 && iyproc < 4)
        if (u % 2)
            p[1] = u - xnetW[2].v;
}

// CHECK-LABEL: function one(
// CHECK-NOT: kernel
NOINLINE void one(int k)
{
    if (iproc == k)
        for (plural int i = 0; i < v % 4; i++)
            u += 10;
}

// The ACU chooses between the loop and the kernel.
// CHECK-LABEL: function lattice(
// CHECK: loop
// CHECK: else
// CHECK: kernel
NOINLINE void lattice(int s)
{
    if (((ixproc | iyproc) & (s - 1)) == 0)
        u = xnetE[s].u + 1;
}

// CHECK-LABEL: function below(
// CHECK: kernel{{.*}} rows $
NOINLINE void below(int k, int bias)
{
    if (iyproc + bias > k && ixproc > k)
        u += v;
}

// A boundary's statement rides on the pass before it.
// CHECK-LABEL: function riding(
// CHECK: kernel
// CHECK-NOT: loop
NOINLINE void riding(void)
{
    u = v * 2;
    if (ixproc == 0)
        u = 0;
}

// CHECK-LABEL: function main(
#define OLD(dx, dy) (at(x + (dx), y + (dy)) * 7 % 23)
#define TRY(call, where, new) \
    for (int masked = 0; masked < 2; masked++) { \
        u = iproc * 7 % 23; \
        if (!masked || iproc % 3) \
            call; \
        EACH(u, (!masked || p % 3) && (where) ? (new) : OLD(0, 0)); \
    }

int main(void)
{
    const int ks[] = {-1, 0, 1, 2, nxproc - 1, nxproc, nyproc, nproc - 1, INT_MAX, INT_MIN};
    v = iproc;
    for (int i = 0; i < 10; i++) {
        int k = ks[i];
        TRY(column(k), x == k, OLD(1, 0) + OLD(0, -1));
        TRY(diagonal(k), x + y == k && x && y, OLD(0, -1) > OLD(-1, 0) ? OLD(0, -1) + 1 : OLD(-1, -1));
        TRY(one(k), p == k, OLD(0, 0) + p % 4 * 10);
        TRY(below(k, 0), x > k && y > k, OLD(0, 0) + p);
        TRY(below(-9, k), (int)((unsigned)y + k) > -9, OLD(0, 0) + p);
    }
    for (int s = 0; s < 10; s++)
        TRY(lattice(s), ((x | y) & (s - 1)) == 0, OLD(s, 0) + 1);
    TRY(walls(), x == 0 || y == nyproc - 1 || x == nxproc - 1, OLD(0, 0) + OLD(-1, 1));
    TRY(riding(), 1, x ? 2 * p : 0);
    u = iproc * 7 % 23;
    corner(d);
    EACH(d[1], x < 4 && y < 4 && OLD(0, 0) % 2 ? OLD(0, 0) - at(x - 2, y) : 0);
    puts("ok");
}
