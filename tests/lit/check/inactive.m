// Fetches of a parameter or local from PEs that were inactive at the call. The array is 8x4.
// RUN: %python %S/Inputs/cases.py %mplc %s
// RUN: %mplc --check -Wno-inactive-fetch %s -o %t
// RUN: MPL_SHAPE=8x4 %t 1 2>&1 | not grep warning
#include <stdio.h>
#include <stdlib.h>

struct Pair {
    int a, b[2];
};

static plural int fetch(int how, plural int u)
{
    plural struct Pair pair = {u, {u, u}};
    switch (how) {
    case 1: return xnetE[1].u; // 1: warning: 'u' is fetched from PE 4 (ixproc 4, iyproc 0), which was inactive when this function was called, so it is zero there
    case 2: return router[iproc ^ 4].pair.b[1]; // 2: warning: 'pair' is fetched from PE 4 (ixproc 4, iyproc 0), which was inactive when this function was called, so it is zero there
    case 3: return proc[1][7].(u + 1); // 3: warning: 'u' is fetched from PE 15 (ixproc 7, iyproc 1), which was inactive when this function was called, so it is zero there
    default: return xnetS[1].xnetW[1].u; // 4: warning: 'u' is fetched from PE 7 (ixproc 7, iyproc 0), which was inactive when this function was called, so it is zero there
    }
}

static plural int careful(plural int u, plural int *theirs)
{
    plural int is_here = 1, filled, sum = xnetN[1].u + xnetE[1].(*theirs) + proc[0].u;
    all filled = iproc;
    if (xnetE[1].is_here)
        sum += xnetE[1].u;
    return sum + xnetW[1].filled + (ixproc ? xnetW[1].u : 0);
}

int main(int argc, char **argv)
{
    plural int u = iproc;
    plural int (*hidden)(int, plural int) = fetch;
    int how = atoi(argv[argc - 1]);

    puts("started");
    for (int round = 0; round < 3; round++) {
        u += fetch(how, u) & 1;
        if (ixproc < 4)
            u += careful(u, &u) + hidden(how, u);
    }
}
