// However little the host gives the threads, a program ends and prints the same.
// qemu cannot start threads in a forked child.
// UNSUPPORTED: cross
// RUN: %mplc %s -o %t
// RUN: env MPL_THREADS=1 %t > %t.want
// RUN: same() { "$@" %t > %t.got && diff %t.want %t.got; }
//
// More threads than processors, than tiles, and than the pool has seats.
// RUN: same env MPL_THREADS=100000
// RUN: one=$(awk -F'[^0-9]+' '/^Cpus_allowed_list/ { print $2 }' /proc/self/status)
// RUN: same env MPL_THREADS=16 MPL_SPLIT=always taskset -c $one
// RUN: env MPL_THREADS=1 MPL_SHAPE=9x9 %t > %t.small
// RUN: env MPL_THREADS=100000 MPL_SPLIT=always MPL_SHAPE=9x9 %t | diff %t.small -
//
// Several copies at once, each with a thread for every processor.
// RUN: for i in 1 2 3 4; do %t > %t.$i & done; wait
// RUN: for i in 1 2 3 4; do diff %t.want %t.$i || exit 1; done
//
// A host that refuses every thread, or all but two.
// RUN: %mplc %s %S/Inputs/refuse.c -Wl,--wrap=pthread_create -o %t
// RUN: same env MPL_THREADS=8 MPL_SPLIT=always GRANTED=0
// RUN: same env MPL_THREADS=8 MPL_SPLIT=always GRANTED=2
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

void mpl_choose_shape(int argc, char **argv, int *width, int *height)
{
    if (*width == 64)
        *width = *height = 200;
}

static void work(const char *name)
{
    plural float v = p_random() % 1000;

    for (int step = 0; step < 60; step++) {
        v = (v + xnetN[1].v + xnetE[1].v) / 3;
        for (plural int i = iproc % 7; i > 0; i--)
            v += fp_sin(v);
    }
    printf("%s %a %d\n", name, reduceAddf(v), reduceAdd32(rankf(v) * iproc));
    fflush(stdout);
}

static void ignore(int signal) {}

int main(void)
{
    /* Signals interrupt the waits between threads. */
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = ignore}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 500}, {0, 500}}, NULL);
    work("first");
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);

    int status;
    if (fork() == 0) {
        work("child");
        return 0;
    }
    wait(&status);
    work("parent");
    return status != 0;
}
