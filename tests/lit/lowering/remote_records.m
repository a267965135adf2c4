// Structs, arrays inside them and bit-fields, on their way through the networks.
// RUN: %everywhere %s -w
#include <check.h>

struct Row {
    int a[3];
};

struct Large {
    char tag;
    short values[100];
    double last;
};

struct Flags {
    unsigned low : 3, wide : 30;
    long far : 41;
    _Bool truth : 1;
    signed char small : 2;
};

static plural struct Row row_of(plural int n)
{
    return (plural struct Row){{n, 10 * n, 100 * n}};
}

static plural int second(plural int *a)
{
    return a[1];
}

static void arrays_in_fetched_values(void)
{
    plural struct Row s = row_of(iproc), rows[2] = {row_of(iproc), row_of(-iproc)};
    plural int i = iproc % 2, mirror = nproc - 1 - iproc, v;

    v = (xnetE[1].s).a[i];
    EACH(v, at(x + 1, y) * (p % 2 ? 10 : 1));
    v = (0, xnetE[1].s).a[i];
    EACH(v, at(x + 1, y) * (p % 2 ? 10 : 1));
    v = (0, router[mirror].rows[i]).a[1];
    EACH(v, (nproc - 1 - p) * ((nproc - 1 - p) % 2 ? -10 : 10));
    v = (0, xnetE[1].rows[i]).a[1];
    EACH(v, at(x + 1, y) * (at(x + 1, y) % 2 ? -10 : 10));
    v = xnetS[1].((0, xnetE[1].s).a[2]);
    EACH(v, 100 * at(x + 1, y + 1));
    v = xnetS[1].((xnetE[1].s).a[i]);
    EACH(v, at(x + 1, y + 1) * (at(x, y + 1) % 2 ? 10 : 1));
    EACH((0, xnetE[1].s).a[2], 100 * at(x + 1, y));
    EACH((0, proc[0].s).a[2], 0);
    EACH((0, router[mirror].s).a[i], (nproc - 1 - p) * (p % 2 ? 10 : 1));
    v = (0, proc[nproc - 1].s).a[i];
    EACH(v, (nproc - 1) * (p % 2 ? 10 : 1));
    v = second((0, xnetW[1].s).a);
    EACH(v, 10 * at(x - 1, y));
    v = xnetE[1].(row_of(iproc + 1)).a[i];
    EACH(v, (at(x + 1, y) + 1) * (at(x + 1, y) % 2 ? 10 : 1));
}

static void arrays_in_broadcast_values(void)
{
    struct Row one = {{1, 2, 3}}, table[2] = {{{4, 5, 6}}, {{7, 8, 9}}};
    plural struct Row s = row_of(iproc);
    plural int i = iproc % 2, v;

    v = second((0, table[i]).a);
    EACH(v, p % 2 ? 8 : 5);
    v = second((0, xnetE[1].one).a);
    EACH(v, 2);
    v = second((i ? one : s).a);
    EACH(v, p % 2 ? 2 : 10 * p);
    v = second((s = one).a);
    EACH(v, 2);
    v = xnetE[1].table[i].a[i];
    EACH(v, at(x + 1, y) % 2 ? 8 : 4);
}

static void large(void)
{
    plural struct Large s = {iproc % 100}, t;
    for (int i = 0; i < 100; i++)
        s.values[i] = i + iproc % 1000;
    s.last = iproc;

    t = s;
    if (ixproc % 2 == 0)
        s = xnetE[1].s;
    EACH(s.values[99] + s.last,
         99 + at(x + (x % 2 == 0), y) % 1000 + at(x + (x % 2 == 0), y));
    s = t;
    router[(iproc + 1) % nproc].s = s;
    EACH(s.values[70] + s.last, 70 + (p + nproc - 1) % nproc % 1000 + (p + nproc - 1) % nproc);
    s = t;
    if (ixproc == 0)
        xnetcE[nxproc].s = s;
    EACH(s.tag + s.values[98], y * nxproc % 100 + 98 + y * nxproc % 1000);
    struct Large lone = proc[nproc - 1].t;
    proc[0].s = lone;
    CHECK(proc[0].s.last == nproc - 1 && proc[0].s.values[3] == lone.values[3]);
}

static void bit_fields(void)
{
    plural struct Flags f = {iproc, iproc, -iproc, iproc, 1}, g[2] = {0};
    plural int v;

    v = xnetE[1].f.low++;
    EACH(v, at(x + 1, y) % 8);
    EACH(f.low, (p + 1) % 8);
    v = xnetN[1].f.small = 3;
    EACH(v + f.small + f.wide, p - 2);
    v = router[iproc / 2].f.far -= 1L << 39;
    EACH(f.far, p <= (nproc - 1) / 2 ? -p - (1L << 39) : -p);
    v = router[nproc - 1 - iproc].g[iproc % 2].truth = 2 * iproc;
    EACH(g[p % 2].truth + 2 * v, (p != nproc - 1) + 2 * !!p);
    if (ixproc == 0)
        xnetcE[nxproc].g[ixproc % 2].wide += iyproc + 1;
    EACH(g[x % 2].wide, y + 1);
    CHECK(proc[0].f.low-- == 1 && --proc[0].f.low == 7 && (proc[0].f.small = 2) == -2);
    CHECK(sizeof(xnetE[1].f.low - 9) == sizeof(int) && globalor(xnetE[1].f.low - 9 >= 0) == 0);
}

static void chains(void)
{
    plural struct Row a = row_of(iproc), b = {0}, c = {0};

    c = xnetE[1].b = xnetS[1].a;
    EACH(c.a[1], 10 * at(x, y + 1));
    EACH(b.a[1], 10 * at(x - 1, y + 1));
    xnetE[1].router[nproc - 1 - iproc].xnetS[1].b = a;
    plural int back = xnetE[1].router[nproc - 1 - iproc].xnetS[1].b.a[2];
    EACH(back, 100 * p);
    c = iproc % 2 ? xnetW[1].a : router[0].a;
    EACH(c.a[0], p % 2 ? at(x - 1, y) : 0);
    c = xnetE[1].(iproc % 2 ? a : row_of(7));
    EACH(c.a[0], at(x + 1, y) % 2 ? at(x + 1, y) : 7);
    plural struct Row list[] = {xnetE[1].a, [2] = router[0].a, [2].a[1] = xnetW[1].iproc};
    EACH(list[0].a[1] + list[2].a[1], 10 * at(x + 1, y) + at(x - 1, y));
}

int main(void)
{
    arrays_in_fetched_values();
    arrays_in_broadcast_values();
    large();
    bit_fields();
    chains();
    puts("ok");
}
