// RUN: %everywhere %s
#include "check.h"
#include <limits.h>
#include <math.h>

enum colour { RED, GREEN = 5 };

struct point {
    char tag;
    double weight;
    short cell[3];
    int small : 4;
    unsigned flag : 1;
    plural int *home;
};

typedef plural float real;
typedef int *int_pointer;

static plural int old_style(a, b)
    register plural int a;
    int plural *b;
{
    return a + *b;
}

/* Rules 3.1.1 and 8.1.1 */
static void qualifier_positions(void)
{
    static int table[2] = {10, 20};
    plural register int a = iproc;
    unsigned plural long b = a;
    long int const plural c = b;
    int plural d = c, *e = &d;
    real f = (real)d / 2;
    plural int_pointer g = table + (iproc & 1);
    plural int (*function)(plural int, plural int *) = old_style;

    EACH(f, p / 2.0f);
    EACH(*g, table[p & 1]);
    d = function(a, (plural int *)e);
    EACH(d, 2 * p);
}

#define HOLDS(type, value) \
    do { \
        plural type v = 0; \
        if (iproc % 3 != 1) \
            v = (plural type)(iproc + (value)); \
        EACH(v, p % 3 != 1 ? (type)(p + (value)) : 0); \
        CHECK(sizeof v == sizeof(type)); \
    } while (0)

/* Rules 3.1.2 and 3.1.4 */
static void every_type(void)
{
    HOLDS(_Bool, -2);
    HOLDS(char, 100);
    HOLDS(unsigned short, 65530);
    HOLDS(long long, LLONG_MIN);
    HOLDS(enum colour, GREEN);
    HOLDS(float, 0.1);
#ifndef _MPL_GPU
    HOLDS(long double, 0.1L);
#endif
    CHECK(sizeof(plural struct point[3]) == 3 * sizeof(struct point));
}

static plural struct point moved(plural struct point it, int by)
{
    it.cell[2] += by;
    it.small += by;
    return it;
}

/* Rules 3.1.3 and 3.4.1 */
static void records(void)
{
    plural int counter = iproc;
    struct point model = {'m', 0.5, {1, 2, 3}, 6, 1, &counter};
    plural struct point a = model, b;

    a.weight += iproc;
    b = moved(a, 3);
    ++*b.home;
    EACH(a.cell[2], 3);
    EACH(b.cell[2] + b.tag + b.flag, 6 + 'm' + 1);
    EACH(b.small, -7);
    EACH(b.weight, p + 0.5);
    EACH(*model.home, p + 1);
}

static plural double broadcast_result(plural double v)
{
    if (v > 1)
        return 7;
    return v;
}

/* Rules 3.2.1 and 3.2.2 */
static void conversions(void)
{
    plural unsigned char byte = 200;
    plural int v = 0;
    int n = (v++, 3) + sizeof(v + 1L);

    CHECK(n == 11);
    EACH(byte + byte, 400);
    EACH(-1 < (plural unsigned)v, 0);
    EACH(n ? v : 0.5, 1);
    EACH(n / (v + 1) * 1.5f, 7.5);
    plural double d = broadcast_result(n) + broadcast_result(0.25);
    EACH(d, 7.25);
}

/* Rules 3.3.1 and 3.3.2. The compiler cannot tell that `one` is 1. */
static void integers(plural int one)
{
    plural int big = INT_MAX - 1 + one, least = big + 1;
    plural long long_least = LONG_MAX + (plural long)one;

    EACH(least, INT_MIN);
    EACH(big + 1 > big, 0);
    EACH(big * 2, -2);
    EACH(-least, INT_MIN);
    plural int quotient = least / -one, rest = least % -one, by_constant = least / -1;
    plural long long_quotient = long_least / -one, long_rest = long_least % -one;
    EACH(quotient == INT_MIN && by_constant == INT_MIN && rest == 0, 1);
    EACH(long_quotient == LONG_MIN && long_rest == 0, 1);

    plural int left = 3 << iproc, right = least >> -one, narrow = (plural char)one << 41;
    plural unsigned long wide = 3UL << iproc;
    EACH(left, (int)(3u << p % 32));
    EACH(wide, 3UL << p % 64);
    EACH(right, -1);
    EACH(narrow, 512);
}

#define SATURATES(type, least, greatest) \
    do { \
        plural type from_double = d, from_float = f; \
        type want[] = {0, greatest, least, greatest, least, 2, 0}; \
        EACH(from_double, want[p % 7]); \
        EACH(from_float, want[p % 7]); \
    } while (0)

/* Rule 3.3.3 */
static void saturation(void)
{
    static const double values[] = {NAN, INFINITY, -INFINITY, 1e30, -1e30, 2.9, -0.9};
    plural double d = values[iproc % 7];
    plural float f = d;

    SATURATES(unsigned char, 0, UCHAR_MAX);
    SATURATES(short, SHRT_MIN, SHRT_MAX);
    SATURATES(int, INT_MIN, INT_MAX);
    SATURATES(unsigned, 0, UINT_MAX);
    SATURATES(long, LONG_MIN, LONG_MAX);
    SATURATES(unsigned long, 0, ULONG_MAX);
    EACH((plural _Bool)d, 1);

    plural struct { unsigned low : 3; } field = {9.5};
    EACH(field.low, 1);
    field.low = d;
    EACH(field.low, p % 7 == 5 ? 2 : p % 7 == 1 || p % 7 == 3 ? 7 : 0);
}

static plural int twice(plural int v)
{
    return 2 * v;
}

static plural int negated(plural int v)
{
    return -v;
}

/* Rule 3.4.4 */
static void function_pointers(void)
{
    plural int (*steps[])(plural int) = {twice, negated};
    plural int v = iproc;

    for (int i = 0; i < 2; i++)
        if (iproc >> i & 1)
            v = steps[i](v);
    EACH(v, p * (p & 1 ? 2 : 1) * (p & 2 ? -1 : 1));
}

int main(int argc, char **argv)
{
    (void)argv;
    qualifier_positions();
    every_type();
    records();
    conversions();
    integers(argc);
    saturation();
    function_pointers();
    puts("ok");
}
