// A kernel whose effects lie within a set passes over the set's empty stretches.
// RUN: %mplc --emit=ir %s | FileCheck %s
// RUN: %mplc --emit=ir -fno-sparse %s | FileCheck %s --check-prefix=NONE
// RUN: %everywhere %s
// RUN: %mplc %s -o %t && env MPL_SHAPE=101x53 MPL_SPLIT=always MPL_THREADS=3 %t
// RUN: %mplc --shape=96x70 %s -o %t && env MPL_SPLIT=always MPL_THREADS=3 %t
// NONE-NOT: kernel{{.*}}.sparse
#include "check.h"

#define APART static __attribute__((noinline))
#define MARKED(p) ((p) / 50 % period == 3 && (p) % 7)
#define EAST at(x + 1, y)

static int period;
static plural int a, b, is_marked;

APART void start(void)
{
    a = iproc;
    b = -1;
    is_marked = MARKED(iproc);
}

// CHECK-LABEL: function inherited(
// CHECK: kernel{{.*}}.sparse
// CHECK-NEXT: on callers
// CHECK: swapping
APART void inherited(void)
{
    a += xnetE[1].a;
}

APART plural int twice(plural int value)
{
    return 2 * value;
}

// The argument and the product are made without a mask.
// CHECK-LABEL: function unmasked(
// CHECK: loop {
// CHECK-NOT: on callers
// CHECK: kernel{{.*}}.sparse
// CHECK-NOT: on callers
// CHECK-LABEL: function dwindling(
APART void unmasked(int turns)
{
    if (is_marked)
        while (turns--) {
            plural int product = a * 3;
            b += twice(a + 1) + product;
        }
}

// The loop's set is a variable, and the inner one must be empty wherever that is.
// CHECK: loop {
// CHECK: kernel{{.*}}.sparse
// CHECK-NEXT: on %set
APART void dwindling(void)
{
    for (plural int left = is_marked ? iproc % 4 : 0; left > 0; left--)
        if (iproc & 1)
            b = twice(b);
}

// Its neighbours read what a PE outside the set has worked out.
APART void exposed(void)
{
    plural int next = a + 1;
    if (is_marked)
        b = twice(xnetE[1].next);
}

// What one turn leaves is read on the next, under another set.
APART void carried(int turns)
{
    plural int last = 0;
    for (int turn = 0; turn < turns; turn++) {
        plural int seen = last;
        if (turn ? !is_marked : is_marked)
            b = twice(seen);
        last = a + turn;
    }
}

APART int counted_up(int *source)
{
    a += 1;
    int value = *source + reduceAdd32(1);
    return value;
}

static void try_all(void)
{
    start();
    if (is_marked)
        inherited();
    EACH(a, MARKED(p) ? p + EAST : p);

    start();
    unmasked(2);
    EACH(b, MARKED(p) ? 10 * p + 3 : -1);

    start();
    dwindling();
    EACH(b, MARKED(p) && p & 1 ? -(1 << p % 4) : -1);

    start();
    exposed();
    EACH(b, MARKED(p) ? 2 * EAST + 2 : -1);

    start();
    carried(2);
    EACH(b, MARKED(p) ? 0 : 2 * p);

    int count = 0, counted = period;
    for (int p = 0; p < nproc; p++)
        count += MARKED(p);
    if (is_marked)
        counted = counted_up(&period);
    CHECK(counted == period + count);
}

int main(void)
{
    static const int periods[] = {1, 4, 9, 37};
    for (int i = 0; i < 4; i++) {
        period = periods[i];
        try_all();
    }
    puts("ok");
}
