// A pointer to plural data that always lies on a word needs no test for the other cases.
// RUN: %mplc --emit=ir %s | FileCheck %s
// RUN: %mplc --emit=ir -fno-alignment %s | FileCheck %s --check-prefix=OFF
// RUN: %everywhere %s
#include "check.h"

#define APART static __attribute__((noinline))

static plural int *whole, *drifting;

// CHECK-LABEL: function on_words(
// CHECK-NOT: not-aligned
// CHECK: store.pe
// CHECK-NOT: not-aligned
// CHECK: {{^}$}}
// OFF-LABEL: function on_words(
// OFF: store.pe {{.*}}, %{{.*}} not-aligned
APART void on_words(plural int *row, int i)
{
    row[i] = iproc * 0x101;
}

APART void sometimes_odd(plural int *row)
{
    *row = iproc + 0x1020304;
}

APART void through_pointer(plural int *row)
{
    *row = iproc - 0x1020304;
}

APART plural int *bytes_on(plural int *row, int count)
{
    return (plural int *)((plural char *)row + count);
}

static void expect(plural void *place, int offset)
{
    plural int got;
    p_memcpy(&got, place, sizeof got);
    EACH(got, p + offset);
}

int main(int argc, char **argv)
{
    void (*volatile call)(plural int *) = through_pointer;
    drifting = whole = p_malloc(32);
    on_words(whole + 1, argc);
    EACH(whole[2], p * 0x101);
    sometimes_odd(whole);
    sometimes_odd(bytes_on(whole, 5));
    expect((plural char *)whole + 5, 0x1020304);
    through_pointer(whole);
    call(bytes_on(whole, 10));
    expect((plural char *)whole + 10, -0x1020304);
    for (int i = 0; i < 3 * argc; i++) {
        *drifting = iproc + i;
        expect((plural char *)whole + 5 * i, i);
        drifting = (plural int *)((plural char *)drifting + 5);
    }
    puts("ok");
}
