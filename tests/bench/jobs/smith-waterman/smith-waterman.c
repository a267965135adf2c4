/* One sequence to a lane, and a block of lanes at a time, as the fast aligners do it. */
#include "smith-waterman.h"
#include "peer.h"

enum { BLOCK = 64 };

static uint8_t query_letters[QUERY_LENGTH];
static int substitutions[LETTERS * LETTERS + 2 * BLOCK]; /* a row may be loaded as whole vectors */
static uint8_t *blocks;                                  /* [block][position][lane] */
static int16_t *scores;

void align_block(const uint8_t *query, const int *substitution, const uint8_t *sequences,
                 int16_t *restrict score);

#ifndef WITH_ISPC
static inline int16_t max(int16_t a, int16_t b)
{
    return MAX(a, b);
}

void align_block(const uint8_t *query, const int *substitution, const uint8_t *sequences,
                 int16_t *restrict score)
{
    _Alignas(64) int16_t column[QUERY_LENGTH][BLOCK] = {0}, gap_across[QUERY_LENGTH][BLOCK] = {0};
    _Alignas(64) int16_t best[BLOCK] = {0};
    for (int j = 0; j < LENGTH; j++) {
        _Alignas(64) int16_t match[LETTERS][BLOCK], diagonal[BLOCK] = {0}, gap_down[BLOCK] = {0};
        for (int a = 0; a < LETTERS; a++)
#pragma omp simd
            for (int k = 0; k < BLOCK; k++)
                match[a][k] = substitution[a * LETTERS + sequences[j * BLOCK + k]];

        for (int i = 0; i < QUERY_LENGTH; i++) {
            const int16_t *gain = match[query[i]];
#pragma omp simd
            for (int k = 0; k < BLOCK; k++) {
                int16_t here =
                    max(max(diagonal[k] + gain[k], 0), max(gap_across[i][k], gap_down[k]));
                best[k] = max(best[k], here);
                diagonal[k] = column[i][k];
                column[i][k] = here;
                gap_across[i][k] = max(gap_across[i][k] - GAP_EXTEND, here - GAP_OPEN);
                gap_down[k] = max(gap_down[k] - GAP_EXTEND, here - GAP_OPEN);
            }
        }
    }
    for (int k = 0; k < BLOCK; k++)
        score[k] = best[k];
}
#endif

void job_setup(void)
{
    for (int i = 0; i < QUERY_LENGTH; i++)
        query_letters[i] = QUERY(i);
    for (int a = 0; a < LETTERS; a++)
        for (int b = 0; b < LETTERS; b++)
            substitutions[a * LETTERS + b] = SUBSTITUTION(a, b);
    blocks = peer_alloc((size_t)ARRAY_SIZE * LENGTH);
    scores = peer_alloc(ARRAY_SIZE * sizeof *scores);
    for (int pe = 0; pe < ARRAY_SIZE; pe++)
        for (int j = 0; j < LENGTH; j++)
            blocks[(pe / BLOCK * LENGTH + j) * BLOCK + pe % BLOCK] = RESIDUE(pe, j);
}

void peer_work(void)
{
    Range share = team_share(ARRAY_SIZE / BLOCK);
    for (int b = share.begin; b < share.end; b++)
        align_block(query_letters, substitutions, blocks + b * LENGTH * BLOCK, scores + b * BLOCK);
}

double job_value(int pe)
{
    return scores[pe];
}
