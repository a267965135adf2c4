/* The cheapest way down from the top row, as seam carving finds it. The sets are held in variables. */
#include "job.h"

int main(int argc, char **argv)
{
    plural unsigned sum = 0;
    plural char is_west = ixproc == 0, is_east = ixproc == nxproc - 1;
    plural int row = iyproc;
    for (int run = atoi(argv[1]); run > 0; run--) {
        plural int cost = HASH(iproc + run) & 255;
        for (int y = 1; y < nyproc; y++) {
            plural int is_current = row == y;
            if (is_current) {
                plural int least = xnetN[1].cost;
                if (!is_west && xnetNW[1].cost < least)
                    least = xnetNW[1].cost;
                if (!is_east && xnetNE[1].cost < least)
                    least = xnetNE[1].cost;
                cost += least;
            }
        }
        sum += cost;
    }
    REPORT(sum);
}
