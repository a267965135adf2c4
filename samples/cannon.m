/* Cannon's matrix product. The PE in row i and column j holds element (i, j) of each matrix, and
   only ever talks to PEs in its own row and column. */
#include "sample.h"

/* If a program defines this function, it runs before main and sets the shape of the array. */
void mpl_choose_shape(int argc, char **argv, int *width, int *height)
{
    expect_arguments(argc, argv, 0, 1, "cannon [ORDER]");
    *width = *height = argc > 1 ? int_argument(argv[1], "ORDER", 1, 16384) : 256;
}

static plural double multiply(plural double a, plural double b)
{
    /* Slide row i of a westward by i, and column j of b northward by j, one binary digit at a time.
       Then each PE holds a(i, k) and b(k, j) for the same k. */
    for (int distance = 1; distance < nxproc; distance *= 2) {
        if (iyproc & distance)
            a = xnetE[distance].a;
        if (ixproc & distance)
            b = xnetS[distance].b;
    }

    /* Every further step brings it the pair for the next k. */
    plural double c = 0;
    for (int k = 0; k < nxproc; k++) {
        c += a * b;
        a = xnetE[1].a;
        b = xnetS[1].b;
        progress("step %d of %d", k + 1, nxproc);
    }
    progress_clear();
    return c;
}

static void print_corner(const char *name, plural double matrix)
{
    int shown = nxproc < 6 ? nxproc : 6;

    printf("%s =\n", name);
    for (int i = 0; i < shown; i++) {
        for (int j = 0; j < shown; j++)
            printf(" %7.0f", proc[i][j].matrix);
        puts(shown < nxproc ? " ..." : "");
    }
}

int main(void)
{
    /* Small whole numbers, so that the product is exact. */
    plural double a = (iyproc * iyproc + 3 * ixproc) % 19 - 9;
    plural double b = (5 * iyproc + iyproc * ixproc + ixproc) % 23 - 11;

    dpuTimerStart();
    plural double c = multiply(a, b);
    double seconds = dpuTimerElapsed();

    print_corner("A", a);
    print_corner("B", b);
    print_corner("A B", c);
    printf("the squares of its %d elements add up to %.0f\n", nproc, reduceAddd(c * c));
    fflush(stdout);
    fprintf(stderr, "%.3f s, %.2f Gflop/s\n", seconds, 2e-9 * nproc * nxproc / seconds);
    return 0;
}
