/* The IR's operands and operations, as both ACU code and kernels have them. */
#ifndef MPLC_LLVM_OPERATIONS_H
#define MPLC_LLVM_OPERATIONS_H

#include "llvm/helpers.h"

/* values.c */
LLVMValueRef emit_value(Code *code, const IrValue *value);
LLVMValueRef emit_vector(Code *code, const IrValue *value);
void emit_set(Code *code, const IrValue *dst, LLVMValueRef value);
LLVMValueRef emit_variable(Code *code, const IrValue *variable); /* its alloca */

/* The instruction's active PEs: unlike its mask, never more than the array has. */
LLVMValueRef emit_active(Code *code, const IrInst *inst);

/* An address in either memory. For a local plane that is swapped, the cell is an alloca. */
LLVMValueRef emit_object(Code *code, const IrObject *object);
LLVMValueRef emit_tile_memory(Code *code, const IrObject *object);
LLVMValueRef emit_plane_cell(Code *code, const IrObject *plane);

/* A copy of `code` that writes to its prologue. */
Code emit_in_prologue(const Code *code);

/* machine.c */
LLVMValueRef emit_array(const Code *code);
bool emit_is_apart(const Code *code); /* it is the ACU's, and cannot reach PE memory */
LLVMValueRef emit_static_cell(const Code *code, const IrObject *object);
LLVMValueRef emit_machine_field(const Code *code, size_t offset);
LLVMValueRef emit_machine_load(const Code *code, size_t offset, LLVMTypeRef type);
LLVMValueRef emit_machine(Code *code, IrMachine which);
LLVMValueRef emit_machine_wide(Code *code, IrMachine which);

/* faults.c */
LLVMValueRef emit_site(const Code *code);
void emit_fault(const Code *code, MplFault fault, LLVMValueRef pe, LLVMValueRef value);
void emit_check(Code *code, const IrInst *inst);

/* control.c */
void emit_list(Code *code, const IrList *list);
void emit_forget_targets(Code *code, IrList *list);

/* arith.c */
LLVMValueRef emit_pure(Code *code, const IrInst *inst);

/* math.c */
LLVMValueRef emit_math(Code *code, const IrMath *math, LLVMValueRef *operands);

/* memory.c: the operations that move data. */
void emit_memory(Code *code, const IrInst *inst);
bool emit_is_one_plane(const IrInst *access, IrType type);

/* optimize.c */
void emit_optimize(const Emitter *emitter);
void emit_sweep_kernels(const Emitter *emitter); /* removes their dead code */

#endif
