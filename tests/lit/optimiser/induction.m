// Plural values that are the same on all active PEs are kept on the ACU.
// RUN: %mplc --emit=ir %s | FileCheck %s
// RUN: %mplc --emit=ir -fno-shadows %s | FileCheck %s --check-prefix=OFF
// RUN: %everywhere %s
#include "check.h"

static plural int squares[40], sum, last;

// CHECK-LABEL: function add_up(
// CHECK: load.pe ${{[0-9]+$}}
// OFF-LABEL: function add_up(
// OFF: load.pe %
static __attribute__((noinline)) void add_up(void)
{
    plural int i;
    for (i = 0; i < iproc % 40; i++)
        sum += squares[i];
    last = i;
}

int main(void)
{
    for (int i = 0; i < 40; i++)
        squares[i] = i * i;
    add_up();
    EACH(last, p % 40);
    EACH(sum, (p % 40 - 1) * (p % 40) * (2 * (p % 40) - 1) / 6);

    /* PEs that have left keep their own counts, and `all` and the networks see those. */
    plural signed char n = 120;
    plural int seen = 0;
    do {
        n += 5;
        all seen = n;
    } while (n != (plural signed char)(125 + 5 * (iproc % 3)));
    EACH(seen, (signed char)(125 + 5 * (p % 3)));
    EACH(n, (signed char)(125 + 5 * (p % 3)));

    /* A step that only some PEs take. */
    plural int odd = 0;
    for (plural int i = 0; i < 6; i++) {
        if (i > iproc % 4)
            continue;
        odd++;
    }
    EACH(odd, p % 4 + 1);

    plural int v = seen = iproc;
    if (iproc % 2) {
        v = 7;
        all seen = v;
        last = xnetE[1].v;
    }
    EACH(seen, p % 2 ? 7 : p);
    EACH(last, p % 2 ? (at(x + 1, y) % 2 ? 7 : at(x + 1, y)) : p % 40);
    puts("ok");
}
