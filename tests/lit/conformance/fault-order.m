// Nothing that comes later overtakes or hides a fault, though only a late PE has it. Rule 1.4.3
// RUN: %mplc -O0 %s -o %t.0 && %mplc -O2 %s -o %t.2
// RUN: %mplc -O2 -c %s -o %t.o && %mplc %t.o -o %t.open
// RUN: export MPL_SHAPE=128x100 MPL_THREADS=1
// RUN: for program in %t.0 %t.2 %t.open; do \
// RUN:   for way in even divide load store proc callee inside idle idle-even butterfly stuck forever held; do \
// RUN:     not timeout 60 $program $way 2>&1 | FileCheck %s --check-prefixes=CHECK,$way || exit 1; \
// RUN:   done; \
// RUN: done
// CHECK: before
// CHECK-NOT: after
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

plural int q, d;

__attribute__((noinline)) void callee(int n)
{
    q = iproc / n; // callee: order.m:[[#@LINE]]: error: division by zero on PE 12799
    q += nproc % n;
}

static void *hold_streams(void *barrier)
{
    flockfile(stdin);
    flockfile(stdout);
    flockfile(stderr);
    pthread_barrier_wait(barrier);
    for (;;)
        pause();
}

#define IF(name) if (!strcmp(argv[1], name))

int main(int argc, char **argv)
{
    int zero = argc - 2, *null = (int *)argv[argc];
    d = nproc - 1 - iproc;
    puts("before");

    IF ("even") {
        q = iproc / zero; // even: order.m:[[#@LINE]]: error: division by zero
        q += nproc / zero;
    }
    IF ("divide") {
        q = 7 / d; // divide: order.m:[[#@LINE]]: error: division by zero
        q += argc % zero;
    }
    IF ("load") {
        q = router[iproc + 1].d; // load: order.m:[[#@LINE]]: error: router index
        q += *null;
    }
    IF ("store") {
        q = 7 / d; // store: order.m:[[#@LINE]]: error: division by zero
        *null = 1;
        q++;
    }
    IF ("proc") {
        q = 7 / d; // proc: order.m:[[#@LINE]]: error: division by zero
        q += proc[zero - 1].d;
    }
    IF ("callee")
        if (!d)
            callee(zero);
    IF ("inside")
        for (int i = 0; i < argc; i++) {
            q += 7 / d; // inside: order.m:[[#@LINE]]: error: division by zero
            q += i / zero;
        }
    IF ("idle") {
        q = xnetN[1].q + 1;
        q = xnetN[1].q / d; // idle: order.m:[[#@LINE]]: error: division by zero
        for (;;)
            continue;
    }
    IF ("idle-even") {
        q = xnetN[1].q + 1;
        q = xnetN[1].q / zero; // idle-even: order.m:[[#@LINE]]: error: division by zero
        for (;;)
            continue;
    }
    IF ("butterfly") {
        q = xnetN[1].q + 1;
        q = router[iproc ^ argc << 12].q; // butterfly: order.m:[[#@LINE]]: error: router index
        for (;;)
            continue;
    }
    IF ("stuck") {
        q = 7 / d; // stuck: order.m:[[#@LINE]]: error: division by zero
        while (q != 99)
            q ^= 1;
    }
    IF ("forever")
        for (int i = 0;; i ^= 1)
            q += 7 / (d + 1 - i); // forever: order.m:[[#@LINE]]: error: division by zero
    IF ("held") {
        pthread_t thread;
        pthread_barrier_t barrier;
        pthread_barrier_init(&barrier, NULL, 2);
        pthread_create(&thread, NULL, hold_streams, &barrier);
        pthread_barrier_wait(&barrier);
        q = 7 / d; // held: order.m:[[#@LINE]]: error: division by zero
    }
    printf("after %d\n", reduceAdd32(q));
}
