// A store at an address that came with the value is seen by the fetches that follow it.
// RUN: %mplc --gpu %s -o %t && %t
#include "check.h"

int main(void)
{
    plural char room[4] = {0};
    plural int slot = iproc & 3;

    xnetN[3].room[slot] = 1 + iyproc;
    plural char got = xnetS[20].room[slot];
    EACH(got, 1 + (y + 23) % nyproc);
    return 0;
}
