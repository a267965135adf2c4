/* Which variables may still be read, before and after each instruction that has a body. */
#ifndef MPLC_ANALYSIS_LIVENESS_H
#define MPLC_ANALYSIS_LIVENESS_H

#include "ir/ir.h"

typedef enum LivenessView {
    /* Plural control, as one PE goes through it. Says nothing true of singular variables, nor of
       those that other PEs read. */
    LIVENESS_OF_ONE_PE,
    /* Singular control: a masked write keeps the old value alive, and dead code reads nothing. */
    LIVENESS_OF_ARRAY,
} LivenessView;

/* Sets of variables, a bit each, in arrays that go by instruction id. */
typedef struct Liveness {
    size_t words;
    uint64_t **before, **after;
    uint64_t **before_otherwise;
    bool *is_dead; /* in the array's view: nothing reads the instruction's result */
} Liveness;

/* Numbers the function, too. */
Liveness liveness_compute(Arena *arena, IrFunction *function, LivenessView view);

/* Calls `visit` for each instruction that is not dead, with the variables that are live after it,
   in the array's view. */
typedef void LivenessVisitor(void *context, IrInst *inst, const uint64_t *live);
void liveness_walk(Arena *arena, IrFunction *function, LivenessVisitor *visit, void *context);

static inline bool liveness_has(const uint64_t *set, const IrValue *variable)
{
    return set[variable->id / 64] >> variable->id % 64 & 1;
}

#endif
