#include "support/speller.h"

#include <ctype.h>
#include <string.h>

/* A letter in the wrong case is a smaller slip than any other. */
enum { CASE_COST = 1, EDIT_COST = 4, MAX_LENGTH = 48 };

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

static int replacement_cost(char a, char b)
{
    if (a == b)
        return 0;
    return tolower((unsigned char)a) == tolower((unsigned char)b) ? CASE_COST : EDIT_COST;
}

/* Damerau-Levenshtein: exchanging two neighbours is one edit. */
static int edit_cost(const char *a, int a_length, const char *b, int b_length)
{
    int cost[MAX_LENGTH + 1][MAX_LENGTH + 1];
    int last = 0;
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = last = (i + j) * EDIT_COST;
                continue;
            }
            last = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + EDIT_COST,
                           cost[i - 1][j - 1] + replacement_cost(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                last = smaller(last, cost[i - 2][j - 2] + EDIT_COST);
            cost[i][j] = last;
        }
    }
    return last;
}

void speller_offer(Speller *speller, const char *word)
{
    int typo_length = (int)strnlen(speller->typo, MAX_LENGTH + 1);
    int length = (int)strnlen(word, MAX_LENGTH + 1);
    /* One edit for every three letters, up to three, and a few letters' case besides. */
    int edits = smaller(typo_length / 3, 3);
    if (typo_length > MAX_LENGTH || length > MAX_LENGTH || length > typo_length + edits ||
        length < typo_length - edits)
        return;

    int cost = edit_cost(speller->typo, typo_length, word, length);
    if (cost > 0 && cost < (edits + 1) * EDIT_COST &&
        (!speller->best || cost < speller->best_cost)) {
        speller->best = word;
        speller->best_cost = cost;
    }
}

const char *speller_hint(Arena *arena, const Speller *speller)
{
    return speller->best ? arena_printf(arena, "; did you mean '%s'?", speller->best) : "";
}
