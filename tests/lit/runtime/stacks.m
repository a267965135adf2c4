// A kernel needs little C stack, and runaway recursion gets its message however it runs away.
// RUN: %mplc %s -o %t
// UNSUPPORTED: sanitizers, cross
// RUN: ulimit -s 1024; export MPL_SHAPE=4x2
// RUN: %t small | grep -x ok
// RUN: for way in after frameless huge thread acu; do not %t $way 2>&1 | FileCheck %s || exit 1; done
// CHECK: before
// CHECK-NEXT: stacks.m:[[#]]: error: out of stack: calls are nested too deeply
// Any other bad access is the usual signal.
// RUN: not --crash %t wild
#include "check.h"

#include <pthread.h>
#include <string.h>

static plural int total;
static volatile int sink;

static void *tables(void *unused)
{
    plural int a[1900], sum = 0;
    for (int i = 0; i < 1900; i++)
        a[i] = iproc + i;
    for (int i = 0; i < 1900; i++)
        sum += a[1899 - i];
    EACH(sum, 1900 * p + 1899 * 950);
    puts("ok");
    return unused;
}

static plural int down(plural int n)
{
    return n < 0 ? 0 : down(n + 1) + xnetE[1].n;
}

static int deep_once(int n)
{
    plural char a[n];
    a[iproc % n] = 1;
    return reduceAdd32(a[0]);
}

static void *frameless(void *unused)
{
    if (reduceAdd32(total))
        return unused;
    frameless(unused);
    total++;
    return unused;
}

static void huge(void)
{
    volatile char frame[300000];
    frame[0] = reduceAdd32(total);
    if (!frame[0])
        huge();
    sink = frame[0];
}

static void acu(void)
{
    if (!sink)
        acu();
    sink = 0;
}

static void on_small_thread(void *(*run)(void *))
{
    pthread_attr_t small;
    pthread_t thread;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 32 << 10);
    CHECK(pthread_create(&thread, &small, run, NULL) == 0 && pthread_join(thread, NULL) == 0);
}

int main(int argc, char **argv)
{
    const char *way = argv[argc - 1];
    total = 0;
    puts("before");
    if (!strcmp(way, "small"))
        on_small_thread(tables);
    if (!strcmp(way, "after"))
        return deep_once(4000000) + reduceAdd32(down(iproc));
    if (!strcmp(way, "frameless"))
        frameless(NULL);
    if (!strcmp(way, "thread"))
        on_small_thread(frameless);
    if (!strcmp(way, "huge"))
        huge();
    if (!strcmp(way, "acu"))
        acu();
    if (!strcmp(way, "wild"))
        *(volatile int *)(long)argc = 0;
}
