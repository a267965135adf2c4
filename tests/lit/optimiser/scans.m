// Integer scans without segments join kernels.
// RUN: %mplc --emit=ir %s | FileCheck %s
// RUN: %everywhere %s
// CHECK: scan.add
// CHECK-NOT: call @scanAdd32
#include "check.h"

int main(void)
{
    plural int sums = -1, ranks = -1;
    plural unsigned char peaks = 0;
    plural long lows = 1;
    float half = 0;

    if (iproc % 3 != 1) {
        sums = scanAdd32(iproc, 0);
        half = reduceAddf(0.5f);
        ranks = enumerate();
        peaks = scanMax8u(iproc * 37, 0);
        lows = scanMin64(-iproc % 1000, 0);
    }
    unsigned sum = 0;
    int rank = 0, peak = 0, low = 0;
    for (int pe = 0; pe < nproc; pe++) {
        if (pe % 3 == 1) {
            CHECK(proc[pe].sums == -1 && proc[pe].ranks == -1 && proc[pe].lows == 1);
            continue;
        }
        sum += pe;
        peak = pe * 37 % 256 > peak ? pe * 37 % 256 : peak;
        low = -pe % 1000 < low ? -pe % 1000 : low;
        CHECK(proc[pe].sums == sum && proc[pe].ranks == rank++);
        CHECK(proc[pe].peaks == peak && proc[pe].lows == low);
    }
    CHECK(half == rank / 2.0f);

    /* Each turn of a loop starts afresh. */
    sums = 1;
    for (int turn = 0; turn < rank % 1 + 2; turn++)
        sums = scanAdd32(sums, 0);
    EACH(sums, (p + 1L) * (p + 2) / 2);
    puts("ok");
}
