// A plural value that the compiler can see to be the same on all PEs still acts as a plural one.
// RUN: %everywhere %s
#include <check.h>

struct Pair {
    int first;
    unsigned second : 9;
};

static void stores_to_one_location(void)
{
    int table[2] = {0}, s = 0;

    table[(plural int)1] = iproc;
    CHECK(table[1] == nproc - 1);
    if (iproc < 3)
        table[iproc & 0] = iproc + 5;
    CHECK(table[0] == (nproc < 3 ? nproc : 3) + 4);
    table[0] = 0;
    table[iproc * 0] += iproc + 1;
    CHECK(table[0] == nproc);
    *(int *plural)&s = iproc + 1;
    CHECK(s == nproc);
}

static void stores_through_a_known_pointer(void)
{
    int s = 0, table[4] = {0};
    int *plural to = &s;
    plural int zero = 0;

    *to = iproc + 1;
    table[zero] = iproc + 2;
    CHECK(s == nproc && table[0] == nproc + 1);
}

static void records_to_one_location(void)
{
    struct Pair pairs[1];
    plural struct Pair own = {iproc, iproc % 500};

    pairs[(plural int)0] = own;
    CHECK(pairs[0].first == nproc - 1 && pairs[0].second == (nproc - 1) % 500);
    pairs[(plural int)0].second = iproc % 7;
    CHECK(pairs[0].second == (nproc - 1) % 7);
    own = pairs[(plural int)0];
    EACH(own.first, nproc - 1);
}

static void routes_to_one_pe(void)
{
    plural int v = 0, a[2] = {0}, count = 0;
    plural struct Pair own = {iproc, 3}, got = {0};

    router[0].v = iproc + 1;
    router[nproc - 1].a[iproc % 2] = iproc + 1;
    router[0].got = own;
    router[0].count++;
    EACH(v, p ? 0 : nproc);
    EACH(a[0] + a[1], p == nproc - 1 ? nproc : 0);
    EACH(got.first + got.second, p ? 0 : nproc + 2);
    EACH(count, !p);
    v = router[nproc - 1].(++count + iproc);
    EACH(v, nproc + (nproc == 1));
    v = router[0].(iproc + ixproc + xnetE[1].iproc);
    EACH(v, at(1, 0));
    v = router[0].(10 / (iproc + 1));
    EACH(v, 10);
}

static int calls;

static int counted(void)
{
    return ++calls;
}

static void tests(void)
{
    plural int v = 0;
    int s = 1;

    if ((plural int)s)
        v = counted();
    else
        v = counted() + 10;
    switch ((plural int)s) {
    case 0: counted();
    case 1: v += counted();
    default: v += 100;
    }
    v += (plural int)!s && counted();
    EACH(v, 103);
    CHECK(calls == 2 && reduceAdd32(s) == nproc && globalor(s + 1) == 2);
    xnetcE[2].v = 4;
    xnetW[1].v += s;
    EACH(v, 5);
}

int main(void)
{
    stores_to_one_location();
    stores_through_a_known_pointer();
    records_to_one_location();
    routes_to_one_pe();
    tests();
    puts("ok");
}
