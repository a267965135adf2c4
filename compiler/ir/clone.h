/* Copies code, for inlining and unrolling. */
#ifndef MPLC_IR_CLONE_H
#define MPLC_IR_CLONE_H

#include "ir/build.h"

/* What the original's parts become. An entry that is NULL when it is needed stays as it is, apart
   from the temps and instructions that the copied code itself holds. */
typedef struct IrCloning {
    IrValue **temps;     /* by id */
    IrValue **variables; /* by id, or NULL */
    IrObject **objects;  /* by id, or NULL */
    IrInst **insts;      /* by id; the original must be numbered */
} IrCloning;

/* Copies the instructions from `first` to the end of its list, to the builder's place. */
void ir_clone(IrBuilder *builder, const IrCloning *cloning, IrInst *first);

#endif
