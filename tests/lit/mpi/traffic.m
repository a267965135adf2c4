// A stencil loop talks only to its neighbours, once for a batch of steps, and sends only the planes
// that have changed. Each of 5 ranks has 256 rows, which makes batches of 16 steps.
// RUN: %mplc --mpi %s -o %t
// RUN: MPL_SHAPE=1024x1280 MPL_TRAFFIC=1 on-ranks 5 %t 2>&1 | FileCheck %s

// Each way: four times 16 rows of `heat`, and once 15 of `conductance`. A row has 4,096 bytes.
// CHECK:      halos 40 3235840 8 647168 1
// CHECK-NEXT: far-halos 0 0
// CHECK:      router 0 0
// CHECK-NEXT: transfers 0 0
#include <mpl.h>

static plural float heat, conductance;

static void start(void)
{
    heat = iproc % 17;
    conductance = 0.1f + iproc % 3 * 0.05f;
}

int main(void)
{
    start();
    if (globalor(heat < 0))
        return 1;
    for (int step = 0; step < 64; step++)
        heat += conductance * (xnetN[1].heat + xnetS[1].heat + xnetE[1].heat - 3 * heat);
    return reduceMaxf(heat) > 16;
}
