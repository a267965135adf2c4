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

int main(int argc, char **argv)
{
    check_leapfrog();
    jumps(20 * argc);

    unsigned block = nproc & -nproc;
    field = iproc;
    hypercube();
    EACH(field, block * (p / block * block * block + (unsigned)(block * (block - 1UL) / 2)));
    puts("ok");
}
