/* The additions to x86-64 that compiled code may use. The compiler includes this file too. */
#ifndef MPL_ABI_EXTENSIONS_H
#define MPL_ABI_EXTENSIONS_H

#include <stdint.h>

/* X(glibc's name, LLVM's name). Object files hold the positions, so new ones go at the end. */
// clang-format off
#define MPL_EXTENSIONS(X) \
    X(SSE3, "sse3") X(SSSE3, "ssse3") X(SSE4_1, "sse4.1") X(SSE4_2, "sse4.2") X(SSE4A, "sse4a") \
    X(POPCNT, "popcnt") X(LZCNT, "lzcnt") X(MOVBE, "movbe") X(BMI1, "bmi") X(BMI2, "bmi2") \
    X(AVX, "avx") X(AVX2, "avx2") X(FMA, "fma") X(F16C, "f16c") X(AVX_VNNI, "avxvnni") \
    X(GFNI, "gfni") X(AVX512F, "avx512f") X(AVX512CD, "avx512cd") X(AVX512BW, "avx512bw") \
    X(AVX512DQ, "avx512dq") X(AVX512VL, "avx512vl") X(AVX512_VNNI, "avx512vnni") \
    X(AVX512_VBMI, "avx512vbmi") X(AVX512_VBMI2, "avx512vbmi2") X(AVX512_IFMA, "avx512ifma") \
    X(AVX512_BITALG, "avx512bitalg") X(AVX512_VPOPCNTDQ, "avx512vpopcntdq") \
    X(AVX512_FP16, "avx512fp16") X(AVX512_BF16, "avx512bf16") X(FMA4, "fma4") X(XOP, "xop") \
    X(TBM, "tbm")
// clang-format on

typedef enum MplExtension {
#define X(name, feature) MPL_EXTENSION_##name,
    MPL_EXTENSIONS(X)
#undef X
} MplExtension;

/* Ends the program with a message, unless the processor has every extension whose bit is set.
   Each object file calls it first of all. */
void mpl_require_extensions(uint64_t needed);

#endif
