// Xnet fetches of each width, on rows that are shorter than, equal to and unlike a vector.
// RUN: %mplc %s -o %t
// RUN: for w in 1 2 7 15 16 17 63 64 65 100 127 129 192 200 300; do for h in 1 12 23; do \
// RUN:     MPL_SHAPE=${w}x$h MPL_THREADS=3 MPL_SPLIT=always %t || exit 1; done; done
// RUN: %mplc --shape=203x9 %s -o %t && %t
#include "check.h"

#define FETCHES(T) \
    do { \
        static plural T own, near, far; \
        own = iproc % 109; \
        near = xnetE[1].own + xnetNW[1].own + xnetS[1].own + xnetW[7].own + xnetSE[8].own; \
        EACH(near, (T)(VALUE(1, 0) + VALUE(-1, -1) + VALUE(0, 1) + VALUE(-7, 0) + VALUE(8, 8))); \
        far = xnetNE[64].own + xnetW[65].own + xnetSW[distance].own; \
        EACH(far, (T)(VALUE(64, -64) + VALUE(-65, 0) + VALUE(-distance, distance))); \
    } while (0)
#define VALUE(east, south) (at(x + (east), y + (south)) % 109)

int main(void)
{
    int distance = nyproc * 5 - 20;
    FETCHES(unsigned char);
    FETCHES(float);
    FETCHES(long);
}
