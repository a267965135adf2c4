/* A product of matrices of doubles as a sum of outer products. Small functions broadcast. */
#include "job.h"

static plural double spread_column(plural double matrix, int column)
{
    plural double copy;
    if (ixproc == column) {
        copy = matrix;
        xnetcE[nxproc - 1].copy = matrix;
    }
    return copy;
}

static plural double spread_row(plural double matrix, int row)
{
    if (iyproc == row)
        xnetcS[nyproc - 1].matrix = matrix;
    return matrix;
}

int main(int argc, char **argv)
{
    plural unsigned sum = 0;
    for (int run = atoi(argv[1]); run > 0; run--) {
        plural double a = (plural int)(HASH(iproc + run) & 63), b = (plural int)(HASH(iproc - run) & 63);
        plural double c = 0;
        for (int k = 0; k < nxproc; k++)
            c += spread_column(a, k) * spread_row(b, k);
        sum += (plural int)c;
    }
    REPORT(sum);
}
