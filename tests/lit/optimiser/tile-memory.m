// An array that one kernel has to itself takes no PE memory.
// RUN: %mplc --emit=ir %s | FileCheck %s
// RUN: %mplc --emit=ir -fno-tile-memory %s | FileCheck %s --check-prefix=OFF
// RUN: %everywhere %s
#include "check.h"

static plural int result;

// CHECK-LABEL: function private(
// CHECK-NOT: local
// OFF: local plural @counts
static __attribute__((noinline)) void private(int length)
{
    plural short counts[50];
    plural union { int whole[30]; unsigned char bytes[120]; } mixed;
    for (int i = 0; i < length; i++)
        counts[(iproc + i * i) % 50] += i;
    mixed.bytes[iproc % 4 + 4 * (length - 1)] = 1;
    result = counts[iproc % 50] + counts[(iproc + 1) % 50] + mixed.whole[length - 1];
}

// CHECK-LABEL: function carried(
// CHECK: local plural @kept
static __attribute__((noinline)) void carried(int length)
{
    plural int kept[30];
    for (int i = 0; i < length; i++) {
        result = kept[i] + 1;
        kept[i + 1] = result;
        fflush(stdout);
    }
}

int main(int argc, char **argv)
{
    /* Squares that are 0 or 1 modulo 50: those of 0, 10, 20 and 1. */
    for (int call = 0; call < 2; call++) {
        private(24 + argc);
        EACH(result, 31 + (1 << 8 * (p % 4)));
    }
    carried(19 + argc);
    EACH(result, 20);
    puts("ok");
}
