/* Finds which of many words a misspelled one was meant to be. */
#ifndef MPLC_SUPPORT_SPELLER_H
#define MPLC_SUPPORT_SPELLER_H

#include "support/arena.h"

#include <stdbool.h>

/* Set `typo` and leave the rest zero. */
typedef struct Speller {
    const char *typo;
    const char *best; /* NULL while nothing is close enough */
    int best_cost;
} Speller;

/* Of equally close words, the first offered stays. */
void speller_offer(Speller *speller, const char *word);

/* The end of a message: "; did you mean 'best'?", or nothing. */
const char *speller_hint(Arena *arena, const Speller *speller);

#endif
