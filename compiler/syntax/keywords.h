/* The reserved words of C and MPL. */
#ifndef MPLC_SYNTAX_KEYWORDS_H
#define MPLC_SYNTAX_KEYWORDS_H

#include "support/map.h"
#include "support/speller.h"

/* A spelling. Equal spellings share one Word, so they compare as pointers. */
typedef struct Word {
    const char *text;
    int keyword;     /* its token kind if it is one, or 0 */
    int value;       /* a keyword's AstWord */
    bool is_mpl;     /* a keyword only outside system headers */
    bool is_typedef; /* in the scope that the parser has reached */
} Word;

Word *word_intern(Arena *arena, Map *words, const char *text);
void words_add_keywords(Arena *arena, Map *words, bool is_c89);

/* Each offers the speller the keywords that could have been meant in one kind of place. */
void keywords_offer_specifiers(Speller *speller);
void keywords_offer_statements(Speller *speller);
void keywords_offer_networks(Speller *speller);

#endif
