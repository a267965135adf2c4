/* Reaching definitions: which write gave a variable the value that an instruction sees. The answers
   hold on every path, and for a plural variable on every PE that is active at the instruction. They
   are about the instructions that were there when the function was numbered. */
#ifndef MPLC_ANALYSIS_REACHING_H
#define MPLC_ANALYSIS_REACHING_H

#include "ir/kernel.h"

/* Instructions, in text order. */
typedef struct Reaching {
    IrInstList *writes; /* by variable */
    size_t variable_count;
    IrInstList calls, labels;
} Reaching;

/* The function must be numbered. */
Reaching reaching_compute(Arena *arena, IrFunction *function);

/* Whether `from` always runs before `user`, and the variable is the same after one as before the
   other. */
bool reaching_is_unchanged(const Reaching *reaching, const IrInst *from, const IrInst *user,
                           const IrValue *variable);

/* The one move whose value the variable has before `user`, or NULL if there may be several. */
const IrInst *reaching_write(const Reaching *reaching, const IrInst *user, const IrValue *variable);

/* What an operand of `user` is a copy of, through any number of moves. */
IrValue *reaching_origin(const Reaching *reaching, const IrInst *user, IrValue *value);

/* How many instructions inside `statement` write the variable. */
size_t reaching_count_writes(const Reaching *reaching, const IrInst *statement,
                             const IrValue *variable);

#endif
