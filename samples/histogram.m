/* Every PE throws a handful of dice, again and again, and the totals pile up into a bell curve.

   When several PEs store to one place through the router, one of them wins. sendwithAdd32 adds
   their messages up instead, and that makes a histogram in a single step. */
#include "sample.h"

enum { THROWS = 100, MOST_DICE = 50, BAR = 60 };

/* Adds to counts[b] the number of PEs whose `bin` is b. PE n collects bin n; an array with fewer
   PEs than bins takes several passes. */
static void tally(plural int bin, long *counts, int bins)
{
    for (int first = 0; first < bins; first += nproc) {
        /* Only active PEs get the result, so those with nothing to say stay in and send zero. */
        plural int is_due = bin >= first && bin - first < nproc;
        plural int received = sendwithAdd32(is_due, is_due ? bin - first : iproc);

        /* With a plural subscript, each PE reaches its own element of an ordinary array. */
        if (first + iproc < bins)
            counts[first + iproc] += received;
    }
}

int main(int argc, char **argv)
{
    expect_arguments(argc, argv, 0, 1, "histogram [DICE]");
    int dice = argc > 1 ? int_argument(argv[1], "DICE", 1, MOST_DICE) : 4;
    int bins = 5 * dice + 1;
    long counts[5 * MOST_DICE + 1] = {0};

    p_srandom(1);
    for (int i = 0; i < THROWS; i++) {
        plural int bin = 0;
        for (int die = 0; die < dice; die++)
            bin += p_random() % 6;
        tally(bin, counts, bins);
        progress("throw %d of %d", i + 1, THROWS);
    }
    progress_clear();

    long most = 0;
    for (int b = 0; b < bins; b++)
        most = counts[b] > most ? counts[b] : most;
    printf("total    throws\n");
    for (int b = 0; b < bins; b++) {
        printf("%5d %9ld ", dice + b, counts[b]);
        for (int i = 0; i < BAR * counts[b] / most; i++)
            putchar('#');
        putchar('\n');
    }
    return 0;
}
