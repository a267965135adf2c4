/* Warshall's transitive closure, on bytes, with broadcasts to the west and the north. */
#include "job.h"

int main(int argc, char **argv)
{
    plural unsigned sum = 0;
    for (int run = atoi(argv[1]); run > 0; run--) {
        plural unsigned char path = (HASH(iproc + run) & 0xffff) * nxproc < 90000, to, from;
        for (int k = nxproc - 1; k >= 0; k--) {
            if (k == ixproc)
                xnetcW[nxproc].to = path;
            if (k == iyproc)
                xnetcN[nyproc].from = path;
            path |= to & from;
        }
        sum += path;
    }
    REPORT(sum);
}
