// What is declared beside a broadcast starts as zero on the inactive PEs too.
// RUN: %everywhere %s
#include "check.h"

static __attribute__((noinline)) void declared_inside(int k)
{
    for (int round = 0; round < 2; round++) {
        plural int from_scalar = 7, from_array = 7;
        if (iyproc == 0 && ixproc == k) {
            plural int fresh;
            xnetcE[nxproc].from_scalar = 7;
            from_scalar = xnetS[1].fresh;
            all fresh = 99;
        }
        if (iyproc == 0 && ixproc == k) {
            plural int list[40];
            xnetcE[nxproc].from_array = 7;
            from_array = xnetS[1].list[k];
            all list[k] = 99;
        }
        EACH(from_scalar + from_array, y == 0 && x == k ? 0 : 14);
    }
}

int main(void)
{
    declared_inside(0);
    puts("ok");
}
