// Each model's price for one statement, and for an array larger than the machine.
// RUN: %mplc --profile %s -o %t
// RUN: %profiled %t f && %expect 'near(clocks("mp1", "pe"), 225)' 'near(clocks("mp2", "pe"), 40)' \
// RUN:     'near(clocks("cm2-paris", "pe"), 141)' 'near(clocks("cm2-multiwire", "pe"), 16)'
// RUN: %profiled MPL_SHAPE=512x300 %t f 2>&1 | FileCheck %s
// RUN: %expect '[model["layers"] for model in models] == [10, 10, 3, 3, 3]' \
// RUN:     'near(clocks("mp1", "pe"), 2250)' 'near(clocks("cm2-paris", "pe"), 423)'
// CHECK: MP-1 {{.*}} 40080 of 65536 bytes (10 virtual PEs each)
// CHECK: Paris {{.*}} 12024 of 8192 bytes: too much (3 virtual PEs each)

// The MasPar has diagonal links. The CM-2 takes two hops, and its router for a long way.
// RUN: %profiled %t d && %expect 'near(clocks("mp1", "xnet"), 4 + 32 * 2)' \
// RUN:     'near(clocks("cm2-cmis", "xnet"), 4 * 875)' 'near(clocks("cm2-multiwire", "xnet"), 875 / 2)'
// RUN: %profiled %t x && %expect 'near(clocks("mp1", "xnet"), 4 + 32 * 20)' \
// RUN:     'near(clocks("cm2-cmis", "xnet"), 5250)'
// RUN: %profiled %t p && %expect 'near(clocks("mp1", "xnet"), 4 + 32 + 20)'

// Along the second of four axes, the MasPar goes 8 PEs one way and, at the edge, 56 the other.
// RUN: %profiled %t n && %expect 'near(clocks("mp1", "xnet"), 4 * 4 + 32 * (8 + 56))' \
// RUN:     'near(clocks("cm2-cmis", "xnet"), 875)'

// A sum is 12 steps over 126 PEs, which are charged as 10 each.
// RUN: %profiled %t s && %expect 'near(clocks("mp1", "xnet"), 12 * 46)' 'near(clocks("mp1", "pe"), 12 * 125)'

// Four layers take turns at the router, but the queue for one port is no longer for that.
// RUN: %profiled MPL_SHAPE=256x256 %t r
// RUN: %expect 'near(clocks("mp1", "router"), (65536 + 3 * 16) * 630 / 16)'
#include <mpl/news.h>

int main(int argc, char **argv)
{
    plural float x = 2, spare[1001];
    MplNews grid;

    switch (argv[1][0]) {
    case 'f': x *= x; break;
    case 'd': x = xnetNE[2].x; break;
    case 'x': x = xnetE[20].x; break;
    case 'p': x = xnetpE[20].x; break;
    case 's': reduceAddf(x); break;
    case 'r': x = router[7].x; break;
    case 'n':
        mpl_news_init(&grid, 4, (int[]){8, 8, 8, 8});
        x = mpl_news_forward(&grid, 1, x);
    }
    return 0;
}
