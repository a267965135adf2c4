/* A work-item takes a sequence, and keeps a row of its scores in registers. */
#include "job.h"
#include "jobs/smith-waterman/smith-waterman.h"

#define COUNT (SIDE * SIDE)
#define UNROLLED _Pragma("unroll")

/* The profile has the score of each place in the query against each letter. */
kernel void setup(global uchar *sequences, global char *profile, global uchar *query,
                  global char *substitution)
{
    uint pe = get_global_id(0);
    for (int j = 0; j < LENGTH; j++)
        sequences[j * COUNT + pe] = RESIDUE(pe, j);
    for (int i = pe; i < QUERY_LENGTH * LETTERS; i += COUNT)
        profile[i] = SUBSTITUTION(QUERY(i / LETTERS), i % LETTERS);
    if (pe < QUERY_LENGTH)
        query[pe] = QUERY(pe);
    if (pe < LETTERS * LETTERS)
        substitution[pe] = SUBSTITUTION((int)pe / LETTERS, (int)pe % LETTERS);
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

/* Sixteen sequences, each of whose letters is scored against the whole alphabet first. */
kernel void align_wide(global short16 *restrict scores, global const uchar *restrict sequences,
                       constant uchar *query, constant char *substitution)
{
    uint first = 16 * get_global_id(0);
    short16 match[LETTERS], column[QUERY_LENGTH], gap_across[QUERY_LENGTH], best = 0;
    for (int i = 0; i < QUERY_LENGTH; i++)
        column[i] = gap_across[i] = 0;
    for (int j = 0; j < LENGTH; j++) {
        for (int a = 0; a < LETTERS; a++) {
            short row[16];
            UNROLLED for (int k = 0; k < 16; k++)
                row[k] = substitution[a * LETTERS + sequences[j * COUNT + first + k]];
            match[a] = vload16(0, row);
        }
        short16 diagonal = 0, gap_down = 0;
        for (int i = 0; i < QUERY_LENGTH; i++) {
            short16 here =
                max(max(diagonal + match[query[i]], (short)0), max(gap_across[i], gap_down));
            best = max(best, here);
            diagonal = column[i];
            column[i] = here;
            gap_across[i] = max(gap_across[i] - (short)GAP_EXTEND, here - (short)GAP_OPEN);
            gap_down = max(gap_down - (short)GAP_EXTEND, here - (short)GAP_OPEN);
        }
    }
    scores[get_global_id(0)] = best;
}
