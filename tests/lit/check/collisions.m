// PEs whose stores to one singular element undo each other. The array is 8x4.
// RUN: %python %S/Inputs/cases.py %mplc %s
#include <stdio.h>
#include <stdlib.h>

struct Bin {
    double sum;
    unsigned count : 9;
} bins[4];
int counts[32];
char bytes[4], *cursors[4] = {bytes};

int main(int argc, char **argv)
{
    plural int v = iproc % 4;
    plural struct Bin bin = {iproc};

    puts("started");
    for (int round = 0; round < 2; round++) {
        counts[iproc]++;
        counts[v] = 1;
        counts[v] = v;
        counts[v] |= 8;
        counts[v] = counts[v] | 16;
        counts[v] = counts[v + 4] + 1;
        counts[v] += iyproc == 3 && ixproc >= 4;
        if (iproc < 4)
            bins[v].sum += 1;

        switch (atoi(argv[argc - 1])) {
        case 1:
            counts[v]++; // 1: warning: singular stores collide: PE 0 (ixproc 0, iyproc 0) and PE 4 (ixproc 4, iyproc 0) update one element, and only the highest PE's update counts; combine them with a reduction, or with sendwithAdd32 and its kin
            bytes[v] = bytes[v] + 1; // 1: warning: singular stores collide: PE 0 (ixproc 0, iyproc 0) and PE 4 (ixproc 4, iyproc 0) update one element, and only the highest PE's update counts; combine them with a reduction, or with sendwithAdd32 and its kin
            if (iproc > 26)
                bins[v].count++; // 1: warning: singular stores collide: PE 27 (ixproc 3, iyproc 3) and PE 31 (ixproc 7, iyproc 3) update one element, and only the highest PE's update counts; combine them with a reduction, or with sendwithAdd32 and its kin
            cursors[v * 0]++; // 1: warning: singular stores collide: PE 0 (ixproc 0, iyproc 0) and PE 1 (ixproc 1, iyproc 0) update one element, and only the highest PE's update counts; combine them with a reduction, or with sendwithAdd32 and its kin
            xnetE[1].bins[v].sum -= 0.5; // 1: warning: singular stores collide: PE 0 (ixproc 0, iyproc 0) and PE 4 (ixproc 4, iyproc 0) update one element, and only the highest PE's update counts; combine them with a reduction, or with sendwithAdd32 and its kin
            break;
        case 2:
            counts[v] = iyproc; // 2: warning: singular stores collide: PE 4 (ixproc 4, iyproc 0) and PE 8 (ixproc 0, iyproc 1) store different values to one element, and only the highest PE's stays
            counts[v] |= 32 << iyproc; // 2: warning: singular stores collide: PE 4 (ixproc 4, iyproc 0) and PE 8 (ixproc 0, iyproc 1) store different values to one element, and only the highest PE's stays
            bins[v] = bin; // 2: warning: singular stores collide: PE 0 (ixproc 0, iyproc 0) and PE 4 (ixproc 4, iyproc 0) store different values to one element, and only the highest PE's stays
            if (counts[1] != (3 | 256) || bins[1].sum != 29)
                return 2;
            break;
        }
    }
}
