/* The processor that code is made for. */
#ifndef MPLC_LLVM_TARGET_H
#define MPLC_LLVM_TARGET_H

#include "llvm/codegen.h"

#include <llvm-c/TargetMachine.h>

typedef enum VectorUnit { VECTOR_SSE2, VECTOR_AVX, VECTOR_AVX2, VECTOR_AVX512 } VectorUnit;

typedef struct Target {
    LLVMTargetMachineRef machine;
    const char *triple, *cpu, *features;
    VectorUnit unit;
    int vector_bytes, vector_registers;
} Target;

/* Returns NULL, or why there is no such target. */
const char *target_open(Target *target, Arena *arena, const CodegenOptions *options);
void target_close(Target *target);

#endif
