/* Solves A x = b by Gaussian elimination. The PE in row i and column j holds element (i, j) of A,
   and one more column holds b. */
#include "sample.h"

void mpl_choose_shape(int argc, char **argv, int *width, int *height)
{
    expect_arguments(argc, argv, 0, 1, "gauss [EQUATIONS]");
    *height = argc > 1 ? int_argument(argv[1], "EQUATIONS", 1, 16383) : 255;
    *width = *height + 1;
}

/* Exchanges row k with the row, from k down, that is greatest in column k. Dividing by a large
   element keeps the rounding errors small. */
static plural double choose_pivot(plural double a, int k)
{
    int best = k;

    /* A reduction takes only the active PEs, and selectFirst gives the lowest iproc among them. */
    if (ixproc == k && iyproc >= k)
        if (p_fabs(a) == reduceMaxd(p_fabs(a)))
            best = selectFirst() / nxproc;

    /* Both rows read before either writes. */
    if (iyproc == k || iyproc == best)
        a = router[(k + best - iyproc) * nxproc + ixproc].a;
    return a;
}

/* Leaves x in the last column. */
static plural double solve(plural double a)
{
    plural double above, factor;

    for (int k = 0; k < nyproc; k++) {
        a = choose_pivot(a, k);
        double pivot = proc[k][k].a;
        if (pivot == 0)
            errx(1, "the matrix is singular");

        /* xnetc is a broadcast: it leaves a copy on every PE that it passes, active or not. These
           go right round, so row k reaches all rows, and column k all columns. */
        if (iyproc == k) {
            a /= pivot;
            xnetcS[nyproc].above = a;
        }
        if (ixproc == k)
            xnetcE[nxproc].factor = a;

        /* Every other equation loses its unknown k at once. With those above the pivot taking
           part, as Jordan had it, no back substitution is left to do. */
        if (iyproc != k && ixproc > k)
            a -= factor * above;
        progress("column %d of %d", k + 1, nyproc);
    }
    progress_clear();
    return a;
}

int main(void)
{
    int last = nxproc - 1;
    plural double a = p_random() / 1073741824.0 - 1; /* from -1 to 1 */
    plural double x = solve(a);

    if (ixproc == last && iyproc < 6)
        p_printf("x[%d] = %9.6f\n", iyproc, x);

    /* Put x back into the equations: column j needs x[j], and b goes to the other side. Then each
       row adds up its terms, in a running sum that starts afresh after every last column. */
    plural double term = ixproc == last ? -a : a * router[ixproc * nxproc + last].x;
    plural double sum = scanAddd(term, ixproc == last);
    if (ixproc == last)
        printf("no equation of %d is out by more than %.1e\n", nyproc, reduceMaxd(p_fabs(sum)));
    return 0;
}
