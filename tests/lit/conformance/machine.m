// RUN: %everywhere %s
#include "check.h"

static int log2_up(int n)
{
    int bits = 0;
    while (1 << bits < n)
        bits++;
    return bits;
}

/* Rules 1.1.1, 1.1.2 and 1.1.3 */
static void coordinates(void)
{
    int single = 3;
    plural int copy = single;

    proc[0].copy = 4;
    EACH(copy + single, p == 0 ? 7 : 6);
    CHECK(nproc == nxproc * nyproc);
    EACH(iproc, p);
    EACH(ixproc, x);
    EACH(iyproc, y);
    EACH(xnetN[1].iyproc, y > 0 ? y - 1 : nyproc - 1);
    EACH(xnetE[1].ixproc, x < nxproc - 1 ? x + 1 : 0);
    CHECK(lnproc == log2_up(nproc) && lxproc == log2_up(nxproc) && lyproc == log2_up(nyproc));
    CHECK(sizeof nproc == sizeof(int) && sizeof iproc == sizeof(int));
}

/* Rule 1.3.1 */
static void lock_step(void)
{
    plural int v = iproc, w;
    int shared[2] = {1, 2};

    v = xnetW[1].v + xnetS[1].v;
    w = xnetN[1].v;
    EACH(w, at(x - 1, y - 1) + p);

    v = shared[iproc & 1];
    shared[~iproc & 1] = v + 10;
    EACH(v, 1 + (p & 1));
    CHECK(shared[1] == 11 && shared[0] == (nproc > 1 ? 12 : 1));
}

static plural int order;

static plural int mark(int digit)
{
    return order = 10 * order + digit;
}

/* Rule 1.3.2 */
static void operand_order(void)
{
    plural int sum = mark(1) + mark(2);
    int first = proc[0].order;

    CHECK(first == 12 || first == 21);
    EACH(order, first);
    EACH(sum, first + first / 10);
}

/* Rule 1.3.3. Runs on one shape must print the same, and the sum shows any change of order. */
static void same_everywhere(void)
{
    plural float v = 1.0f / (iproc + 1);

    for (int i = 0; i < 3; i++)
        v = fp_sqrt(v + xnetSE[1].v * 0.3f);
    printf("%a\n", reduceAddf(v));
}

/* Rule 1.3.4. Each square needs one bit more than its type has. */
static void rounding(void)
{
    plural float f = 1 + 0x1p-12f + (iproc < 0);
    plural double d = 1 + 0x1p-27 + (iproc < 0);

    f = f * f - (1 + 0x1p-11f);
    d = d * d - (1 + 0x1p-26);
    EACH(f, 0);
    EACH(d, 0);
    EACH(1 / -d < -1e308, 1);
}

int main(void)
{
    /* Rule 5.1.2 */
    CHECK(reduceAdd32(1) == nproc);
    coordinates();
    lock_step();
    operand_order();
    same_everywhere();
    rounding();
    puts("ok");
}
