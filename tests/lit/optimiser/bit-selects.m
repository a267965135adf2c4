// Masked stores of a choice between two values' bits, which LLVM alone gets wrong with AVX-512.
// RUN: %everywhere %s
#include "check.h"

static plural struct { unsigned low : 31; } field;
static plural unsigned narrow;
static plural unsigned long wide;
static plural float first, second;

static __attribute__((noinline)) void merge(void)
{
    field.low = iproc;
    narrow = (narrow & 0x7fffffff) | (iproc * 0x40000001u & 0x80000000);
    wide = (wide & 0x5555555555555555) | (iproc * 0x100000001ul & 0xaaaaaaaaaaaaaaaa);
    first = fp_copysign(first, iproc % 5 - 2);
    second = fp_copysign(iproc, second);
}

int main(void)
{
    narrow = wide = -1;
    first = second = -3;
    if (iproc % 3 == 0)
        merge();
    EACH(field.low, p % 3 ? 0 : p);
    EACH(narrow, p % 3 ? -1u : 0x7fffffff | p * 0x40000001u);
    EACH(wide, p % 3 ? -1ul : 0x5555555555555555 | p * 0x100000001ul);
    EACH(first, p % 3 || p % 5 < 2 ? -3 : 3);
    EACH(second, p % 3 ? -3 : -p);
    puts("ok");
}
