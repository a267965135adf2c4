// RUN: %everywhere %s
#include "check.h"

#include <mpl/array.h>
#include <mpl/edge.h>
#include <mpl/generic.h>
#include <string.h>
#include <tgmath.h>

#define HAS_TYPE(value, T) _Static_assert(_Generic(value, T: 1, default: 0), #value)

/* Rule 7.6.1 */
static void suffixes(void)
{
    plural unsigned char byte = 255;
    plural long wide = -iproc;
    const plural float real = iproc % 7;
    plural _Bool truth = 1;

    HAS_TYPE(reduceAdd(byte), unsigned char);
    HAS_TYPE(reduceMin((plural short)1), short);
    HAS_TYPE(reduceOr(1u), unsigned);
    HAS_TYPE(scanMul(real, 0), plural float);
    HAS_TYPE(sendwithMax(1.0, 0), plural double);
    HAS_TYPE(psort(wide), plural long long);
    CHECK(reduceAdd(byte) == (unsigned char)-nproc && reduceAdd(truth) == nproc);
    CHECK(reduceMax(real) == reduceMaxf(real));
    plural long sorted = psort(wide);
    plural int place = rank(wide), sum = scanAdd(1, 0);
    EACH(sorted, p + 1 - nproc);
    EACH(place + sum, nproc);
}

/* Rule 7.6.2 */
static void maths(void)
{
    plural float x = iproc % 100;

    HAS_TYPE(sqrt(x), plural float);
    HAS_TYPE(sqrt(iproc), plural double);
    HAS_TYPE(pow(x, 2), plural double);
    HAS_TYPE(fmax(2.0f, x), plural float);
    HAS_TYPE(ldexp(1.0f, iproc), plural float);
    HAS_TYPE(fma(1.0f, 2.0f, x), plural float);
    HAS_TYPE(sqrt(2.0f), float);
    HAS_TYPE(sqrt(2.0L), long double);
    HAS_TYPE(sqrt(2), double);
    plural float root = sqrt(x);
    plural long rounded = llround(root);
    EACH(root, sqrtf(p % 100));
    EACH(rounded, lroundf(sqrtf(p % 100)));
}

static int clamp(int at, int size)
{
    return at < 0 ? 0 : at >= size ? size - 1 : at;
}

static int mirror(int at, int size)
{
    while (size > 1 && (at < 0 || at >= size))
        at = at < 0 ? -at : 2 * size - 2 - at;
    return size > 1 ? at : 0;
}

static void expect_edges(int dy, int dx, plural int clamped, plural int mirrored,
                         plural int bordered)
{
    int *got = malloc(3 * sizeof *got * nproc), *next = got;
    plural int three[] = {clamped, mirrored, bordered};
    blockOut(three, got, 0, 0, nxproc, nyproc, sizeof three);
    for (int y = -dy; y < nyproc - dy; y++)
        for (int x = dx; x < nxproc + dx; x++, next += 3) {
            int nearest = clamp(y, nyproc) * nxproc + clamp(x, nxproc);
            CHECK(next[0] == nearest);
            CHECK(next[1] == mirror(y, nyproc) * nxproc + mirror(x, nxproc));
            CHECK(next[2] == (y == clamp(y, nyproc) && x == clamp(x, nxproc) ? nearest : dx - x - 1));
        }
    free(got);
}

#define EXPECT_EDGES(dy, dx) \
    expect_edges(dy, dx, mpl_clamped(dy, dx, v), mpl_mirrored(dy, dx, v), \
                 mpl_bordered(dy, dx, v, -1 - ixproc))

/* Rule 7.6.3 */
static void edges(void)
{
    static int steps[] = {-1, 0, 1, 2, -7, 150};
    plural int v = iproc;

    EXPECT_EDGES(1, -1);
    EXPECT_EDGES(0, 1);
    for (int i = 0; i < 6; i++)
        for (int j = 0; j < 6; j++)
            EXPECT_EDGES(steps[i], steps[j]);

    plural int twice = -1;
    if (iproc % 2)
        twice = mpl_clamped(0, 1, mpl_clamped(0, 1, ixproc));
    EACH(twice, p % 2 ? clamp(x + 2, nxproc) : -1);
}

static void stray(void *bins)
{
    reduceBinsAdd32(bins, 256, iproc == nproc - 1 ? 256 : 0, 1);
}

/* Rule 7.6.4 */
static void bins(void)
{
    static struct {
        int counts[256];
        long highest[300];
        float sums[3];
        signed char lowest[2];
    } got, want;
    void (*add)(float *, int, plural int, plural float) = reduceBinsAddf;
    plural unsigned char byte = iproc * iproc;

    got.counts[0] = want.counts[0] = 5;
    reduceBinsAdd(got.counts, 256, byte, 2);
    reduceBinsMin(got.lowest, 2, iproc & 1, -3);
    if (iproc % 5 != 4 || iproc > 900) {
        reduceBinsMax(got.highest, 300, iproc % 300, (plural long)byte << 40);
        add(got.sums, 3, iproc % 3, 1.0f / (iproc + 1));
    }
    for (int p = 0; p < nproc; p++) {
        long own = (unsigned char)((unsigned)p * p);
        want.counts[own] += 2;
        want.lowest[p & 1] = -3;
        if (p % 5 != 4 || p > 900) {
            want.highest[p % 300] = own << 40 > want.highest[p % 300] ? own << 40 : want.highest[p % 300];
            want.sums[p % 3] += 1.0f / (p + 1);
        }
    }
    CHECK(memcmp(&got, &want, sizeof got) == 0);

    MplFailure failure;
    CHECK(mpl_try(stray, got.counts, &failure) == -1 && failure.pe == nproc - 1);
    CHECK(strstr(failure.message, "index 256") && memcmp(&got, &want, sizeof got) == 0);
}

int main(void)
{
    suffixes();
    maths();
    edges();
    bins();
    puts("ok");
    return 0;
}
