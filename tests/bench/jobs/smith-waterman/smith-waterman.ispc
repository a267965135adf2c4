#include "smith-waterman.h"

#define BLOCK 64

export void align_block(const uniform unsigned int8 query[], const uniform int substitution[],
                        const uniform unsigned int8 sequences[], uniform int16 score[])
{
    const int16 zero = 0, open = GAP_OPEN, extend = GAP_EXTEND;
    for (uniform int first = 0; first < BLOCK; first += programCount) {
        int16 column[QUERY_LENGTH], gap_across[QUERY_LENGTH], best = 0;
        for (uniform int i = 0; i < QUERY_LENGTH; i++)
            column[i] = gap_across[i] = 0;

        for (uniform int j = 0; j < LENGTH; j++) {
            int16 match[LETTERS], diagonal = 0, gap_down = 0;
            int residue = sequences[j * BLOCK + first + programIndex];
            for (uniform int a = 0; a < LETTERS; a++) {
                // A row of the table fits in two registers on all but the narrowest targets.
                const uniform int *uniform row = substitution + a * LETTERS;
                if (2 * programCount >= LETTERS)
                    match[a] = shuffle(row[programIndex], row[programCount + programIndex], residue);
                else
                    match[a] = row[residue];
            }

            for (uniform int i = 0; i < QUERY_LENGTH; i++) {
                int16 here = max(max(diagonal + match[query[i]], zero), max(gap_across[i], gap_down));
                best = max(best, here);
                diagonal = column[i];
                column[i] = here;
                gap_across[i] = max(gap_across[i] - extend, here - open);
                gap_down = max(gap_down - extend, here - open);
            }
        }
        score[first + programIndex] = best;
    }
}
