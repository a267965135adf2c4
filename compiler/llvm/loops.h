/* Loops and tests on 64-bit counts, as kernels need them to step through the array. */
#ifndef MPLC_LLVM_LOOPS_H
#define MPLC_LLVM_LOOPS_H

#include "llvm/helpers.h"

/* Tells LLVM to unroll the loop that `back_edge` closes fully, or not at all. */
void emit_unrolling(const Code *code, LLVMValueRef back_edge, bool is_full);

/* A loop whose test comes last. It goes round while next < limit. */
typedef struct Cycle {
    LLVMBasicBlockRef before, head;
} Cycle;

Cycle cycle_begin(const Code *code);
LLVMValueRef cycle_value(const Code *code, Cycle *cycle, LLVMValueRef first);
void cycle_step(const Code *code, LLVMValueRef phi, LLVMValueRef next);
void cycle_end(const Code *code, const Cycle *cycle, LLVMValueRef next, LLVMValueRef limit,
               bool unrolls);

LLVMValueRef emit_plus(const Code *code, LLVMValueRef value, int64_t step);
LLVMValueRef emit_lesser(const Code *code, LLVMValueRef a, LLVMValueRef b);
LLVMValueRef emit_greater(const Code *code, LLVMValueRef a, LLVMValueRef b);
LLVMValueRef emit_is_less(const Code *code, LLVMValueRef a, LLVMValueRef b);

/* As emit_detour, for code that is not rare, and runs if a < b. */
Detour emit_if_less(const Code *code, LLVMValueRef a, LLVMValueRef b);

#endif
