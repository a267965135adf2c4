// RUN: %mplc -O0 %s -o %t && %t | grep -x ok
// RUN: %mplc -O2 %s -o %t && %t | grep -x ok
//
// Rule 2.1.1: the system compiler agrees with all that is checked here.
// RUN: %cc -x c %s -o %t && %t | grep -x ok
#include "check.h"
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

struct mixed {
    char tag;
    unsigned low : 3, high : 20;
    long double wide;
    _Alignas(32) short row[3];
};

_Static_assert(sizeof(int) == 4 && sizeof(long) == 8 && sizeof(void *) == 8, "LP64");
_Static_assert(offsetof(struct mixed, row) == 32 && sizeof(struct mixed) == 64, "layout");

static jmp_buf escape;

static int last_of(int rows, int columns, int table[rows][columns])
{
    return table[rows - 1][columns - 1] + sizeof *table;
}

/* Rule 2.1.1 */
static void c11(void)
{
    struct mixed m = {.row = {[2] = 7}, .low = 7, 9};
    int columns = 3, table[2][columns];
    volatile int jumps = 0;

    m.low++;
    CHECK(m.low == 0 && m.high == 9 && m.row[2] == 7 && m.wide == 0);
    CHECK(_Generic(m.tag + 1u, unsigned: 1, default: 0) && ((int[]){4, 5})[1] == 5);
    table[1][2] = 30;
    CHECK(last_of(2, columns, table) == 42);
    if (setjmp(escape) < 2)
        longjmp(escape, ++jumps);
    CHECK(jumps == 2);
}

static void format(char *text, const char *pattern, ...)
{
    va_list arguments;

    va_start(arguments, pattern);
    vsprintf(text, pattern, arguments);
    va_end(arguments);
}

/* Rule 2.1.2, against the C library. tests/fuzz/signatures.py tries many more signatures. */
static void convention(void)
{
    char text[40];
    ldiv_t parts = ldiv(47, 10);

    format(text, "%ld %ld %.1f %.2Lf", parts.quot, parts.rem, 0.5, 1.25L);
    CHECK(strcmp(text, "4 7 0.5 1.25") == 0);
}

/* Rule 2.1.5 */
static void extensions(void)
{
    extern size_t length_of(const char *) __asm__("strlen");
    struct __attribute__((packed)) { char c; int i; } tight = {1, 2};
    typeof(tight.i) twice = ({ int once = tight.i; once + once; });

    CHECK(sizeof tight == 5 && twice == 4 && length_of("abc") == 3);
}

int main(void)
{
    c11();
    convention();
    extensions();
    puts("ok");
}
