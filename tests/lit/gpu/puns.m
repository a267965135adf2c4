// One place is stored as an integer and loaded as a float, on a shape whose last run is partial.
// RUN: %mplc --gpu --emit=opencl %s | FileCheck %s
// RUN: %mplc --gpu %s -o %t && env MPL_SHAPE=9x9 %t
// CHECK: MPL_KERNEL(mpl_twice
// CHECK: MPL_END MPL_FORGET
#include "check.h"

static plural union {
    unsigned bits;
    float number;
} cell;
static plural float result;

static void twice(plural unsigned bits)
{
    cell.bits = bits;
    result = cell.number * 2;
}

static void (*volatile call)(plural unsigned) = twice;

int main(void)
{
    call(0x4b000000 + iproc);
    EACH(result, 2.0f * (0x800000 + p));
    puts("ok");
}
