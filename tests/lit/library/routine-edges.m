// The routines in MPL against the C library, at each alignment and at the ends of their ranges:
// expanded, and then in libmpl.
// RUN: %mplc %s -o %t && env MPL_SHAPE=9x9 %t
// RUN: %mplc -c %s -o %t.o && %mplc %t.o -o %t && env MPL_SHAPE=9x9 %t
#include <check.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <string.h>

enum { ROOM = 32 };

static plural char bytes[ROOM];
static char model[ROOM];

static void refill(void)
{
    for (int i = 0; i < ROOM; i++)
        bytes[i] = model[i] = 0x7d + i;
}

static void compare_with_model(int pe)
{
    for (int i = 0; i < ROOM; i++)
        CHECK(proc[pe].bytes[i] == model[i]);
}

static void check_memory(int size)
{
    for (int to = 0; to < 9; to++) {
        for (int from = 0; from < 9; from++) {
            refill();
            if (iproc)
                p_memmove(bytes + to, bytes + from, size);
            compare_with_model(0);
            memmove(model + to, model + from, size);
            compare_with_model(nproc - 1);
        }
        p_memset(bytes + to, -2, size), memset(model + to, -2, size);
        compare_with_model(1);
        p_memcpy(bytes + to, "0123456789abcdefghij", size);
        memcpy(model + to, "0123456789abcdefghij", size);
        compare_with_model(1);
    }
    refill();
    p_memmove(bytes + ixproc, bytes + iyproc, size);
    for (int p = 0; p < nproc; p++) {
        for (int i = 0; i < ROOM; i++)
            model[i] = 0x7d + i;
        memmove(model + p % nxproc, model + p / nxproc, size);
        compare_with_model(p);
    }
    bytes[size + 8] = bytes[ixproc + 23] = 0;
    if (ixproc)
        bytes[ixproc - 1] = 0;
    EACH(p_strlen(bytes + ixproc), size + 8u - x);
}

/* A call of a small, constant size is expanded, and libmpl moves a large block in pieces. */
static void check_sizes(void)
{
    for (int from = 0; from < 9; from++) {
        refill();
        p_memmove(bytes + 3, bytes + from, 14), memmove(model + 3, model + from, 14);
        p_memset(bytes + 17 + from, from, 6), memset(model + 17 + from, from, 6);
        compare_with_model(1);
    }

    enum { LARGE = 40001 };
    static plural char block[LARGE + 50];
    static char wanted[LARGE + 50];
    for (int i = 0; i < LARGE + 50; i++)
        block[i] = wanted[i] = i % 251;
    p_memmove(block + 5, block, LARGE), memmove(wanted + 5, wanted, LARGE);
    p_memmove(block + 2, block + 43, LARGE), memmove(wanted + 2, wanted + 43, LARGE);
    p_memset(block + 99, 7, 30000), memset(wanted + 99, 7, 30000);
    CHECK(!globalor(p_memcmp(block, wanted, sizeof wanted)));
}

static void check_integers(void)
{
    static const char *const texts[] = {
        "9223372036854775807", "9223372036854775808", "-9223372036854775808", "-9223372036854775809",
        "184467440737095516170", " \t\n\v\f\r+12x", "- 1", "+-1", "1-", "4294967297", "", "007 8"};

    for (unsigned i = 0; i < sizeof texts / sizeof *texts; i++) {
        EACH(p_atol(texts[i]), strtol(texts[i], NULL, 10));
        EACH(p_atoi(texts[i]), (int)strtol(texts[i], NULL, 10));
    }
}

static int same(double a, double b)
{
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

static plural double got;

#define AGREE(on_pes, on_acu) \
    got = on_pes; \
    for (int p = 0; p < nproc; p++) \
        CHECK(same(proc[p].got, on_acu))

#define DEFINE_CHECK(prefix, T, f) \
    static void check_##prefix##parts(volatile T x, int scale) \
    { \
        plural int exponent; \
        plural T whole; \
        int one_exponent; \
        T one_whole; \
\
        AGREE(prefix##ldexp(x, scale + iproc), ldexp##f(x, scale + p)); \
        AGREE(prefix##frexp(x, &exponent), frexp##f(x, &one_exponent)); \
        AGREE(exponent, one_exponent); \
        AGREE(prefix##modf(x, &whole), modf##f(x, &one_whole)); \
        AGREE(whole, one_whole); \
        AGREE(prefix##logb(x), logb##f(x)); \
        AGREE(prefix##ilogb(x), ilogb##f(x)); \
        AGREE(prefix##lround(x), lround##f(x)); \
    }

DEFINE_CHECK(p_, double, )
DEFINE_CHECK(fp_, float, f)

int main(void)
{
    static const double numbers[] = {0,       1,       1.5,      0x1.000001p0, 0x1.8p-1073, DBL_MIN,
                                     DBL_MAX, FLT_MAX, 0x3p-149, 0x1p63,       INFINITY,    NAN};
    static const int scales[] = {INT_MIN, -2120, -1100, -300, -180, -40, 100,
                                 230,     1000,  2050,  INT_MAX - 80};

    for (int size = 0; size < 14; size++)
        check_memory(size);
    check_sizes();
    check_integers();
    for (unsigned i = 0; i < 2 * sizeof numbers / sizeof *numbers; i++)
        for (unsigned j = 0; j < sizeof scales / sizeof *scales; j++) {
            check_p_parts(i % 2 ? -numbers[i / 2] : numbers[i / 2], scales[j]);
            check_fp_parts(i % 2 ? -numbers[i / 2] : numbers[i / 2], scales[j]);
        }
    puts("ok");
}
