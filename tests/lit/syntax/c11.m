// The corners of C11 that the parser and the checker decide. The system compiler runs the same
// checks, so the expected values are its values too.
// RUN: %mplc -w -O0 %s -o %t && %t | FileCheck %s
// RUN: %cc -w -x c %s -o %t.c && %t.c | FileCheck %s
// CHECK: ok
#include "check.h"
#include <limits.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>
#include <uchar.h>

#define HAS_TYPE(e, T) _Generic((e), T: 1, default: 0)

typedef int T;
static int after_hiding(T T, int a[T]) { return T + a[0]; }
static T visible_again;
static int takes_function(int (T));
static int takes_function(int (*f)(T)) { return f(2); }
static int twice(T x) { return 2 * x; }

static void typedef_names(void)
{
    CHECK(after_hiding(1, (int[]){2}) == 3 && takes_function(twice) == 4 && !visible_again);
    {
        T T = sizeof(T) + 1, U = T * 2;
        CHECK(U == 10);
    }
    {
        enum { T = 7, U = T + 1 };
        CHECK((T) + U == 15);
    }
    for (int T = 0; T < 1; T++)
        if (T)
            ;
    T a = 1;
    struct { T T; unsigned U : 3; const T : 3; } s = {4, 5};
    CHECK(s.T + s.U + a == 10);
    goto T;
T:;
    unsigned T = 3;
    CHECK(T == 3);
}

static void literals(void)
{
    CHECK(HAS_TYPE(2147483647, int) && HAS_TYPE(2147483648, long) && HAS_TYPE(0x80000000, unsigned));
    CHECK(HAS_TYPE(1lu, unsigned long) && HAS_TYPE(1LL, long long) && HAS_TYPE('a', int));
    CHECK(HAS_TYPE(0xffffffffffffffff, unsigned long) && HAS_TYPE(1.f, float) && 0x1p-2 == .25);
    CHECK(010 == 8 && 09.5 == 9.5 && 0b101 == 5 && '\377' == (char)-1 && 'ab' == 0x6162);
    CHECK(L'é' == 0xe9 && u'\u20ac' == 0x20ac && HAS_TYPE(U'a', char32_t));
    CHECK(sizeof "é" == 3 && sizeof(L"a" "é") == 12 && sizeof u"\U0001f600" == 6);
    CHECK(u"\U0001f600"[1] == 0xde00 && !memcmp("\x41\1011\0z" u8"\u00e9", "AA1\0z\xc3\xa9", 8));
    /* Read as a double first, this would round the other way. */
    CHECK(1.00000005960464477539062500000001f > 1.0f);
    int é<:1:> = <%3%>;
    CHECK(\u00e9[0] == 3 && !strcmp(__func__, "literals"));
}

static void conversions(void)
{
    struct { unsigned narrow : 3, full : 32; long small : 5; _Bool flag : 1; } b = {7, 1, -3, 2};
    CHECK(b.narrow - 8 < 0 && b.full - 2 > 0 && b.small == -3 && b.flag == 1);
    CHECK((unsigned)b.narrow - 8 > 0 && (b.narrow = 9) == 1 && (b.narrow /= -1) == 7);
    CHECK(HAS_TYPE(1u + 1L, long) && HAS_TYPE(1ul + 1LL, unsigned long long));
    CHECK(HAS_TYPE((char)1 << 1L, int) && HAS_TYPE(+(short)1, int) && HAS_TYPE(1 ? 'a' : 1.f, float));
    const int *cp = 0;
    volatile void *vp = 0;
    CHECK(HAS_TYPE(1 ? cp : vp, const volatile void *) && HAS_TYPE(1 ? cp : (void *)0, const int *));
    enum small { SMALL } e = SMALL;
    enum negative { NEGATIVE = -1 } n = NEGATIVE;
    enum wide { WIDE = 1L << 40 };
    CHECK(e - 1 > 0 && n < 0 && SMALL - 1 < 0 && sizeof(enum wide) == 8);
    _Bool flag = 1;
    flag++;
    CHECK(flag == 1 && (_Bool)0.1 && (_Bool)&flag);
    _Static_assert(-7 / 2 == -3 && -7 % 2 == -1 && -1 >> 1 == -1 && (signed char)200 == -56,
                   "folding");
    _Static_assert((0 && 1 / 0) == 0 && (1 ? 2 : 1 / 0) == 2 && -1 > 0u, "lazy folding");
    CHECK(0.1f + 0.2f == (float)(0.1f + (double)0.2f) && (float)ULLONG_MAX == 0x1p64f);
}

