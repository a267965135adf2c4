/* The interior of a row: the stretches in which all a kernel's edges have their usual values, and
   no fetch wraps round within a tile. */
#ifndef MPLC_LLVM_KERNEL_INTERIOR_H
#define MPLC_LLVM_KERNEL_INTERIOR_H

#include "analysis/edges.h"
#include "llvm/kernel/kernel.h"

enum { MOST_FAR_STEPS = 16 };

struct Interior {
    Edges edges;
    const IrValue *far_steps[MOST_FAR_STEPS]; /* east, of fetches, known before the kernel */
    int far_step_count;
};

/* NULL if the kernel is not worth a body for it. */
Interior *emit_find_interior(const Emitter *emitter, const Kernel *kernel);

typedef struct Columns {
    LLVMValueRef first, end;
} Columns;

typedef struct RowPlan {
    LLVMValueRef y, row;
    bool avoids_ends;
    Columns clear; /* the interior lies within these */
    Columns busy;  /* the kernel does nothing beyond these */
    /* No interior tile has both a column before a break's `end` and one from its `first` on. */
    Columns breaks[MOST_EDGES + MOST_FAR_STEPS];
    int break_count;
} RowPlan;

/* `row` is the row's first PE. With `avoids_ends`, no short step leads from the interior out of
   the row. */
RowPlan emit_plan_row(Code *code, LLVMValueRef y, LLVMValueRef row, bool avoids_ends);

/* The tiles from column `x` on are in the interior, as long as they start before the result. */
LLVMValueRef emit_interior_end(const Code *code, const RowPlan *plan, LLVMValueRef x);

/* In a tile of the interior, the value of one of the edges; else NULL. */
LLVMValueRef emit_decided_edge(const Code *code, const IrInst *test);

/* Whether a step east wraps for all the tiles of this stretch of the interior, or for none. */
bool emit_is_steady_step(const Kernel *kernel, const IrValue *east);

#endif
