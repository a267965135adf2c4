// Kernels that run as a batch take whole rows, also when the width is not a power of two.
// RUN: %mplc %s -o %t
// RUN: for shape in 192x700 640x200 1920x60; do env MPL_SHAPE=$shape MPL_THREADS=1 %t || exit 1; done
#include <check.h>

int main(void)
{
    plural int v = iproc;

    for (int step = 0; step < 3; step++)
        v = xnetE[1].v + 1;
    EACH(v, at(x + 3, y) + 3);
}
