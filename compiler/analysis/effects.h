/* What operations touch and what they need, one at a time and gathered into kernels' records. */
#ifndef MPLC_ANALYSIS_EFFECTS_H
#define MPLC_ANALYSIS_EFFECTS_H

#include "ir/kernel.h"

/* Whether the instruction itself reads or writes memory or a plane; if so, how. `loop` is the
   outermost one around it in its kernel. */
bool effects_access(IrInst *inst, const IrInst *loop, IrAccess *access);

/* Whether a reduction's result depends on the order in which it takes the PEs. */
bool effects_is_ordered(const IrInst *reduction);

/* Of IrTrait. */
unsigned effects_traits(IrInst *inst, const IrInst *loop);

/* Whether two loads or stores may touch the same bytes of some PE, or of the ACU. */
bool effects_may_alias(const IrAccess *a, const IrAccess *b);

/* Every call's slots lie in the same memory, each in its own layout. */
bool effects_are_rival_slots(const IrAccess *a, const IrAccess *b);

/* Gives each of the function's kernels a fresh record, and numbers the function. */
void effects_describe(Arena *scratch, IrModule *module, IrFunction *function);

#endif
