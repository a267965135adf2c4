// What a loop only passes along the xnet stays in place, and the loop is one kernel.
// RUN: %mplc --emit=ir %s | FileCheck %s
// RUN: %mplc --emit=ir -fno-shifts %s | FileCheck %s --check-prefix=OFF
// RUN: %everywhere %s
#include "check.h"

static plural int sum, moved;

// CHECK-LABEL: function tour(
// CHECK: kernel
// CHECK: kernel
// CHECK-NOT: kernel
// CHECK-COUNT-2: loop {
// CHECK-NOT: kernel
// CHECK: fetch %v.{{[0-9]+}} xnet[$
// OFF-LABEL: function tour(
// OFF: loop {
// OFF: kernel
static __attribute__((noinline)) void tour(int rows, int columns)
{
    plural int v = iproc;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            sum = sum * 3 + v;
            v = xnetE[1].v;
        }
        v = xnetN[2].v;
    }
    moved = v;
}

static int toured(int x, int y, int rows, int columns)
{
    unsigned total = 0;
    for (int i = 0; i < rows * columns; i++)
        total = total * 3 + at(x + i, y - 2 * (i / columns));
    return total;
}

// CHECK-LABEL: function main(
int main(int argc, char **argv)
{
    tour(2 + argc, 69 + argc);
    EACH(sum, toured(x, y, 3, 70));
    EACH(moved, at(x + 210, y - 6));

    /* Distances of any size and sign, a look at a neighbour, and an early end. */
    plural int v = iproc, west = 0;
    int gone = 0;
    for (long distance = -1000; distance < 2000; distance += 333) {
        v = xnetSE[distance].v;
        gone += distance;
        west = xnetW[1].v;
        if (distance > 900 * argc)
            break;
    }
    EACH(v, at(x + gone, y + gone));
    EACH(west, at(x + gone - 1, y + gone));

    /* Under a mask the values really have to move. */
    v = iproc;
    if (ixproc > 0)
        for (int i = 0; i < 20 * argc; i++)
            v = xnetW[1].v;
    EACH(v, at(x > 20 ? x - 20 : 0, y));
    puts("ok");
}
