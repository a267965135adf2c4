// RUN: %everywhere %s
#include "check.h"
#include <math.h>

/* Rules 7.1.4 and 7.1.5 */
static void active_set(void)
{
    plural int rank = -1, *block = 0;

    if (iproc % 3 == 0) {
        rank = enumerate();
        block = p_malloc(sizeof *block);
    }
    *block = rank;
    EACH(*block, p % 3 ? -1 : p / 3);
    p_free(block);
    CHECK(p_malloc(1UL << 50) == 0);
}

/* Rules 7.2.1 and 7.2.2 */
static void global_or(void)
{
    plural signed char byte = iproc == nproc - 1 ? -128 : 0;

    if (iproc < 3)
        CHECK(globalor(1 << iproc) == (nproc < 3 ? 1 : 7));
    CHECK(globalor(byte) == -128 && sizeof globalor(byte) == sizeof(int));
    CHECK(globalor((plural long)1 << 40) == 1L << 40);
}

/* Rule 7.2.3 */
static void integers(void)
{
    CHECK(reduceAdd8u(3) == (unsigned char)(3 * nproc) && sizeof reduceAdd8u(3) == 1);
    CHECK(reduceAdd64(iproc) == nproc * (nproc - 1L) / 2);
    CHECK(reduceMul16(iproc == 0 ? -3 : iproc == 1 ? 20000 : 1) == (nproc > 1 ? 5536 : -3));
    CHECK(reduceMin32u(iproc - 1) == (nproc > 1 ? 0 : -1u));
    CHECK(reduceMax8(iproc == 0 ? 255 : -7) == -1);
    CHECK(reduceAnd32(iproc | 64) == 64);
    CHECK(reduceOr16u(iproc == nproc - 1 ? 0x18000 : 0) == 0x8000);
}

static float term(int pe)
{
    return (pe % 7 - 2.9f) * (1 << pe % 19);
}

/* The sum of the terms of the PEs that are not 3 modulo 5, in the order that the rule gives. */
static float ordered_sum(void)
{
    float total = -0.0f;

    for (int block = 0; block < nproc; block += 1024) {
        float lanes[64];
        for (int j = 0; j < 64; j++)
            lanes[j] = -0.0f;
        for (int pe = block; pe < block + 1024 && pe < nproc; pe++)
            if (pe % 5 != 3)
                lanes[pe % 64] += term(pe);
        for (int half = 32; half > 0; half /= 2)
            for (int j = 0; j < half; j++)
                lanes[j] += lanes[j + half];
        total += lanes[0];
    }
    return total;
}

/* Rule 7.2.4 */
static void floating(void)
{
    if (iproc % 5 != 3)
        CHECK(reduceAddf((iproc % 7 - 2.9f) * (1 << iproc % 19)) == ordered_sum());
    if (iproc == nproc - 1) {
        CHECK(signbit(reduceAddd(-0.0)) && reduceMuld(2.5) == 2.5);
        CHECK(reduceMinf(NAN) == INFINITY && reduceMaxd(NAN) == -INFINITY);
    }
    CHECK(!signbit(reduceMind(iproc == 0 ? 0.0 : -0.0)));
}

int main(void)
{
    active_set();
    global_or();
    integers();
    floating();
    puts("ok");
}
