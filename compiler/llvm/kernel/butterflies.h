/* Kernels that meet PE iproc ^ by, and choose what to do by bits of iproc. Such a bit is either the
   same throughout a tile, or has the same pattern in every tile. The usual cases get their own
   loops, which do not work the bits out for each vector. */
#ifndef MPLC_LLVM_KERNEL_BUTTERFLIES_H
#define MPLC_LLVM_KERNEL_BUTTERFLIES_H

#include "llvm/kernel/kernel.h"

/* The `by` of a kernel that is worth those loops, or NULL. Its size must be known. */
const IrValue *emit_butterfly_of(const Emitter *emitter, const Kernel *kernel);

/* emit_case_loops, once for each case. */
void emit_butterfly_loops(Code *code, LLVMValueRef begin, LLVMValueRef end);

/* The result of a pure operation, if it is simpler for what is known of iproc; or NULL. */
LLVMValueRef emit_tile_bits(Code *code, const IrInst *inst);

LLVMValueRef emit_slide(Code *code, const IrInst *inst);

#endif
