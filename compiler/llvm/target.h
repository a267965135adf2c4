/* The processor that code is made for. */
#ifndef MPLC_LLVM_TARGET_H
#define MPLC_LLVM_TARGET_H

#include "runtime/abi/extensions.h"
#include "llvm/codegen.h"

#include <llvm-c/TargetMachine.h>

/* From VECTOR_SSE2 on, each has the instructions of those before it. */
typedef enum VectorUnit {
    VECTOR_NEON,
    VECTOR_SSE2,
    VECTOR_AVX,
    VECTOR_AVX2,
    VECTOR_AVX512
} VectorUnit;

typedef struct Target {
    LLVMTargetMachineRef machine;
    const char *triple, *cpu, *features;
    uint64_t extensions; /* a bit for each MplExtension that the code may use */
    VectorUnit unit;
    int vector_bytes, vector_registers;
    bool has_fma;
    const char *sleef_suffix; /* ends the names of SLEEF's functions for the unit */
} Target;

/* Returns NULL, or why there is no such target. */
const char *target_open(Target *target, Arena *arena, const CodegenOptions *options);
void target_close(Target *target);

static inline bool target_has(const Target *target, MplExtension extension)
{
    return target->extensions >> extension & 1;
}

/* Has one function compiled for any x86-64 processor. */
void target_use_baseline(LLVMValueRef function);

#endif
