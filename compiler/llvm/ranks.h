/* What a kernel does otherwise with --mpi, where it runs in other processes than the ACU's. */
#ifndef MPLC_LLVM_RANKS_H
#define MPLC_LLVM_RANKS_H

#include "llvm/kernel/kernel.h"

bool emit_is_on_ranks(const Code *code);

/* Moves the start of a plane to the region for its type. */
LLVMValueRef emit_in_region(Code *code, LLVMValueRef start, IrType type);

/* The address of a load from ACU memory, as this rank has it. */
LLVMValueRef emit_acu_address(Code *code, const IrInst *load);

/* Adds a slot for each table that is sent along to a mailbox of so many bytes. Returns its size. */
int64_t emit_post_tables(Code *acu, const IrKernel *record, int64_t offset);

/* The two fields that follow the MplKernel in an MplRankKernel. */
void emit_table_list(const Emitter *emitter, const Kernel *kernel, LLVMValueRef *fields);

#endif
