/* The widest path between each pair of nodes. Row k and column k come by the router. */
#include "job.h"

int main(int argc, char **argv)
{
    plural unsigned sum = 0;
    for (int run = atoi(argv[1]); run > 0; run--) {
        plural int width = HASH(iproc + run) % 10000;
        for (int k = 0; k < nxproc; k++) {
            plural int first = router[iproc - ixproc + k].width;
            plural int second = router[ixproc + nxproc * k].width;
            plural int narrowest = first < second ? first : second;
            width = narrowest > width ? narrowest : width;
        }
        sum += width;
    }
    REPORT(sum);
}
