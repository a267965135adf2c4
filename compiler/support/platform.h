/* The kind of machine that this build of mplc compiles for: its own, unless it is a cross compiler.
 */
#ifndef MPLC_SUPPORT_PLATFORM_H
#define MPLC_SUPPORT_PLATFORM_H

#include <stdbool.h>
#include <stdlib.h>

/* A Real holds any floating constant, in the format of the target's long double. */
#if defined MPLC_CROSS_AARCH64 && defined __x86_64__
enum { TARGET_IS_CROSS = true, TARGET_IS_AARCH64 = true };
typedef __float128 Real;
Real strtof128(const char *text, char **end); /* glibc hides it from clang */
#define real_parse strtof128
#elif defined __aarch64__ || defined __x86_64__
#ifdef __aarch64__
enum { TARGET_IS_CROSS = false, TARGET_IS_AARCH64 = true };
#else
enum { TARGET_IS_CROSS = false, TARGET_IS_AARCH64 = false };
#endif
typedef long double Real;
#define real_parse strtold
#else
#error "mplc runs on x86-64 and AArch64"
#endif

/* The part of a long double's 16 bytes that is not padding. */
enum { REAL_BITS = TARGET_IS_AARCH64 ? 128 : 80 };

#endif
