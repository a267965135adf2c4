/* A work-item takes a sequence, and keeps a row of its scores in registers. */
#include "job.h"
#include "jobs/smith-waterman/smith-waterman.h"

#define COUNT (SIDE * SIDE)
#define UNROLLED _Pragma("unroll")

/* The profile has the score of each place in the query against each letter. */
kernel void setup(global uchar *sequences, global char *profile)
{
    uint pe = get_global_id(0);
    for (int j = 0; j < LENGTH; j++)
        sequences[j * COUNT + pe] = RESIDUE(pe, j);
    for (int i = pe; i < QUERY_LENGTH * LETTERS; i += COUNT)
        profile[i] = SUBSTITUTION(QUERY(i / LETTERS), i % LETTERS);
}

kernel void align(global short *restrict scores, global const uchar *restrict sequences,
                  global const char *restrict profile)
{
    uint pe = get_global_id(0);
    int letter[LENGTH], above[LENGTH], gap_down[LENGTH], best = 0;
    UNROLLED for (int j = 0; j < LENGTH; j++) {
        letter[j] = sequences[j * COUNT + pe];
        above[j] = gap_down[j] = 0;
    }
    for (int i = 0; i < QUERY_LENGTH; i++, profile += LETTERS) {
        int diagonal = 0, gap_across = 0;
        UNROLLED for (int j = 0; j < LENGTH; j++) {
            int here = max(max(diagonal + profile[letter[j]], 0), max(gap_across, gap_down[j]));
            best = max(best, here);
            diagonal = above[j];
            above[j] = here;
            gap_across = max(gap_across - GAP_EXTEND, here - GAP_OPEN);
            gap_down[j] = max(gap_down[j] - GAP_EXTEND, here - GAP_OPEN);
        }
    }
    scores[pe] = best;
}
