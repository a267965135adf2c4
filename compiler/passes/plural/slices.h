/* A plural expression, computed afresh for one PE on the ACU, or as if for another place. */
#ifndef MPLC_PASSES_PLURAL_SLICES_H
#define MPLC_PASSES_PLURAL_SLICES_H

#include "analysis/reaching.h"
#include "ir/build.h"

enum { SLICE_X = 1, SLICE_Y = 2, SLICE_DATA = 4 };

typedef struct Slice {
    IrValue *leaf; /* or NULL for the operation `def` */
    const IrInst *def;
    struct Slice *operands[3];
    unsigned needs;
} Slice;

/* What is known of a numbered function. */
typedef struct Slicer {
    Arena *arena;
    Reaching reaching;
    int *effects_before; /* by instruction: how many may change memory */
} Slicer;

/* Numbers the function, too. */
Slicer slicer_new(Arena *arena, IrFunction *function);

/* How to compute an operand of `user`, for the PEs that are active there, from memory and variables
   as they are before `place`, and the singular temps that come before `scope`. May be NULL. */
Slice *slice_of(const Slicer *slicer, const IrInst *scope, const IrInst *place, const IrInst *user,
                IrValue *value);

/* A variable's value, whatever it is by then. */
Slice *slice_of_variable(const Slicer *slicer, IrValue *variable);

/* The coordinates may be plural if the slice needs no data. */
IrValue *slice_emit(IrBuilder *builder, const Slice *slice, IrValue *x, IrValue *y);

#endif
