/* The System V calling convention for x86-64: one classification serves definitions, calls and
   va_arg. LLVM places scalars itself; structs have to be taken apart for it. */
#ifndef MPLC_LLVM_ABI_H
#define MPLC_LLVM_ABI_H

#include "llvm/emitter.h"

enum { ABI_INTEGER_REGISTERS = 6, ABI_VECTOR_REGISTERS = 8 };

/* How a struct travels: in memory, or as up to two scalars, each holding eight of its bytes. */
typedef struct Passing {
    bool in_memory;
    int count;
    IrType types[2];
    int offsets[2];
    int integer_count, vector_count;
} Passing;

Passing abi_classify(const IrAggregate *aggregate, bool is_result);

/* A parameter list, as LLVM is to see it. */
typedef struct Signature {
    LLVMTypeRef type;
    const IrArgumentList *arguments;
    const IrAggregate *aggregate_result;
    Passing result;
    Passing *passings; /* by argument; meaningful for structs */
} Signature;

Signature abi_signature(const Emitter *emitter, const IrArgumentList *arguments, size_t fixed_count,
                        bool is_variadic, IrType result, const IrAggregate *aggregate_result);
Signature abi_function_signature(const Emitter *emitter, const IrFunction *function);

/* Marks a function or a call with how its structs and narrow integers travel. */
void abi_add_attributes(const Emitter *emitter, const Signature *signature,
                        LLVMValueRef function_or_call);

/* Between a struct in memory and its scalars. */
void abi_unpack(Code *code, const Passing *passing, const IrAggregate *aggregate,
                LLVMValueRef address, LLVMValueRef *scalars);
void abi_pack(Code *code, const Passing *passing, const IrAggregate *aggregate,
              const LLVMValueRef *scalars, LLVMValueRef address);

void abi_va_arg(Code *code, const IrInst *inst);

#endif
