// Loads from tables that never change fold, once the loops over them are unrolled.
// RUN: %mplc --emit=ir %s | FileCheck %s
// RUN: %mplc --emit=ir -fno-constants %s | FileCheck %s --check-prefix=OFF
// RUN: %everywhere %s
#include "check.h"

#include <math.h>

static const int east[] = {0, 1, -1};
static short south[] = {0, 2, -3};
static const float weights[] = {0.5f, 2, -4}, scale = 3;
static int changed[] = {1, 2, 3}, lent[] = {4, 5, 6};
static plural int a, sum;

// CHECK-LABEL: function stencil(
// CHECK-NOT: {{load|loop|xnet\[0, 0\]}}
// CHECK: xnet[1, 2]
// CHECK-NOT: {{load|loop}}
// CHECK: xnet[-1, -3]
// OFF-LABEL: function stencil(
// OFF: i32 load @east
static __attribute__((noinline)) void stencil(void)
{
    signed char signs[4] = {1, -1, 1};
    plural float total = 0;
    for (int i = 0; i < 3; i++)
        total += signs[i] * scale * weights[i] * xnetE[east[i]].xnetS[south[i]].a;
    sum = 2 * total;
}

static __attribute__((noinline)) void cube(void)
{
    static const signed char steps[19] = {0, 1, -1, 2, -2, 3, -3, [18] = 5};
    plural int f[19];
    for (int i = 0; i < 19; i++)
        f[i] = xnetE[steps[i]].a;
    sum = 0;
    for (int i = 0; i < 19; i++)
        sum += f[i];
}

static __attribute__((noinline)) void bump(int *entry)
{
    ++*entry;
}

static void tables_that_change(int one)
{
    int local[3] = {7, 8, 9};
    changed[one] = 20;
    bump(&lent[2]);
    sum = local[one];
    local[1] = 80;
    for (int i = 0; i < 3; i++)
        sum += a * (changed[i] + lent[i] + local[i]);
    EACH(sum, 8 + p * (24 + 16 + 96));
}

static void arithmetic(void)
{
    static const float third = 1.f / 3, zero = 0, huge = 3e38f;
    static const unsigned large = 0xffffffff;
    volatile float runs = third;
    plural float product = third * third + third, negative = -zero, over = huge * huge;
    plural double converted = large;
    EACH(product, runs * runs + runs);
    EACH(1 / negative, -INFINITY);
    EACH(over, INFINITY);
    EACH(converted, 4294967295.0);
}

int main(int argc, char **argv)
{
    a = iproc;
    stencil();
    EACH(sum, 3 * p - 12 * at(x + 1, y + 2) - 24 * at(x - 1, y - 3));
    cube();
    EACH(sum, 12 * p + at(x + 1, y) + at(x - 1, y) + at(x + 2, y) + at(x - 2, y) + at(x + 3, y) +
                  at(x - 3, y) + at(x + 5, y));
    if (iproc % 2)
        xnetN[east[0]].a = -1;
    EACH(a, p % 2 ? -1 : p);
    a = iproc;
    tables_that_change(argc);
    arithmetic();
    puts("ok");
}
