// A router index that is affine in the coordinates needs no gather, nor a test on each PE.
// RUN: %mplc --emit=ir %s | FileCheck %s --implicit-check-not='fetch %own{{.*}} router[%'
// RUN: %mplc --emit=ir -fno-maps %s | FileCheck %s --check-prefix=OFF
// RUN: %everywhere %s
// RUN: %mplc %s -o %t
// RUN: env MPL_SHAPE=40x40 %t && env MPL_SHAPE=13x13 %t
// RUN: env MPL_SHAPE=64x32 MPL_THREADS=1 not %t beyond 2>&1 | FileCheck %s --check-prefix=FAULT
// CHECK-DAG: map[nyproc, 1, 0]
// CHECK-DAG: map[-1, $
// CHECK-DAG: map[${{[0-9]+}}, -1, 5]
// OFF-NOT: map[
// FAULT: PE 32{{[^0-9]}}
#include "check.h"

#define MAPS(T) \
    do { \
        plural T own = iproc % 101, other; \
        other = router[ixproc * nyproc + iyproc].own; \
        EACH(other, (x * nyproc + y) % 101); \
        other = router[nproc - 1 - iproc].own; \
        EACH(other, (nproc - 1 - p) % 101); \
        other = router[iyproc * nxproc + nxproc / 2].own - router[nproc - nxproc + ixproc].own; \
        EACH(other, at(nxproc / 2, y) % 101 - at(x, -1) % 101); \
        for (int step = -3; step < 70; step += abs(step) + 2) { \
            plural int source = step * ixproc - iyproc + 5; \
            other = -1; \
            if (source >= 0 && source < nproc) \
                other = router[source].own; \
            EACH(other, (unsigned)(step * x - y + 5) < nproc ? (step * x - y + 5) % 101 : -1); \
        } \
    } while (0)

// A store that reflects or turns the array is a fetch, on the shapes where it does.
// CHECK-DAG: fetch %{{.*}} map[nxproc, -1, $
__attribute__((noinline)) void stores(plural int *far)
{
    plural int own = iproc;
    router[nproc - 1 - iproc].own = own;
    EACH(own, nproc - 1 - p);
    router[iproc - 2 * ixproc + nxproc - 1].own = iproc;
    EACH(own, at(-1 - x, y));
    router[(nxproc - 1 - ixproc) * nyproc + iyproc].own = iproc;
    EACH(own, at(-1 - p / nyproc, p % nyproc));
    router[ixproc * nyproc + nyproc - 1 - iyproc].far[0] = iproc;
    EACH(*far, at(p / nyproc, -1 - p % nyproc));
    router[ixproc * nyproc + iyproc].far[0] = iproc;
    EACH(*far, at(p / nyproc, p % nyproc));
    router[nproc - 1 - ixproc * nyproc - iyproc].own = iproc;
    EACH(own, at(-1 - p / nyproc, -1 - p % nyproc));
}

int main(int argc, char **argv)
{
    MAPS(signed char);
    MAPS(int);
    MAPS(long double);

    /* Through a pointer, and onto its own source. */
    plural double *cell = p_malloc(sizeof *cell);
    *cell = iproc;
    *cell = router[ixproc * nyproc + iyproc].cell[0];
    EACH(*cell, x * nyproc + y);

    /* A lower row goes astray further west, but the first PE to do so is the one named. */
    plural int own = iproc;
    if (argc > 1)
        own = router[ixproc * nxproc - iyproc].own;
    EACH(own, p);
    stores(&own);
    puts("ok");
}
