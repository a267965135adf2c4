// A PE computes its neighbour's cheap value itself, and needs no barrier to fetch it.
// RUN: %mplc --emit=ir %s | FileCheck %s
// RUN: %mplc --emit=ir -fno-recompute %s | FileCheck %s --check-prefix=OFF
// RUN: %everywhere %s
#include "check.h"

#define APART static __attribute__((noinline)) void

static plural int v, w;

static int noise(int p)
{
    return p * 7919 % 101;
}

static void reset(void)
{
    v = iproc * 7919 % 101;
    w = -1;
}

// CHECK-LABEL: function scaled(
// CHECK: kernel
// CHECK-NOT: kernel
// OFF-LABEL: function scaled(
// OFF-COUNT-2: kernel
// OFF-LABEL: function swapped(
APART scaled(int factor)
{
    v = v * factor + ixproc;
    w = xnetNW[2].v;
}

// CHECK-LABEL: function swapped(
// CHECK: kernel
// CHECK-NOT: {{kernel|reduce}}
APART swapped(int parity)
{
    if ((ixproc & 1) == parity && ixproc < nxproc - 1 && v > xnetE[1].v) {
        plural int other = xnetE[1].v;
        xnetE[1].v = v;
        v = other;
    }
}

static int after_swap(int x, int y, int parity)
{
    int own = noise(at(x, y)), is_left = x % 2 == parity, partner = is_left ? x + 1 : x - 1;
    if (partner < 0 || partner >= nxproc)
        return own;
    int other = noise(at(partner, y));
    return (other < own) == is_left ? other : own;
}

// CHECK-LABEL: function pushed(
// CHECK: kernel
// CHECK-NOT: {{kernel|reduce}}
APART pushed(int distance)
{
    if (v & 1)
        xnetS[distance].w = v;
}

// CHECK-LABEL: function masked(
// CHECK: kernel
// CHECK-NOT: kernel
APART masked(void)
{
    if (v > 50)
        v = 0;
    w = xnetS[1].v;
}

// A dear value is computed once.
// CHECK-LABEL: function dear(
// CHECK-COUNT-2: kernel
APART dear(void)
{
    v = 100000 / (v + 1);
    w = xnetE[1].v + xnetW[1].v;
}

// CHECK-LABEL: function woken(
APART woken(int least)
{
    if (v >= least) {
        all v = 5;
        xnetE[1].w = v;
    }
}

APART through_memory(plural int *from, plural int *to)
{
    *to = v + 1;
    plural int read = *from * 2;
    *from = 0;
    w = xnetE[1].read;
}

APART never_loaded(plural int *nowhere, int zero)
{
    if (v < 0) {
        plural int read = *nowhere + 7 / zero;
        w = xnetE[1].read;
    }
}

int main(int argc, char **argv)
{
    reset();
    scaled(2 + argc);
    EACH(w, noise(at(x - 2, y - 2)) * 3 + check_wrap(x - 2, nxproc));
    for (int parity = 0; parity < 2 * argc; parity++) {
        reset();
        swapped(parity);
        EACH(v, after_swap(x, y, parity));
    }
    for (int distance = -70; distance < 80 * argc; distance += 35) {
        reset();
        pushed(distance);
        EACH(w, noise(at(x, y - distance)) & 1 ? noise(at(x, y - distance)) : -1);
    }
    reset();
    masked();
    EACH(w, noise(at(x, y + 1)) > 50 ? 0 : noise(at(x, y + 1)));
    reset();
    dear();
    EACH(w, 100000 / (noise(at(x + 1, y)) + 1) + 100000 / (noise(at(x - 1, y)) + 1));

    reset();
    woken(1000 * argc);
    EACH(v - w, noise(p) + 1);
    woken(argc - 1);
    EACH(v + w, 10);

    plural int *cells = p_malloc(2 * sizeof(int));
    for (int to = 0; to < 2 * argc; to++) {
        reset();
        cells[0] = iproc;
        through_memory(cells, cells + to);
        EACH(w, 2 * (to ? at(x + 1, y) : noise(at(x + 1, y)) + 1));
    }
    reset();
    never_loaded(cells + 400000000L * argc, argc - 1);
    EACH(w, -1);
    puts("ok");
}
