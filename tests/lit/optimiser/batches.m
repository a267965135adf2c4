// Kernels are put off and run band by band, until something looks at their results.
// RUN: %mplc --emit=ir %s | FileCheck %s
// RUN: %mplc --emit=ir -fno-batch %s | FileCheck %s --check-prefix=OFF
// RUN: %mplc --emit=ir --shape=64x64 %s | FileCheck %s --check-prefix=OFF
// RUN: %everywhere %s
// RUN: %mplc %s -o %t
// RUN: env MPL_SHAPE=640x200 MPL_THREADS=1 %t
// RUN: env MPL_SHAPE=32x512 MPL_THREADS=3 MPL_SPLIT=always %t
// RUN: %mplc --shape=48x900 %s -o %t && env MPL_THREADS=2 MPL_SPLIT=always %t
// OFF-NOT: {{deferred|flush$}}
#include "check.h"

enum { STEPS = 37 };

static plural unsigned field, flux;
static unsigned weight;

// CHECK-LABEL: function leapfrog(
// CHECK: loop {
// CHECK-COUNT-2: kernel.deferred
// CHECK: if
// CHECK: flush
// CHECK: proc[
static __attribute__((noinline)) void leapfrog(void)
{
    for (int step = 0; step < STEPS; step++) {
        if (field % 5)
            flux += xnetS[1].field - weight * xnetE[1].field;
        field += xnetNW[2].flux + step;
        if (step % 16 == 15)
            weight += proc[nproc / 2].field;
    }
}

static void check_leapfrog(void)
{
    unsigned *f = calloc(2 * nproc, sizeof *f), *g = f + nproc, w = weight;
    for (int p = 0; p < nproc; p++)
        f[p] = p * p;
    for (int step = 0; step < STEPS; step++) {
        for (int p = 0; p < nproc; p++)
            if (f[p] % 5)
                g[p] += f[at(p % nxproc, p / nxproc + 1)] - w * f[at(p % nxproc + 1, p / nxproc)];
        for (int p = 0; p < nproc; p++)
            f[p] += g[at(p % nxproc - 2, p / nxproc - 2)] + step;
        w += step % 16 == 15 ? f[nproc / 2] : 0;
    }
    field = iproc * iproc;
    leapfrog();
    EACH(field, f[p]);
    free(f);
}

// CHECK-LABEL: function hypercube(
// CHECK: kernel.deferred $
static __attribute__((noinline)) void hypercube(void)
{
    for (int round = 0; round < 2; round++)
        for (int gap = 1; gap < (nproc & -nproc); gap *= 2)
            field += router[iproc ^ gap].field;
}

/* The jump takes a waiting kernel past one look at the array, and round the loop to another. */
static __attribute__((noinline)) void jumps(int turns)
{
    field = flux = 0;
    fflush(stdout);
    for (int i = 0; i < turns; i++) {
        CHECK(proc[0].flux == i);
        field++;
        flux = xnetS[1].field;
        if (i % 2)
            goto next;
        fflush(stdout);
    next:;
    }
}

// CHECK-LABEL: function converges(
// CHECK: loop {
// CHECK: kernel.deferred
// CHECK-NOT: flush
// CHECK: kernel.deferred
// CHECK: reduce.add
static __attribute__((noinline)) void converges(int turns)
{
    unsigned *f = calloc(2 * nproc, sizeof *f), *g = f + nproc;
    for (int p = 0; p < nproc; p++)
        f[p] = p;
    field = iproc;
    fflush(stdout);
    while (turns--) {
        flux = xnetS[1].field / 3 + xnetW[1].field / 5;
        field += xnetN[2].flux / 7;
        unsigned sum = reduceAdd32u(field), expected = 0;
        double odd = reduceAddd(field & 1), expected_odd = 0;
        for (int p = 0; p < nproc; p++)
            g[p] = f[at(p % nxproc, p / nxproc + 1)] / 3 + f[at(p % nxproc - 1, p / nxproc)] / 5;
        for (int p = 0; p < nproc; p++) {
            expected += f[p] += g[at(p % nxproc, p / nxproc - 2)] / 7;
            expected_odd += f[p] & 1;
        }
        CHECK(sum == expected && odd == expected_odd);
    }
    free(f);
}

// CHECK-LABEL: function relay(
// CHECK: kernel.deferred
// CHECK: kernel.deferred
// CHECK-NOT: flush
// CHECK: {{^}$}}
static __attribute__((noinline)) void relay(plural unsigned *value)
{
    plural unsigned third = xnetS[1].(*value) / 3;
    *value += xnetN[2].third;
}

/* Its frame would lie over the other's. */
// CHECK-LABEL: function rival(
// CHECK: flush
// CHECK: {{^}$}}
static __attribute__((noinline)) void rival(plural unsigned *value)
{
    plural unsigned long fifth = xnetS[1].(*value) / 5;
    *value += xnetN[2].fifth;
}

// CHECK-LABEL: function through_calls(
// CHECK: loop {
// CHECK-NOT: flush
// CHECK: call @relay
static __attribute__((noinline)) void through_calls(int turns)
{
    unsigned *f = calloc(2 * nproc, sizeof *f), *g = f + nproc;
    plural unsigned value = iproc;
    for (int turn = 0; turn < turns; turn++) {
        relay(&value);
        if (turn % 4 == 3)
            rival(&value);
    }
    for (int p = 0; p < nproc; p++)
        f[p] = p;
    for (int turn = 0; turn < turns; turn++) {
        for (int divisor = 3; divisor <= (turn % 4 == 3 ? 5 : 3); divisor += 2) {
            for (int p = 0; p < nproc; p++)
                g[p] = f[at(p % nxproc, p / nxproc - 1)] / divisor;
            for (int p = 0; p < nproc; p++)
                f[p] += g[p];
        }
    }
    EACH(value, f[p]);
    free(f);
}

int main(int argc, char **argv)
{
    check_leapfrog();
    jumps(20 * argc);
    converges(5 * argc);
    through_calls(19 * argc);

    unsigned block = nproc & -nproc;
    field = iproc;
    hypercube();
    EACH(field, block * (p / block * block * block + (unsigned)(block * (block - 1UL) / 2)));
    puts("ok");
}
