// The ways in which compilers that turn control flow into vector masks tend to go wrong.
// RUN: %everywhere %s
#include "check.h"
#include <sys/mman.h>

static int hits;
static plural int touched;

/* An inactive lane divides by zero. So does the ACU, ahead of a branch that no PE takes. */
static void inactive_division(int zero)
{
    plural int d = iproc % 3, v = -1;

    if (d)
        v = 12 / d + 13L % d;
    if (d > 2)
        v += 1 / zero;
    EACH(v, p % 3 == 0 ? -1 : p % 3 == 1 ? 12 : 7);
}

/* An inactive lane loads from, or stores to, an unmapped page. */
static void inactive_access(int *null)
{
    enum { HALF = 1 << 16 };
    char *pages = mmap(0, 2 * HALF, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(pages != MAP_FAILED && mprotect(pages, HALF, PROT_READ | PROT_WRITE) == 0);
    char *last = pages + HALF - 1;
    plural int v = 0, own[1] = {4}, far = iproc * 100003;

    *last = 3;
    if (iproc == 0)
        v = last[iproc]++ + own[far];
    if (iproc < 0)
        v += *null;
    EACH(v, p == 0 ? 7 : 0);
    CHECK(*last == 4);
}

static void leaves_early(void)
{
    if (iproc % 2 == 0)
        return;
    hits++;
}

/* Code runs after every lane has left, or the check for that forgets the caller's mask. */
static void nobody_left(void)
{
    hits = 0;
    if (iproc % 2 == 0)
        leaves_early();
    for (plural int k = 0; k < 3; k++) {
        if (iproc & 1)
            continue;
        if (k >= 0)
            break;
        hits++;
    }
    CHECK(hits == 0);
}

/* A singular ++ survives the flattening of a branch that no PE takes. */
static void untaken_increment(void)
{
    int n = 0;
    plural int v = iproc;

    if (v < 0)
        v = n++;
    v = v >= 0 ? v : ++n;
    CHECK(n == 0);
    EACH(v, p);
}

__attribute__((noinline)) static void touch(plural int *also)
{
    touched = 1;
    *also = 2;
}

/* A callee stores without the mask. */
static void masked_callee(void)
{
    plural int v = 0;

    if (iproc % 3 == 1)
        touch(&v);
    EACH(touched + v, p % 3 == 1 ? 3 : 0);
}

/* && and ?: evaluate on the wrong lanes. */
static void narrowed_operands(void)
{
    plural int a = 0, b = 0, c = 0;

    (iproc & 1 && ++a) || (iproc & 2 ? ++b : ++c);
    EACH(100 * a + 10 * b + c, p & 1 ? 100 : p & 2 ? 10 : 1);
}

/* A continue inside a switch ends only the switch, or the whole loop. */
static void continue_in_switch(void)
{
    plural int v = 0;

    for (int i = 0; i < 3; i++) {
        switch ((iproc + i) % 3) {
        case 0: continue;
        case 1: v += 1; break;
        default: v += 10;
        }
        v += 100;
    }
    EACH(v, 211);
}

/* Lane offsets leak into plural pointers. */
static void pointer_values(void)
{
    plural int a[2] = {iproc, -iproc};
    plural int *plural q = &a[iproc & 1];

    EACH((plural long)q - (long)a, (p & 1) * (long)sizeof(int));
    q = xnetE[1].q;
    EACH(*q, at(x + 1, y) & 1 ? -p : p);
}

/* A struct copy ignores the mask. */
static void masked_copy(void)
{
    plural struct { char c; double d; int a[9]; } from = {1, 2, {[8] = 3}}, to = {4}, *via = &to;

    if (iproc % 4 == 1)
        to = from;
    from.c = 5;
    if (iproc % 4 == 2)
        *via = from;
    EACH(to.c + to.d + to.a[8], p % 4 == 1 ? 6 : p % 4 == 2 ? 10 : 4);
}

/* True is stored as 0xff. */
static void truth(void)
{
    plural union { _Bool flag; unsigned char byte; } u = {iproc % 3};
    plural unsigned char less = iproc < 2, both = u.flag && less;

    EACH(u.byte, p % 3 != 0);
    EACH(less + both, p == 1 ? 2 : p == 0);
}

/* A reduction counts inactive lanes, or the lanes beyond the last PE. */
static void reduced_lanes(void)
{
    plural int v = iproc == nproc - 1 ? -5 : 100;

    CHECK(reduceAdd32(1) == nproc && reduceMax32(iproc) == nproc - 1);
    if (v < 0)
        CHECK(reduceMax32(v) == -5 && reduceMulf(v) == -5 && globalor(v == 100) == 0);
}

static void shift(plural int *to, plural int *from)
{
    *to = xnetN[1].(*from) + xnetSW[1].(*from);
}

/* A tile or a thread overwrites what another has yet to fetch. */
static void overwritten_source(void)
{
    static void (*volatile opaque)(plural int *, plural int *) = shift;
    plural int v = iproc, w = iproc, u = iproc;

    for (int i = 0; i < 20; i++) {
        v = xnetNW[1].v;
        u = router[nproc - 1 - iproc].u + 1;
    }
    opaque(&w, &w);
    EACH(v, at(x - 20, y - 20));
    EACH(u, p + 20);
    EACH(w, at(x, y - 1) + at(x - 1, y + 1));
}

/* A singular effect runs once for each tile, and "is any PE active" is decided by each tile. */
static void whole_array_decisions(void)
{
    int rounds = 0, rare = 0;
    plural int sum = 0;

    for (plural int k = iproc == nproc - 1 ? 9 : 2; k > 0; k--) {
        rounds++;
        if (iproc == nproc - 1)
            rare += 10;
        sum += rare;
    }
    CHECK(rounds == 9 && rare == 90);
    EACH(sum, p == nproc - 1 ? 450 : 30);

    if (iproc == nproc / 2)
        all sum = 1;
    EACH(sum, 1);
}

int main(int argc, char **argv)
{
    inactive_division(argc - 1);
    inactive_access((int *)argv[argc]);
    nobody_left();
    untaken_increment();
    masked_callee();
    narrowed_operands();
    continue_in_switch();
    pointer_values();
    masked_copy();
    truth();
    reduced_lanes();
    overwritten_source();
    whole_array_decisions();
    puts("ok");
}
