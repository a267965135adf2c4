/* Kernels that run only the stretches of the array in which their domain has members. */
#ifndef MPLC_LLVM_KERNEL_SPARSE_H
#define MPLC_LLVM_KERNEL_SPARSE_H

#include "llvm/helpers.h"

/* On the ACU: the offset of the set that this launch goes by, or NULL if the kernel has none. */
LLVMValueRef emit_choose_domain(Code *acu, const IrKernel *record);

/* captures.c: adds it to a mailbox that has `offset` bytes, and returns the new size. */
int64_t emit_post_domain(Code *acu, int64_t offset, LLVMValueRef domain);

/* On the ACU: gives the new values in the spare planes to their variables. */
void emit_settle_spares(Code *acu, const IrInst *kernel, LLVMValueRef domain);

typedef struct Stretches {
    LLVMValueRef begin, end; /* of the present one, which is not empty */
    LLVMValueRef place, limit;
    LLVMBasicBlockRef head, done;
} Stretches;

/* What is emitted between these two runs for each stretch of a range. The ends of the range, and of
   each stretch, are multiples of `unit`; or if that is 0, of MPL_GRAIN. */
Stretches emit_stretches_begin(Code *code, LLVMValueRef begin, LLVMValueRef end, int unit);
void emit_stretches_end(Code *code, const Stretches *stretches);

#endif
