/* Seeded random inputs and active sets, for comparing the library with a scalar model. */
#include "check.h"

#include <string.h>

static inline unsigned long random_bits(void)
{
    static unsigned long state;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return state ^ state >> 29;
}

static inline int random_below(int limit)
{
    return (random_bits() >> 33) % limit;
}

#ifdef _MPL

/* The PEs to make active, as the array and the model see them. */
static plural int is_chosen;
static char *chosen;

enum { SET_KINDS = 4 };

/* All PEs, half of them, a few, or a range. Never none. */
static inline void choose_set(int kind)
{
    int first = random_below(nproc), last = first + random_below(nproc - first);

    chosen = realloc(chosen, nproc);
    for (int p = 0; p < nproc; p++) {
        int picks[] = {1, random_below(2), random_below(100) == 0, p >= first && p <= last};
        proc[p].is_chosen = chosen[p] = p == first || picks[kind % SET_KINDS];
    }
}

/* As EACH, for the chosen PEs only. */
#define EACH_CHOSEN(got, want) \
    for (int p = 0; p < nproc; p++) \
        if (chosen[p] && !(proc[p].(got) == (want))) \
    check_failed(__FILE__, __LINE__, p, #got " == " #want)

#endif
