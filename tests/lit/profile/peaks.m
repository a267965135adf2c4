// Loops of one kind of work reach the published peaks of a 16K MP-1, within 15%. The model's
// figures were derived from those peaks, so this tests the counting and not the figures.
// RUN: %mplc --profile --shape=128x128 %s -o %t
// DEFINE: %{rate} = 16384 * 2000 / sum(seconds["mp1"].values())
// RUN: %profiled %t int && %expect 'near(%{rate}, 26000e6, 0.15)'
// RUN: %profiled %t float && %expect 'near(%{rate}, 1200e6, 0.15)'
// RUN: %profiled %t double && %expect 'near(%{rate}, 550e6, 0.15)'
// RUN: %profiled %t xnet && %expect 'near(4 * %{rate}, 23e9, 0.15)' '18e9 <= 4 * %{rate} <= 23e9'
// RUN: %profiled %t router && %expect 'near(4 * %{rate}, 1.3e9, 0.15)'
#include <string.h>

/* 2,000 operations, in a loop long enough for the ACU's share to be small. */
#define REPEAT(two_operations) \
    for (int n = 0; n < 100; n++) { \
        FIVE(two_operations) FIVE(two_operations) \
    }
#define FIVE(work) work; work; work; work; work;

int main(int argc, char **argv)
{
    plural int i = iproc, partner = i;
    plural float x = 1, half = 0.5f;
    plural double d = 1, quarter = 0.25;

    if (strcmp(argv[1], "int") == 0)
        REPEAT(i = i + partner + i)
    else if (strcmp(argv[1], "float") == 0)
        REPEAT(x = x * half + half)
    else if (strcmp(argv[1], "double") == 0)
        REPEAT(d = d * quarter + quarter)
    else if (strcmp(argv[1], "xnet") == 0)
        REPEAT(i = xnetE[1].i; i = xnetN[1].i)
    else
        REPEAT(i = router[partner].i; router[partner].i = i)
    return 0;
}
