// Where `plural` may stand, what type each MPL expression has, and how far a remote operand reaches.
// RUN: %mplc -O0 -Wall -Werror %s -o %t && env MPL_SHAPE=4x2 %t | FileCheck %s
// CHECK: ok
#include "check.h"

#define HAS_TYPE(e, T) _Static_assert(_Generic((e), T: 1, default: 0), #e " is not " #T)

struct pair { int first, rest[3]; plural int *data; };
typedef plural int Lane;
unsigned plural long spread;
long plural static unsigned hidden = (plural long)2 * 3;
Lane lanes[3] = {1, 2, 3}, *second = &lanes[1], *plural everywhere = lanes + 2;
struct pair pairs[8];
plural struct pair mine;
int table[8][2];

HAS_TYPE(spread + hidden, plural unsigned long);
HAS_TYPE(lanes, plural int *);
HAS_TYPE(&lanes[iproc], plural int *plural);
HAS_TYPE(table[iproc], int *plural);
HAS_TYPE(table[iproc][0], plural int);
HAS_TYPE(&pairs[iproc].first, int *plural);
HAS_TYPE(pairs[iproc].rest, int *plural);
HAS_TYPE(mine.rest, plural int *);
HAS_TYPE(mine.data, plural int *plural);
HAS_TYPE(pairs[0].data, plural int *);
HAS_TYPE(nproc && iproc, plural int);
HAS_TYPE(iproc ? 1 : 2.0f, plural float);
HAS_TYPE((iproc, nproc), int);
HAS_TYPE(proc[0].mine, struct pair);
HAS_TYPE(proc[0][1].everywhere, plural int *);
HAS_TYPE(xnetN[1].nproc, plural int);
HAS_TYPE(router[0].mine.first, plural int);
HAS_TYPE(globalor((plural char)1), int);
HAS_TYPE(globalor(spread), unsigned long);
HAS_TYPE(sizeof mine, unsigned long);

static plural int third(plural int a[]) { return a[2]; }

/* A program's own names hide the library's and the machine's. */
static int enumerate = 4;
static int square(int nproc) { return nproc * nproc; }

int main(void)
{
    EACH(hidden + *second + *everywhere + third(lanes), 14);
    CHECK(square(enumerate) == 16);

    plural int v = iproc, k = iproc % 3;
    for (int i = 0; i < 3; i++)
        mine.rest[i] = 10 * iproc + i;
    EACH(xnetE[1].mine.rest[k], 10 * at(x + 1, y) + at(x + 1, y) % 3);
    EACH((xnetE[1].mine).rest[k], 10 * at(x + 1, y) + p % 3);
    EACH((xnetE[1].xnetS[1].mine.rest)[k], 10 * at(x + 1, y + 1) + p % 3);
    EACH((xnetE[1].mine.rest)[1], 10 * at(x + 1, y) + 1);
    EACH(-xnetE[1].v * 2 + v, p - 2 * at(x + 1, y));

    /* The step belongs to the construct, so the copying store reaches both PEs on the way. */
    v = 5;
    if (iproc == 0)
        xnetcE[2].v++;
    EACH(v, p == 1 || p == 2 ? 6 : 5);

    /* Members and rows at a plural address stay in ACU memory. */
    pairs[iproc].rest[1] = table[iproc][1] = iproc;
    CHECK(pairs[5].rest[1] == 5 && table[7][1] == 7);
    EACH(k ?: 9, p % 3 ? p % 3 : 9);
    puts("ok");
}
