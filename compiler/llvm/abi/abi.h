/* The platform's calling convention: one classification serves definitions, calls and va_arg.
   LLVM places scalars itself; structs have to be taken apart for it. */
#ifndef MPLC_LLVM_ABI_ABI_H
#define MPLC_LLVM_ABI_ABI_H

#include "llvm/emitter.h"

enum { ABI_MAX_PIECES = 2 };

/* How a value travels, as pieces that are each a parameter to LLVM. A struct in memory has one, its
   address, or none if it is the result. */
typedef struct Passing {
    bool in_memory;
    bool is_copied_to_stack; /* by LLVM; otherwise the callee gets the address of a copy */
    int64_t stack_align;     /* if it lands there; 0 leaves that to LLVM */
    int count;
    LLVMTypeRef types[ABI_MAX_PIECES];
    int offsets[ABI_MAX_PIECES];
} Passing;

/* A parameter list, as LLVM is to see it. */
typedef struct Signature {
    LLVMTypeRef type;
    const IrArgumentList *arguments;
    const IrAggregate *aggregate_result;
    Passing result;
    Passing *passings; /* by argument */
} Signature;

typedef struct Convention {
    /* Sets the passing of each struct among a signature's arguments and result. */
    void (*classify)(const Emitter *emitter, Signature *signature);

    /* Copies the next variable argument to `to`. LLVM's own va_arg mishandles structs and
       long double. */
    void (*take)(Code *code, LLVMValueRef list, const IrAggregate *aggregate, LLVMValueRef to);
} Convention;

extern const Convention abi_sysv, abi_aapcs;

static inline const Convention *abi_convention(void)
{
    return TARGET_IS_AARCH64 ? &abi_aapcs : &abi_sysv;
}

Signature abi_signature(const Emitter *emitter, const IrArgumentList *arguments, size_t fixed_count,
                        bool is_variadic, IrType result, const IrAggregate *aggregate_result);
Signature abi_function_signature(const Emitter *emitter, const IrFunction *function);

/* Marks a function or a call with how its structs and narrow integers travel. */
void abi_add_attributes(const Emitter *emitter, const Signature *signature,
                        LLVMValueRef function_or_call);

/* Between a struct in memory and its pieces. */
void abi_unpack(Code *code, const Passing *passing, const IrAggregate *aggregate,
                LLVMValueRef address, LLVMValueRef *pieces);
void abi_pack(Code *code, const Passing *passing, const IrAggregate *aggregate,
              const LLVMValueRef *pieces, LLVMValueRef address);

/* va_arg.c */
void abi_va_arg(Code *code, const IrInst *inst);
LLVMValueRef abi_at(const Code *code, LLVMValueRef address, int64_t offset);

/* Copies an argument from where the pointer at `cursor` leads, and moves that pointer past it. */
void abi_take_from_stack(Code *code, LLVMValueRef cursor, int64_t size, int64_t align,
                         LLVMValueRef to);

#endif
