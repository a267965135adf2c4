// A plural subscript into a short plural array is a choice among its members, and so is a plural
// test that only chooses between two fetches.
// RUN: %mplc --emit=ir %s | FileCheck %s
// RUN: %mplc --emit=ir -fno-selects %s | FileCheck %s --check-prefix=OFF
// RUN: %everywhere %s
#include "check.h"

static plural int a, b;

// CHECK-LABEL: function bins(
// CHECK-NOT: {{load|store}}.pe
// CHECK-LABEL: function either(
// CHECK-NOT: where
// CHECK: select
// OFF-LABEL: function bins(
// OFF: store.pe %
static __attribute__((noinline)) void bins(void)
{
    plural short sums[5][2] = {0};
    plural double counts[5] = {0};
    plural int k = iproc % 5;
    if (iproc % 3) {
        for (int d = 0; d < 2; d++)
            sums[k][d] += d + 1;
        counts[k++] += 0.5;
    }
    a = sums[iproc % 5][1] + 10 * sums[2][0] + 200 * counts[iproc % 5] + 1000 * k;
}

static __attribute__((noinline)) void either(void)
{
    b = a & 1 ? xnetE[1].a : xnetN[1].a;
}

static void odd_subscripts(void)
{
    plural struct { char tag; int value; } records[3] = {{1, 10}, {2, 20}, {3, 30}};
    plural unsigned char grid[3][4] = {{0, 1, 2, 3}, {4, 5, 6, 7}, {8, 9, 10, 11}};
    plural signed char back = -(iproc % 3);
    a = (records + 2)[back].value + (&records[2] - iproc % 2L)->tag;
    EACH(a, 30 - p % 3 * 10 + 3 - p % 2);
    grid[iproc % 3][iproc % 4] = 50;
    a = ((plural unsigned char *)grid)[iproc % 12];
    EACH(a, p % 12 == p % 3 * 4 + p % 4 ? 50 : p % 12);
}

/* The second arm sees what the first one wrote. */
static void arms_in_order(void)
{
    a = iproc;
    if (ixproc % 2)
        a = -1;
    else
        a = xnetE[1].a;
    EACH(a, x % 2 || x < nxproc - 1 ? -1 : at(0, y));
}

int main(void)
{
    bins();
    EACH(a, 1000 * (p % 5) + (p % 3 ? 1102 + 10 * (p % 5 == 2) : 0));
    a = iproc;
    either();
    EACH(b, p % 2 ? at(x + 1, y) : at(x, y - 1));
    odd_subscripts();
    arms_in_order();
    puts("ok");
}
