// Each way in which PEs reach ACU memory and the ACU reaches theirs, and an arena that grows.
// RUN: %mplc --gpu %s -o %t && env MPL_SHAPE=37x5 on-oclgrind %t | grep -x ok
#include "check.h"

#include <sys/mman.h>

static plural int got;

// The load is made before the launch, where the source would not have made it.
__attribute__((noinline)) static void add_unless_idle(const int *number, int count)
{
    if (iproc < count)
        got += *number;
}

static void check_captures(void)
{
    got = 0;
    add_unless_idle(NULL, 0);
    add_unless_idle(mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 0);
    add_unless_idle(&(int){7}, 3);
    EACH(got, p < 3 ? 7 : 0);
}

static void check_tables(void)
{
    static struct __attribute__((packed)) { char tag; double weight; short count; } rows[5];

    for (int round = 1; round <= 3; round++) {
        int own[3] = {round, 2 * round, 3 * round};
        for (int i = 0; i < 5; i++)
            rows[i].weight = i * round + 0.5, rows[i].count = -i;
        got = 2 * rows[iproc % 5].weight + rows[iproc % 5].count + own[iproc % 3];
        EACH(got, 2 * (p % 5) * round + 1 - p % 5 + (p % 3 + 1) * round);
    }
}

static void check_pointers(void)
{
    int *near = malloc(nproc * sizeof *near), far = -1;

    near[nproc - 1 - iproc] = iproc;
    got = near[iproc];
    EACH(got, nproc - 1 - p);
    const int *plural place = iproc % 2 ? &far : near + iproc;
    got = *place;
    EACH(got, p % 2 ? -1 : nproc - 1 - p);
    near[iproc / 4] = iproc;
    CHECK(near[0] == 3 && near[(nproc - 1) / 4] == nproc - 1);
}

#define TEN(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7) X(n##8) X(n##9)
#define MANY(X) TEN(X, 1) TEN(X, 2) TEN(X, 3) TEN(X, 4) TEN(X, 5) TEN(X, 6) TEN(X, 7) TEN(X, 8) \
    TEN(X, 9) TEN(X, 10) TEN(X, 11)

// More captures than a kernel's arguments hold.
static void check_many_captures(void)
{
    for (volatile int round = 0; round < 2; round++) {
#define DECLARE(n) int v##n = round + n;
#define ON_PES(n) +(v##n ^ iproc)
#define ON_ACU(n) +(v##n ^ p)
        MANY(DECLARE)
        got = 0 MANY(ON_PES);
        EACH(got, 0 MANY(ON_ACU));
    }
}

static plural int depth_below(int depth)
{
    plural int own[64];
    own[depth % 64] = iproc + depth;
    return depth ? depth_below(depth - 1) + own[depth % 64] - iproc : 0;
}

static void check_growth(void)
{
    plural int *blocks[6];

    for (int i = 0; i < 6; i++) {
        blocks[i] = p_malloc(1024 << i);
        proc[i].(blocks[i][255]) = i + 1;
    }
    got = depth_below(8);
    EACH(got, 36);
    for (int i = 0; i < 6; i++)
        EACH(blocks[i][255], p == i ? i + 1 : 0);
}

int main(void)
{
    check_captures();
    check_tables();
    check_pointers();
    check_many_captures();
    check_growth();
    puts("ok");
}
