/* Smith and Waterman's best local alignment: singular loops around 16-bit work on plural arrays. */
#include "job.h"
#include "smith-waterman.h"

static unsigned char query[QUERY_LENGTH];
static short substitution[LETTERS][LETTERS];
static plural unsigned char sequence[LENGTH];
static plural short score;

visible void job_setup(void)
{
    for (int i = 0; i < QUERY_LENGTH; i++)
        query[i] = QUERY(i);
    for (int a = 0; a < LETTERS; a++)
        for (int b = 0; b < LETTERS; b++)
            substitution[a][b] = SUBSTITUTION(a, b);
    for (int j = 0; j < LENGTH; j++)
        sequence[j] = RESIDUE(iproc, j);
}

static plural short max(plural short a, plural short b)
{
    return a > b ? a : b;
}

visible void job_run(void)
{
    plural short column[QUERY_LENGTH] = {0}, gap_across[QUERY_LENGTH] = {0}, best = 0;

    for (int j = 0; j < LENGTH; j++) {
        plural short match[LETTERS], diagonal = 0, gap_down = 0;
        for (int a = 0; a < LETTERS; a++)
            match[a] = substitution[a][sequence[j]];

        for (int i = 0; i < QUERY_LENGTH; i++) {
            plural short here = max(max(diagonal + match[query[i]], 0), max(gap_across[i], gap_down));
            best = max(best, here);
            diagonal = column[i];
            column[i] = here;
            gap_across[i] = max(gap_across[i] - GAP_EXTEND, here - GAP_OPEN);
            gap_down = max(gap_down - GAP_EXTEND, here - GAP_OPEN);
        }
    }
    score = best;
}

visible double job_value(int pe)
{
    return proc[pe].score;
}