struct point { int x, y; };
struct shape {
    char name[4];
    struct point corners[2];
    union { int whole; char part; };
    unsigned low : 4, : 4, high : 9;
};
static int table[] = {1, [5] = 6, 7, [1] = 2};
static struct shape elided = {"abcd", 1, 2, 3, 4, 5, 6, 300};
static struct shape reset = {.corners[1] = {1, 2}, .corners[1] = {3}, .whole = -1, .part = 2};
static int *pointers[] = {table + 2, &table[6], [0] = &elided.corners[1].y, [2] = (int[]){8, 9} + 1};
static int *cleared[] = {table, [0] = 0};
static struct { int count; short tail[]; } flexible = {2, {10, 20}};
static const int base = 5;
static long derived = base * 2 + offsetof(struct shape, corners[1].y) + (&table[4] - table);
static char *middle = &"hello"[2], grid[][3] = {"ab", {'c'}, "def"};
static struct point copied = (struct point){3, 4};
int tentative[], tentative[3];

static void initializers(void)
{
    CHECK(sizeof table == 7 * sizeof(int) && table[1] == 2 && table[6] == 7);
    CHECK(elided.name[3] == 'd' && elided.corners[1].x == 3 && elided.whole == 5 && elided.high == 300);
    CHECK(reset.corners[1].x == 3 && reset.corners[1].y == 0 && reset.whole == 2);
    CHECK(*pointers[0] == 4 && *pointers[1] == 7 && *pointers[2] == 9 && !cleared[0]);
    CHECK(flexible.tail[1] == 20 && derived == 30 && *middle == 'l' && copied.y == 4);
    CHECK(sizeof grid == 9 && grid[1][0] == 'c' && sizeof tentative == 12);

    int n = 3;
    struct point p = {n, n + 1};
    struct shape local = {"x", {p, [1].y = n}, .low = n, n};
    CHECK(local.corners[0].y == 4 && local.corners[1].x == 0 && local.high == 3 && !local.name[3]);
    struct point again[2] = {[0] = {n, n}, [0] = {.y = 1}, p};
    CHECK(again[0].x == 0 && again[0].y == 1 && again[1].x == 3);
    int braced = {{n}};
    (struct point){1, 2}.x = braced;
}

static int corner(int rows, int columns, int m[rows][columns]) { return m[rows - 1][columns - 1]; }

static void variable_arrays(int n)
{
    typedef int Row[n++];
    Row m[2];
    int(*next)[n] = 0;
    CHECK(sizeof m == 24 && sizeof *next == 16 && (char *)(next + 1) - (char *)next == 16);
    m[1][2] = 9;
    CHECK(corner(2, 3, m) == 9 && ((int(*)[n - 1])m)[1][2] == 9 && &m[1] - m == 1);
    CHECK(sizeof(char[n++]) == 4 && n == 5);
}

static double sum(int count, ...)
{
    va_list first, second;
    va_start(first, count);
    va_copy(second, first);
    double total = va_arg(first, struct point).y + count;
    va_arg(second, struct point);
    total += va_arg(second, double);
    va_end(first);
    va_end(second);
    return total;
}

static int duff(int count)
{
    int steps = 0, rounds = (count + 2) / 3;
    switch (count % 3) {
    case 0: do { steps++;
    case 2:      steps++;
    case 1:      steps++;
            } while (--rounds);
    }
    return steps;
}

/* Other compilers' vector code counts on x86-64's promise about arrays of 16 bytes or more. */
static void array_alignment(void)
{
    static char before, fixed[16];
    char odd[3], first[17], between, second[5][5];
    void *volatile addresses[] = {fixed, first, second, &before, odd, &between};
#ifdef __x86_64__
    for (int i = 0; i < 3; i++)
        CHECK((size_t)addresses[i] % 16 == 0);
#endif
}

int main(void)
{
    typedef_names();
    literals();
    conversions();
    initializers();
    variable_arrays(3);
    array_alignment();
    _Alignas(64) static char aligned;
    CHECK((size_t)&aligned % 64 == 0 && _Alignof(max_align_t) == 16);
    CHECK(sum(1, (struct point){1, 2}, 0.5f) == 3.5 && duff(7) == 7 && (***twice)(2) == 4);
    puts("ok");
}
