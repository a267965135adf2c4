/* Constant folding and algebraic identities on integers. LLVM does the rest; these are the ones
   that the passes need in order to see addresses, distances and trip counts. */
#ifndef MPLC_IR_FOLD_H
#define MPLC_IR_FOLD_H

#include "ir/build.h"

/* The value of a pure operation giving `type`, if it has one without running, or NULL. It is never
   a variable, and it is plural if an operand is. */
IrValue *ir_fold(IrBuilder *builder, const IrInst *inst, IrType type);

#endif
