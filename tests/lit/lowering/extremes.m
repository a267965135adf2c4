// Volatile data, the widest types and the longest distances.
// RUN: %everywhere %s
#include <check.h>
#include <limits.h>

static volatile int one = 1;

static void volatile_tables(void)
{
    volatile struct Entry {
        int key;
        unsigned flag : 2;
    } entries[2] = {{5, 1}, {6, 2}};
    volatile int table[2] = {1, 2};
    plural struct Entry own = entries[iproc % 2];
    plural int v = table[iproc % 2];

    EACH(v + own.key + own.flag, 7 + 3 * (p % 2));
    while (table[iproc % 2] < 4)
        table[iproc % 2]++;
    entries[iproc % 2].flag = 3;
    CHECK(table[0] == 4 && entries[0].flag == 3 && entries[0].key == 5);
}

static void long_distances(void)
{
    plural int v = xnetE[LONG_MAX].xnetSE[LONG_MAX * one].iproc;
    EACH(v, at(x + 2 * (LONG_MAX % nxproc), y + LONG_MAX % nyproc));
    v = xnetNW[UINT_MAX].iproc;
    EACH(v, at(x - UINT_MAX % (long)nxproc, y - UINT_MAX % (long)nyproc));
    v = xnetW[INT_MIN * one].iproc;
    EACH(v, at(x - INT_MIN % (long)nxproc, y));
}

static void wide_and_narrow_payloads(void)
{
    plural long double wide;
    plural _Bool truth;
    plural int a[2], *plural pointer;

    if (ixproc == 0) {
        xnetcE[nxproc].wide = iyproc + 0.25L;
        xnetcE[nxproc].truth = iyproc + 2;
        xnetcE[nxproc].pointer = a + iyproc % 2;
    }
    router[iproc].wide *= 4;
    EACH(wide + truth + (pointer - a), 4 * y + 2 + y % 2);
}

int main(void)
{
    volatile_tables();
    long_distances();
    wide_and_narrow_payloads();
    puts("ok");
}
