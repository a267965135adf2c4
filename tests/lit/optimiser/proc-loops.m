// A loop over proc tests its subscripts once. If one is out of range, the fault comes in its turn.
// RUN: %mplc --emit=ir %s | FileCheck %s
// RUN: %mplc --emit=ir -fno-proc-loops %s | FileCheck %s --check-prefix=OFF
// RUN: %everywhere %s
// RUN: %mplc --shape=4x3 %s -o %t
// RUN: not %t 0 13 1 2>&1 | FileCheck %s --check-prefix=FAULT -DPE=12
// RUN: not %t -1 5 1 2>&1 | FileCheck %s --check-prefix=FAULT -DPE=-1
// RUN: not %t 0 5 3 2>&1 | FileCheck %s --check-prefix=FAULT -DPE=12
// RUN: not %t 0 3 -1 2>&1 | FileCheck %s --check-prefix=FAULT -DPE=-1
// RUN: not %t 0 5 1073741824 2>&1 | FileCheck %s --check-prefix=FAULT -DPE=1073741824
// RUN: %t 20 20 1 | FileCheck %s --check-prefix=EMPTY
// FAULT: proc{{.*[^-0-9]}}[[PE]]{{[^0-9]}}
// EMPTY: ok
#include "check.h"

static plural int a;
static int count;

// CHECK-LABEL: function put(
// CHECK: loop {
// CHECK-NOT: check
// CHECK: send
// CHECK: loop {
// CHECK: check
// CHECK: send
// OFF-LABEL: function put(
// OFF: loop {
// OFF-NOT: send
// OFF: check
static __attribute__((noinline)) void put(int from, int to, unsigned scale)
{
    for (int i = from; i < to; i++)
        proc[(int)(i * scale)].a = i;
}

int main(int argc, char **argv)
{
    if (argc > 3) {
        put(atoi(argv[1]), atoi(argv[2]), atoi(argv[3]));
        return puts("ok") < 0;
    }
    int *buffer = calloc(nproc, sizeof *buffer);
    put(0, nproc, 1);
    count = nproc;
    for (size_t i = 0; i < count; i++)
        buffer[i] = proc[count - 1 - i].a;
    for (int y = nyproc - 1; y >= 0; y--)
        for (int x = nxproc - 1; x > -1; x -= 2)
            proc[y][x].a = buffer[y * nxproc + x];
    EACH(a, (nxproc - 1 - x) % 2 ? p : nproc - 1 - p);

    /* It leaves before the subscripts that would fail. */
    int last = -1;
    for (int i = 0; i <= nproc + 5; i++) {
        if (i == nproc)
            break;
        proc[i].a = last = i;
    }
    EACH(a, p);
    CHECK(last == nproc - 1);
    free(buffer);
    puts("ok");
}
