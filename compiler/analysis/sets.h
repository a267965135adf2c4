/* Which of a masked function's sets lie within which. */
#ifndef MPLC_ANALYSIS_SETS_H
#define MPLC_ANALYSIS_SETS_H

#include "analysis/liveness.h"

/* A temp, the callers' set, or a variable that gets one value and then only loses members. Where a
   pointer to one is NULL, it stands for all PEs. */
typedef struct Set {
    IrValue *value;
    const IrInst *def; /* NULL for the callers' set */
    struct Set *outer; /* holds it at the start of any kernel that uses it or a set within it */
    int depth;
    int last_use; /* the instruction's id, or that of the end of a loop that repeats it */

    /* sets.c's own. */
    int last_inner_use;
    const IrInst *last_write;
    VEC(int) losses; /* the ids of the writes that take members out */
    bool is_irregular;
} Set;

typedef struct Sets {
    Set **temps, **variables;
    Set *callers;
    bool has_wild_jumps; /* goto or longjmp; no variable is then a Set */
} Sets;

Sets sets_find(Arena *arena, IrFunction *function, const Liveness *liveness);

Set *sets_lookup(const Sets *sets, const IrValue *value);

/* The innermost one that holds both. */
Set *set_around(Set *a, Set *b);

/* Whether the variable loses members between the instructions with these ids. */
bool set_shrinks_between(const Set *set, int after, int before);

#endif
