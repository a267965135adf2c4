/* Short ways to say things to LLVM. */
#ifndef MPLC_LLVM_HELPERS_H
#define MPLC_LLVM_HELPERS_H

#include "llvm/emitter.h"

/* helpers.c */
LLVMTypeRef emit_scalar_type(const Emitter *emitter, IrType type);
LLVMTypeRef emit_type(const Code *code, IrType type, bool is_plural);
bool emit_is_vector(LLVMValueRef value);
LLVMTypeRef emit_type_like(LLVMValueRef model, LLVMTypeRef element);
LLVMValueRef emit_i32(const Emitter *emitter, int64_t value);
LLVMValueRef emit_i64(const Emitter *emitter, int64_t value);

/* An integer constant of the type, scalar or vector. */
LLVMValueRef emit_integer(LLVMTypeRef type, int64_t value);
LLVMValueRef emit_real(LLVMTypeRef type, double value);

/* first, first + 1, ... as a vector. */
LLVMValueRef emit_iota(LLVMTypeRef element, int count, int first);
LLVMValueRef emit_splat_to(const Code *code, LLVMValueRef value, int count);
LLVMValueRef emit_splat(const Code *code, LLVMValueRef value);
LLVMValueRef emit_slice(const Code *code, LLVMValueRef vector, int first, int count);
LLVMValueRef emit_binary_constant(const Code *code, LLVMOpcode op, LLVMValueRef a, int64_t b);
LLVMValueRef emit_byte_offset(const Code *code, LLVMValueRef pointer, LLVMValueRef bytes);
LLVMValueRef emit_any(const Code *code, LLVMValueRef set);
/* The same pointer or x86 vector, of which LLVM then knows nothing. */
LLVMValueRef emit_opaque(const Code *code, LLVMValueRef value);
LLVMValueRef emit_alloca(const Code *code, LLVMTypeRef type, int64_t align);
LLVMValueRef emit_load_aligned(const Code *code, LLVMTypeRef type, LLVMValueRef pointer,
                               int64_t align);
LLVMValueRef emit_store_aligned(const Code *code, LLVMValueRef value, LLVMValueRef pointer,
                                int64_t align);
LLVMValueRef emit_masked_store(const Code *code, LLVMValueRef value, LLVMValueRef pointer,
                               int64_t align, LLVMValueRef mask);
LLVMValueRef emit_intrinsic(const Code *code, const char *name, LLVMTypeRef *overloads,
                            size_t overload_count, LLVMValueRef *arguments, size_t count);

/* Calls a function of the runtime or a library, declaring it from the arguments. */
LLVMValueRef emit_external_call(const Code *code, const char *name, LLVMTypeRef result,
                                LLVMValueRef *arguments, size_t count);
void emit_mark_pure(const Code *code, LLVMValueRef call);
LLVMAttributeRef emit_attribute(const Emitter *emitter, const char *name, uint64_t value);
void emit_add_attribute(const Emitter *emitter, LLVMValueRef function, const char *name,
                        uint64_t value);
/* A note on a function, which outlasts LLVM's optimiser. */
void emit_mark(LLVMValueRef function, const char *mark);
bool emit_has_mark(LLVMValueRef function, const char *mark);
LLVMValueRef emit_private_constant(const Emitter *emitter, LLVMValueRef value);
LLVMBasicBlockRef emit_block(const Code *code);

/* Falls through to `block`, and goes on there. */
void emit_enter(const Code *code, LLVMBasicBlockRef block);

void emit_rarely_taken(const Code *code, LLVMValueRef branch);

/* Code that seldom runs: what is emitted between the two calls runs only if `test` holds. */
typedef struct Detour {
    LLVMBasicBlockRef from, last, join;
} Detour;
Detour emit_detour(const Code *code, LLVMValueRef test);
void emit_detour_end(const Code *code, Detour *detour);
/* In place of emit_detour_end: what is emitted between these two runs only if `test` fails. */
void emit_detour_otherwise(const Code *code, Detour *detour);
void emit_detour_rejoin(const Code *code, Detour *detour);
LLVMValueRef emit_detour_value(const Code *code, const Detour *detour, LLVMValueRef usual,
                               LLVMValueRef taken);

/* masked.c: calls an llvm.masked intrinsic, given its operands as LLVM 19 has them. */
LLVMValueRef emit_masked(const Code *code, const char *name, LLVMTypeRef overloads[2],
                         LLVMValueRef operands[4]);

/* code.c */
Code emit_code_begin(Emitter *emitter, LLVMValueRef function);
void emit_code_end(Code *code);

#endif
