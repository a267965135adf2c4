/* Checks the rules that every pass may rely on and must keep. */
#ifndef MPLC_IR_VERIFY_H
#define MPLC_IR_VERIFY_H

#include "ir/ir.h"

typedef enum IrStage {
    IR_STAGE_PLURAL,    /* control may be plural */
    IR_STAGE_MASKED,    /* control is singular, and effects name their sets */
    IR_STAGE_FUSED,     /* and all plural work is inside kernels */
    IR_STAGE_DESCRIBED, /* and each kernel has a true record */
} IrStage;

/* Returns NULL, or the rule that is broken and where. */
const char *ir_verify(Arena *arena, IrFunction *function, IrStage stage);

#endif
