// RUN: %everywhere %s
#include "check.h"

struct parcel {
    char tag;
    double weight;
    short cell[3];
};

/* Rules 6.1.1, 6.1.2, 6.2.1 and 6.3.1 */
static void forms(void)
{
    plural int v = 3 * iproc;
    int last = proc[nproc - 1].v, corner = proc[nyproc - 1][0].v;

    CHECK(last == 3 * (nproc - 1) && corner == 3 * (nproc - nxproc));
    plural int r = router[nproc - 1L].v + xnetS[(char)1].v;
    EACH(r, last + 3 * at(x, y + 1));
    proc[0][nxproc - 1].v = -1;
    EACH(v, p == nxproc - 1 ? -1 : 3 * p);
}

/* Rules 6.1.3 and 8.1.2 */
static void extent(void)
{
    plural struct parcel parcels[2] = {{.weight = iproc}, {.weight = -iproc}};
    plural int i = iproc & 1, a = iproc, r;

    r = xnetE[1].parcels[i].weight;
    EACH(r, at(x + 1, y) & 1 ? -at(x + 1, y) : at(x + 1, y));
    r = xnetE[1].(a + i) + -xnetW[1].a * i;
    EACH(r, at(x + 1, y) + (at(x + 1, y) & 1) - at(x - 1, y) * (p & 1));

    parcels[0].cell[1] = 9;
    r = (xnetE[1].parcels[0]).cell[i];
    EACH(r, p & 1 ? 9 : 0);

    /* As part of E, the increment would reach only the addressed PE, and not those on the way. */
    a = 10;
    if (iproc == 0)
        CHECK(reduceMax32(xnetcE[2].a++) == 10);
    EACH(a, p == at(1, 0) || p == at(2, 0) ? 11 : 10);
}

static plural int evaluations;

static plural int count_active(void)
{
    evaluations++;
    return reduceAdd32(1);
}

/* Rules 6.1.4 and 6.1.5 */
static void addressed_pes(void)
{
    plural int r = 0, v = iproc, slots[2] = {0}, k = iproc & 1;

    r = router[iproc / 4].count_active();
    EACH(r, (nproc + 3) / 4);
    CHECK(proc[nproc - 1].count_active() == 1);
    EACH(evaluations, (p < (nproc + 3) / 4) + (p == nproc - 1));

    if (iproc == 0) {
        r = xnetS[1].xnetE[2].router[nproc - 1 - iproc].v;
        xnetW[1].xnetN[1].slots[k] = 5;
    }
    CHECK(proc[0].r == nproc - 1 - at(2, 1));
    EACH(slots[k], p == at(-1, -1) ? 5 : 0);
    EACH(slots[!k], 0);
}

/* Rules 6.2.2 and 6.2.3 */
static void stores(void)
{
    plural unsigned char byte = 1;
    plural int v = iproc, sent = -1;

    if (iproc % 3 == 0)
        sent = xnetE[1].byte = v + 250;
    EACH(sent, p % 3 == 0 ? (p + 250) % 256 : -1);
    EACH(byte, at(x - 1, y) % 3 == 0 ? (at(x - 1, y) + 250) % 256 : 1);

    sent = xnetS[1].v -= 2 * v;
    EACH(sent, at(x, y + 1) - 2 * p);
    EACH(v, p - 2 * at(x, y - 1));

    v = 10;
    sent = router[0].v += iproc;
    EACH(sent, 10 + p);
    CHECK(--proc[0].v == 8 + nproc);
}

/* Rule 6.2.4 */
static void records(void)
{
    plural struct parcel it = {'a', iproc, {1, 2, ixproc}};

    it = xnetN[1].it;
    router[nproc - 1 - iproc].it = it;
    struct parcel first = proc[nproc - 1].it;
    CHECK(first.tag == 'a' && first.weight == at(0, -1) && first.cell[1] == 2);
    first.cell[2] = -5;
    proc[0].it = first;
    EACH(it.cell[2], p == 0 ? -5 : nxproc - 1 - x);
}

#define DIRECTION(name, east, south) \
    do { \
        plural int plain = xnet##name[d].v, piped = xnetp##name[d].v, copied = xnetc##name[d].v; \
        plural int stored, piped_store; \
        xnet##name[d].stored = v; \
        xnetp##name[d].piped_store = v; \
        CHECK(!globalor(piped != plain || copied != plain || piped_store != stored)); \
        EACH(plain, at(x + (east) * d, y + (south) * d)); \
        EACH(stored, at(x - (east) * d, y - (south) * d)); \
    } while (0)

/* Rules 6.4.1, 6.4.2, 6.4.3 and 6.4.4 */
static void directions(int d)
{
    plural int v = iproc;

    DIRECTION(N, 0, -1);
    DIRECTION(NE, 1, -1);
    DIRECTION(E, 1, 0);
    DIRECTION(SE, 1, 1);
    DIRECTION(S, 0, 1);
    DIRECTION(SW, -1, 1);
    DIRECTION(W, -1, 0);
    DIRECTION(NW, -1, -1);
}

/* What a PE holds after every seventh one has copied its number `d` steps to the south-west. */
static int copied_to(int x, int y, int d)
{
    int sign = d < 0 ? -1 : 1;

    for (int k = d == 0 ? 0 : 1; k <= sign * d; k++)
        if (at(x + sign * k, y - sign * k) % 7 == 0)
            return at(x + sign * k, y - sign * k);
    return -1;
}

/* Rules 6.4.5 and 6.4.6 */
static void copies(int d)
{
    plural int v = -1;

    if (iproc % 7 == 0)
        xnetcSW[d].v = iproc;
    EACH(v, copied_to(x, y, d));

    if (ixproc == iyproc % nxproc)
        xnetcE[nxproc].v = iproc;
    EACH(v, at(y, y));
}

/* Rules 6.5.1, 6.5.2 and 6.5.3 */
static void routes(void)
{
    plural int v = iproc, wild = iproc % 3 == 2 ? -99 : iproc / 3, r = -1;

    v = router[iproc / 2].v;
    EACH(v, p / 2);
    if (wild >= 0)
        router[wild].r = iproc;
    EACH(r, 3 * p + 1 < nproc ? 3 * p + 1 : 3 * p < nproc ? 3 * p : -1);
}

int main(void)
{
    static const int distances[] = {0, 1, -3, 261};

    forms();
    extent();
    addressed_pes();
    stores();
    records();
    for (int i = 0; i < 4; i++) {
        directions(distances[i]);
        copies(distances[i] % 16);
    }
    routes();
    puts("ok");
}
