/* Scans and sends: the operations by which a kernel's tiles depend on each other's order. */
#ifndef MPLC_LLVM_KERNEL_COLLECTIVE_H
#define MPLC_LLVM_KERNEL_COLLECTIVE_H

#include "llvm/kernel/kernel.h"
#include "llvm/kernel/planes.h"

/* scan.c */

/* What a phase finds in one of its results on entry, as an integer of that type. */
LLVMValueRef emit_given(const Code *code, size_t index, LLVMTypeRef type);

/* An alloca that all of a kernel's vectors share, and that starts as `first`, or in a phase that
   resumes, as the total of the PEs before its range. */
LLVMValueRef emit_running_total(Code *code, const IrInst *inst, LLVMValueRef first);

/* outbox.c */

/* Whether it is a router store of one scalar to one plane. */
bool emit_is_plain_send(const IrInst *inst);

/* Whether it is one to enumerate(), which then needs no index. */
bool emit_is_packed_send(const IrInst *inst);

/* Returns false, having done nothing, if the store is better left to a scatter. */
bool emit_post_send(Code *code, const Plane *plane, LLVMValueRef start, IrType type,
                    LLVMValueRef value);
void emit_outboxes_finish(Code *code);

/* phases.c */

/* The kernel's MplPhased if it needs one and can have one, or else its MplKernel. */
LLVMValueRef emit_with_phases(Code *acu, Kernel kernel, LLVMValueRef function);

#endif
