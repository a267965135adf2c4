/* Calls of SLEEF, held to their documented bounds. */
#ifndef MPLC_LLVM_SLEEF_H
#define MPLC_LLVM_SLEEF_H

#include "llvm/emitter.h"

/* The width of the vectors that sleef_call takes. */
int sleef_vector_bytes(const Target *target);

/* No lane's input can change another's result, and the rounding mode changes none. */
LLVMValueRef sleef_call(const Code *code, const IrMath *math, LLVMValueRef *operands);

#endif
