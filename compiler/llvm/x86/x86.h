/* All that is particular to x86 but its calling convention. Other code asks the Target what the
   processor can do, and comes here for the instructions. */
#ifndef MPLC_LLVM_X86_X86_H
#define MPLC_LLVM_X86_X86_H

#include "llvm/helpers.h"

/* cpus.c */

/* Fills in the target for the processor of that name, if there is one. */
bool x86_describe(Target *target, Arena *arena, const char *cpu);

/* Has one function compiled for any x86-64 processor. */
void x86_use_baseline(LLVMValueRef function);

/* lanes.c */

/* An instruction that gives each lane of a register one of the first `entries` lanes of another. */
typedef struct Permute {
    VectorUnit unit;
    int size, entries;
    bool works_on_bytes; /* and within each 16 of them */
    const char *name;
} Permute;

/* For lanes of `size` bytes, or NULL if the target has none. */
const Permute *x86_find_permute(const Target *target, int64_t size);

/* Only the low bits of an index count. */
LLVMValueRef x86_permute(const Code *code, const Permute *permute, LLVMValueRef table,
                         LLVMValueRef indices);

/* The lanes from `first` on of two vectors laid end to end; NULL if a plain shuffle is as good. */
LLVMValueRef x86_window(Code *code, LLVMValueRef low, LLVMValueRef high, int first);

/* Moves the lanes of a set, which comes as a mask and as a number, to the front. */
LLVMValueRef x86_compress(Code *code, LLVMValueRef vector, LLVMValueRef mask, LLVMValueRef set);

/* blend_fence.c */
void x86_fence_blends(Emitter *emitter);

/* wide_sets.c */
void x86_widen_sets(Emitter *emitter);

#endif
