/* Which operations may run where the source would not run them, and which may stop the program. */
#ifndef MPLC_ANALYSIS_SAFETY_H
#define MPLC_ANALYSIS_SAFETY_H

#include "ir/ir.h"

/* Whether it is a singular operation that may end the program. */
bool safety_may_trap(const IrInst *inst);

/* Whether a pure singular operation has a result, whatever its operands. */
bool safety_is_total(const IrInst *inst);

/* Whether a masked operation is quick, and harmless if its set is empty. */
bool safety_needs_no_guard(const IrInst *inst);

#endif
