/* The main program of a twin whose MPL runs on a square array, and ends with REPORT. */
#ifndef BENCH_SQUARE_H
#define BENCH_SQUARE_H

#include "twin.h"

/* A value for each PE, which the team shares. */
#define NEW(T) ((T *)team_zeroed((size_t)n * n + 1, sizeof(T)))

/* Every member of the team calls this, with its share of the n rows. It leaves in `sum` what the
   MPL gives to REPORT. */
static void job(int n, Range rows, int runs, unsigned *sum);

static int square_side, square_runs;
static unsigned *square_sum;

static void square_work(void)
{
    job(square_side, team_share(square_side), square_runs, square_sum);
}

int main(int argc, char **argv)
{
    int n = number(getenv("MPL_SHAPE"));
    square_side = n;
    square_runs = number(argc > 1 ? argv[1] : NULL);
    square_sum = zeroed((size_t)n * n, sizeof *square_sum);
    team_run(square_work);

    unsigned total = 0;
    for (int i = 0; i < n * n; i++)
        total += square_sum[i] * (i % 251U + 1);
    printf("%u\n", total);
    return 0;
}

#endif
