/* What each x86 processor has. */
#include "llvm/x86/x86.h"

#include <string.h>

#define V2 "+sse3,+ssse3,+sse4.1,+sse4.2,+popcnt"
#define V3 V2 ",+avx,+avx2,+fma,+f16c,+bmi,+bmi2,+lzcnt,+movbe"
#define V4 V3 ",+avx512f,+avx512cd,+avx512bw,+avx512dq,+avx512vl"
#define ICE_LAKE \
    V4 ",+avx512vnni,+avx512vbmi,+avx512vbmi2,+avx512ifma,+avx512bitalg,+avx512vpopcntdq,+gfni"
#define ALDER_LAKE V3 ",+avxvnni,+gfni"

/* LLVM may choose the instructions of these by itself, but glibc cannot say whether a processor has
   them, so they are never used. */
static const char unchecked_features[] = " avxifma avxneconvert avxvnniint8 avxvnniint16 avx10.2 "
                                         "avx10.2-256 avx10.2-512 egpr push2pop2 ppx ndd ccmp nf "
                                         "cf zu ";

/* LLVM's C API cannot say what a named processor has. */
static const struct {
    const char *names, *features;
} x86_processors[] = {
    {" x86-64 k8 opteron ", ""},
    {" nocona ", "+sse3"},
    {" core2 ", "+sse3,+ssse3"},
    {" x86-64-v2 nehalem corei7 westmere ", V2},
    {" silvermont goldmont ", V2 ",+movbe"},
    {" sandybridge corei7-avx ", V2 ",+avx"},
    {" ivybridge ", V2 ",+avx,+f16c"},
    {" x86-64-v3 haswell core-avx2 broadwell skylake ", V3},
    {" alderlake raptorlake meteorlake ", ALDER_LAKE},
    {" arrowlake lunarlake sierraforest ",
     ALDER_LAKE ",-avxifma,-avxneconvert,-avxvnniint8,-avxvnniint16"},
    {" znver1 znver2 znver3 ", V3 ",+sse4a"},
    {" x86-64-v4 skylake-avx512 ", V4},
    {" cascadelake ", V4 ",+avx512vnni"},
    {" cooperlake ", V4 ",+avx512vnni,+avx512bf16"},
    {" icelake-client icelake-server tigerlake rocketlake ", ICE_LAKE},
    {" sapphirerapids emeraldrapids graniterapids ", ICE_LAKE ",+avxvnni,+avx512bf16,+avx512fp16"},
    {" znver4 ", ICE_LAKE ",+sse4a,+avx512bf16"},
    {" znver5 ", ICE_LAKE ",+sse4a,+avx512bf16,+avxvnni"},
};

static uint64_t extensions_in(Arena *arena, const char *features)
{
    const char *list = arena_printf(arena, "%s,", features);
    uint64_t extensions = 0;
#define X(name, feature) \
    extensions |= (uint64_t)(strstr(list, "+" feature ",") != NULL) << MPL_EXTENSION_##name;
    MPL_EXTENSIONS(X)
#undef X
    return extensions;
}

static VectorUnit x86_unit(const Target *target)
{
    if (target_has(target, MPL_EXTENSION_AVX512BW) && target_has(target, MPL_EXTENSION_AVX512VL))
        return VECTOR_AVX512;
    if (target_has(target, MPL_EXTENSION_AVX2) && target_has(target, MPL_EXTENSION_FMA))
        return VECTOR_AVX2;
    return target_has(target, MPL_EXTENSION_AVX) ? VECTOR_AVX : VECTOR_SSE2;
}

static const char *x86_features(Arena *arena, const char *cpu)
{
    const char *word = arena_printf(arena, " %s ", cpu);
    for (size_t i = 0; i < sizeof x86_processors / sizeof *x86_processors; i++)
        if (!strchr(cpu, ' ') && strstr(x86_processors[i].names, word))
            return x86_processors[i].features;
    return NULL;
}

static const char *host_features(Arena *arena)
{
    char *features = LLVMGetHostCPUFeatures();
    for (char *sign = features; (sign = strchr(sign, '+')); sign++) {
        int length = (int)strcspn(sign + 1, ",");
        if (strstr(unchecked_features, arena_printf(arena, " %.*s ", length, sign + 1)))
            *sign = '-';
    }
    return target_keep(arena, features);
}

bool x86_describe(Target *target, Arena *arena, const char *cpu)
{
    bool is_native = strcmp(cpu, "native") == 0;
    *target = (Target){
        .triple = "x86_64-pc-linux-gnu",
        .cpu = is_native ? target_keep(arena, LLVMGetHostCPUName()) : cpu,
        .features = is_native ? host_features(arena) : x86_features(arena, cpu),
    };
    if (!target->features)
        return false;
    target->extensions = extensions_in(arena, target->features);
    target->unit = x86_unit(target);
    target->has_mask_registers = target->has_gather = target->prefers_shuffles =
        target->unit == VECTOR_AVX512;
    target->has_wide_sets = target->unit == VECTOR_AVX2;
    target->can_compress = target->unit >= VECTOR_AVX2;
    target->can_round = target_has(target, MPL_EXTENSION_SSE4_1);
    target->can_fuse = target_has(target, MPL_EXTENSION_FMA);
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    return true;
}

void x86_use_baseline(LLVMValueRef function)
{
    LLVMAddTargetDependentFunctionAttr(function, "target-cpu", "x86-64");
    LLVMAddTargetDependentFunctionAttr(function, "target-features", "");
}
