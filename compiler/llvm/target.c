#include "llvm/target.h"

#include <llvm-c/Core.h>
#include <string.h>

/* LLVM's C API cannot say what a named processor has, so the names are listed here. */
static const char *const processors[] = {
    [VECTOR_SSE2] = " x86-64 x86-64-v2 k8 opteron nocona core2 nehalem corei7 westmere silvermont "
                    "goldmont tremont ",
    [VECTOR_AVX] = " sandybridge ivybridge corei7-avx bdver1 bdver2 bdver3 btver2 ",
    [VECTOR_AVX2] = " x86-64-v3 haswell core-avx2 broadwell skylake alderlake raptorlake "
                    "meteorlake arrowlake lunarlake sierraforest znver1 znver2 znver3 ",
    [VECTOR_AVX512] =
        " x86-64-v4 skylake-avx512 cascadelake cooperlake icelake-client icelake-server tigerlake "
        "rocketlake sapphirerapids emeraldrapids graniterapids znver4 znver5 ",
};

static const char *keep(Arena *arena, char *message)
{
    const char *copy = arena_strndup(arena, message, strlen(message));
    LLVMDisposeMessage(message);
    return copy;
}

static void describe_host(Target *target, Arena *arena)
{
    target->cpu = keep(arena, LLVMGetHostCPUName());
    target->features = keep(arena, LLVMGetHostCPUFeatures());
    const char *list = arena_printf(arena, "%s,", target->features);
    if (strstr(list, "+avx512bw,") && strstr(list, "+avx512vl,"))
        target->unit = VECTOR_AVX512;
    else if (strstr(list, "+avx2,") && strstr(list, "+fma,"))
        target->unit = VECTOR_AVX2;
    else
        target->unit = strstr(list, "+avx,") ? VECTOR_AVX : VECTOR_SSE2;
}

static bool describe_named(Target *target, Arena *arena, const char *cpu)
{
    const char *word = arena_printf(arena, " %s ", cpu);
    for (VectorUnit unit = VECTOR_SSE2; unit <= VECTOR_AVX512; unit++) {
        if (!strchr(cpu, ' ') && strstr(processors[unit], word)) {
            *target = (Target){.cpu = cpu, .features = "", .unit = unit};
            return true;
        }
    }
    return false;
}

const char *target_open(Target *target, Arena *arena, const CodegenOptions *options)
{
    if (!options->cpu || strcmp(options->cpu, "native") == 0)
        describe_host(target, arena);
    else if (!describe_named(target, arena, options->cpu))
        return arena_printf(
            arena, "unknown processor '%s' in -march; try native, x86-64, x86-64-v3 or x86-64-v4",
            options->cpu);
    target->triple = "x86_64-pc-linux-gnu";
    target->vector_bytes = target->unit == VECTOR_AVX512 ? 64
                           : target->unit == VECTOR_SSE2 ? 16
                                                         : 32;
    target->vector_registers = target->unit == VECTOR_AVX512 ? 32 : 16;

    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    LLVMTargetRef backend;
    char *error;
    if (LLVMGetTargetFromTriple(target->triple, &backend, &error))
        return keep(arena, error);
    target->machine = LLVMCreateTargetMachine(backend, target->triple, target->cpu,
                                              target->features, (LLVMCodeGenOptLevel)options->level,
                                              LLVMRelocPIC, LLVMCodeModelDefault);
    return NULL;
}

void target_close(Target *target)
{
    LLVMDisposeTargetMachine(target->machine);
}
