/* Dynamic time warping, by anti-diagonals. The function that works on one inherits it as its set. */
#include "job.h"

static plural int gap, cost;

__attribute__((noinline)) static void extend(void)
{
    plural int least = xnetNW[1].cost;
    if (xnetN[1].cost < least)
        least = xnetN[1].cost;
    if (xnetW[1].cost < least)
        least = xnetW[1].cost;
    cost = least + gap;
}

int main(int argc, char **argv)
{
    plural unsigned sum = 0;
    for (int run = atoi(argv[1]); run > 0; run--) {
        gap = p_abs((plural int)(HASH(ixproc + run) & 255) - (plural int)(HASH(iyproc) & 255));
        cost = iproc ? 1000000 : 0;
        if (ixproc && iyproc)
            for (int diagonal = 2; diagonal < nxproc + nyproc - 1; diagonal++)
                if (ixproc == diagonal - iyproc)
                    extend();
        sum += cost;
    }
    REPORT(sum);
}
