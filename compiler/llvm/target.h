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
    const char *sleef_suffix; /* ends the names of SLEEF's functions for the unit */
    bool has_fma;             /* SLEEF's functions for the unit use it */

    bool has_mask_registers, has_gather, can_compress;
    bool has_wide_sets;                       /* a set is best held as lanes of all ones */
    bool prefers_shuffles;                    /* to misaligned loads and to branches */
    bool can_round, can_round_away, can_fuse; /* floor and its kin, round, and fma */
} Target;

/* Returns NULL, or why there is no such target. */
const char *target_open(Target *target, Arena *arena, const CodegenOptions *options);
void target_close(Target *target);

/* Moves a string of LLVM's into the arena. */
const char *target_keep(Arena *arena, char *message);

static inline bool target_has(const Target *target, MplExtension extension)
{
    return target->extensions >> extension & 1;
}

#endif
