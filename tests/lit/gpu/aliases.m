// A load sees the stores before it, however many pointers a kernel has and however they are aligned.
// RUN: %mplc --gpu %s -o %t && env MPL_SHAPE=64x2 %t
// RUN: %mplc --gpu --emit=opencl %s | FileCheck %s
// CHECK: MPL_KERNEL(mpl_chain
// CHECK: mpl_store_bytes
// CHECK-NOT: mpl_load_bytes
// CHECK: MPL_END
#include "check.h"

#include <math.h>

enum { COUNT = 18 };

static void chain(plural float *to, const plural float *from)
{
#define STEP(i) to[i] = fp_fabs(from[i]) + 1
    STEP(0), STEP(1), STEP(2), STEP(3), STEP(4), STEP(5);
    STEP(6), STEP(7), STEP(8), STEP(9), STEP(10), STEP(11);
    STEP(12), STEP(13), STEP(14), STEP(15), STEP(16), STEP(17);
}

static void (*volatile call)(plural float *, const plural float *) = chain;

int main(void)
{
    static plural char bytes[4 * COUNT + 12] __attribute__((aligned(4)));

    for (int skip = 0; skip < 4; skip++) {
        plural struct __attribute__((packed)) { float at[COUNT + 1]; } *row = (plural void *)(bytes + skip);
        plural float *first = (plural float *)row;
        bytes[skip + sizeof *row] = 77;
        row->at[0] = -iproc;
        call(first + 1, first);
        for (int i = 1; i <= COUNT; i++)
            EACH(row->at[i], p + i);
        EACH(bytes[skip + sizeof *row], 77);
    }
    return 0;
}
