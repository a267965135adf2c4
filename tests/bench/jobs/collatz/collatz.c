/* A group of sequences steps together, without branches, until the last has ended. */
#include "square.h"

enum { LANES = 32 };

static void follow(int first, unsigned *restrict sum)
{
    unsigned value[LANES], peak[LANES], steps[LANES] = {0};
    for (int i = 0; i < LANES; i++)
        peak[i] = value[i] = HASH(first + i) % 65536 + 1;
    for (unsigned any = 1; any;) {
        any = 0;
#pragma omp simd reduction(| : any)
        for (int i = 0; i < LANES; i++) {
            unsigned own = value[i], goes_on = own != 1;
            unsigned next = own & 1 ? 3 * own + 1 : own / 2;
            value[i] = own = goes_on ? next : own;
            peak[i] = MAX(own, peak[i]);
            steps[i] += goes_on;
            any |= goes_on;
        }
    }
    for (int i = 0; i < LANES; i++)
        sum[i] += steps[i] + peak[i];
}

static void job(int n, Range rows, int runs, unsigned *sum)
{
    for (int run = runs; run > 0; run--)
        for (int i = rows.begin * n; i < rows.end * n; i += LANES)
            follow(i + run, sum + i);
}
