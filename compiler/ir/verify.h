/* Checks the rules that every pass may rely on and must keep. */
#ifndef MPLC_IR_VERIFY_H
#define MPLC_IR_VERIFY_H

#include "ir/ir.h"

/* Returns NULL, or the rule that is broken and where. */
const char *ir_verify(Arena *arena, IrFunction *function, IrStage stage);

/* The same, in parts: returns the rule alone, and sets `*culprit` to what breaks it. */
const char *ir_broken_rule(IrFunction *function, IrStage stage, const IrInst **culprit);

#endif
