#include "llvm/target.h"

#include "llvm/x86/x86.h"

#include <llvm-c/Core.h>
#include <llvm-c/Support.h>
#include <string.h>

static const struct {
    int bytes, registers;
    bool has_fma;
    const char *sleef_suffix;
} units[] = {
    [VECTOR_NEON] = {16, 32, true, "advsimd"},   [VECTOR_SSE2] = {16, 16, false, "sse2"},
    [VECTOR_AVX] = {32, 16, false, "avx"},       [VECTOR_AVX2] = {32, 16, true, "avx2"},
    [VECTOR_AVX512] = {64, 32, true, "avx512f"},
};

const char *target_keep(Arena *arena, char *message)
{
    const char *copy = arena_strndup(arena, message, strlen(message));
    LLVMDisposeMessage(message);
    return copy;
}

/* Kernels need nothing that came after the first version, so the code runs on any. */
static bool describe_aarch64(Target *target, const char *cpu)
{
    *target = (Target){.triple = "aarch64-unknown-linux-gnu",
                       .cpu = "generic",
                       .features = "+neon",
                       .unit = VECTOR_NEON,
                       .can_round = true,
                       .can_round_away = true,
                       .can_fuse = true};
    LLVMInitializeAArch64TargetInfo();
    LLVMInitializeAArch64Target();
    LLVMInitializeAArch64TargetMC();
    LLVMInitializeAArch64AsmPrinter();
    return strcmp(cpu, "native") == 0 || strncmp(cpu, "armv8", 5) == 0 ||
           strncmp(cpu, "armv9", 5) == 0;
}

/* A kernel may be one basic block with thousands of accesses. These steps of LLVM's take quadratic
   time over it, and gain nothing on a processor that reorders instructions by itself. */
static void limit_scheduling(void)
{
    static const char *const words[] = {"mplc", "-dag-maps-huge-region=200",
                                        "-post-RA-scheduler=false",
                                        "-disable-x86-domain-reassignment"};
    LLVMParseCommandLineOptions(sizeof words / sizeof *words, words, NULL);
}

const char *target_open(Target *target, Arena *arena, const CodegenOptions *options)
{
    const char *cpu = options->cpu ? options->cpu : "native";
    if (!(TARGET_IS_AARCH64 ? describe_aarch64(target, cpu) : x86_describe(target, arena, cpu)))
        return arena_printf(arena, "unknown processor '%s' in -march; try %s", cpu,
                            TARGET_IS_AARCH64 ? "armv8-a"
                                              : "native, x86-64, x86-64-v3 or x86-64-v4");
    target->vector_bytes = units[target->unit].bytes;
    target->vector_registers = units[target->unit].registers;
    target->has_fma = units[target->unit].has_fma;
    target->sleef_suffix = units[target->unit].sleef_suffix;

    limit_scheduling();
    LLVMTargetRef backend;
    char *error;
    if (LLVMGetTargetFromTriple(target->triple, &backend, &error))
        return target_keep(arena, error);
    target->machine = LLVMCreateTargetMachine(backend, target->triple, target->cpu,
                                              target->features, (LLVMCodeGenOptLevel)options->level,
                                              LLVMRelocPIC, LLVMCodeModelDefault);
    return NULL;
}

void target_close(Target *target)
{
    LLVMDisposeTargetMachine(target->machine);
}
