/* x = A x for a sparse matrix. Each PE has a row of 1 to 8 entries, or now and then of 24, and
   fetches the elements of x that they name. nproc must be a power of two. */
#include "job.h"

enum { LONGEST = 24 };

int main(int argc, char **argv)
{
    plural int length = HASH(iproc) % 64 ? HASH(iproc + 1) % 8 + 1 : LONGEST, column[LONGEST];
    plural unsigned entry[LONGEST], x = iproc;
    for (plural int j = 0; j < length; j++) {
        entry[j] = HASH(iproc * LONGEST + j);
        column[j] = (iproc + entry[j] % 2048 - 1024) & (nproc - 1);
    }
    for (int run = atoi(argv[1]); run > 0; run--) {
        plural unsigned y = 1;
        for (plural int j = 0; j < length; j++)
            y += entry[j] * router[column[j]].x;
        x = y;
    }
    REPORT(x);
}
