// What -Wall adds, and what -w and -Werror make of it.
// RUN: %verify %s -Wall
// RUN: %mplc -fsyntax-only %s 2>&1 | count 0
// RUN: %mplc -fsyntax-only -Wall -Werror -w %s 2>&1 | count 0
// RUN: not %mplc -fsyntax-only -Wall -Werror %s 2>&1 | FileCheck %s
// CHECK: error{{:}} the variable 'idle' is not used
#include <stdlib.h>

static int spare; // warning: the static variable 'spare' is not used
static void forgotten(void) {} // warning: the static function 'forgotten' is not used
static inline void offered(void) {}

void unused(void)
{
    int idle; // warning: the variable 'idle' is not used
    int excused __attribute__((unused));
}

int falls(int n, unsigned char *bytes)
{
    char *text = bytes; // warning: the pointers' targets differ in sign
    if (n = *text) // warning: an assignment is used as a test
        return n / 0; // warning: division by zero
end:; // warning: the label 'end' is not used
} // warning: 'falls' can reach its end without returning a value

plural int returns(plural int v)
{
    if (v)
        return 1;
    else if (nproc > 1)
        for (;;);
    else
        abort();
}
