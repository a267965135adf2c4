/* Gauss-Jordan elimination. The broadcasts are in functions that are not inlined, as they would not
   be if a library held them. */
#include "job.h"

__attribute__((noinline)) void copy_along_rows(plural float *to, plural float *from, int column)
{
    if (ixproc == column)
        xnetcE[nxproc].to[0] = *from;
}

__attribute__((noinline)) plural float copied_down_columns(plural float value, int row)
{
    if (iyproc == row)
        xnetcS[nyproc].value = value;
    return value;
}

int main(int argc, char **argv)
{
    plural unsigned sum = 0;
    for (int run = atoi(argv[1]); run > 0; run--) {
        plural float a = HASH(iproc + run) % 100 + (ixproc == iyproc ? 100 * nxproc : 0), factor;
        for (int k = 0; k < nxproc; k++) {
            float inverse = 1 / proc[k][k].a;
            copy_along_rows(&factor, &a, k);
            plural float pivot_row = copied_down_columns(a, k);
            if (iyproc != k && ixproc > k)
                a -= factor * inverse * pivot_row;
        }
        sum += (plural int)(a * 16);
    }
    REPORT(sum);
}
