// The sample's solver, on systems that are made from a known solution.
// RUN: %mplc -I%root %s -o %t.check
// RUN: for order in 1 2 3 15 63 70; do env MPL_THREADS=3 %t.check $order || exit 1; done
//
// RUN: %sample(gauss)
// RUN: %t 100 | FileCheck %s
// CHECK-COUNT-6: x[{{[0-5]}}] = {{ *-?[0-9]+\.[0-9]+$}}
// CHECK-NEXT: no equation of 100 is out by more than {{[1-9]\.[0-9]e-1[1-6]$}}
#define main sample_main
#include "samples/gauss.m"
#undef main

#include "check.h"

static plural int unknown(plural int j)
{
    return j * j % 17 - 8;
}

/* Each row has one great element, just right of the diagonal. The diagonal itself is zero, so
   nothing can be solved without exchanging rows. */
static plural int element(plural int i, plural int j)
{
    if (j == (i + 1) % nyproc)
        return i % 2 ? 10 * nyproc : -10 * nyproc;
    return i == j ? 0 : (7 * i + i * j + 3 * j) % 19 - 9;
}

int main(void)
{
    plural int b = 0;
    for (int j = 0; j < nyproc; j++)
        b += element(iyproc, j) * unknown(j);

    plural double found = solve(ixproc < nyproc ? element(iyproc, ixproc) : b);
    EACH(ixproc < nyproc || p_fabs(found - unknown(iyproc)) < 1e-11, 1);
    return 0;
}
