/* Wide vectors for a runtime that is built once for every processor. */
#ifndef MPL_HOST_VECTOR_H
#define MPL_HOST_VECTOR_H

#include <stdint.h>
#include <string.h>

/* Compiles a static function for each vector width, to be chosen at load. That is before the
   sanitizers start, so their builds set MPL_VECTORIZED to nothing. */
#ifndef MPL_VECTORIZED
#if defined __x86_64__ && !defined __clang__
#define MPL_VECTORIZED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define MPL_VECTORIZED
#endif
#endif

/* For a helper that must take on its caller's vector width or constant arguments. */
#ifdef __OPTIMIZE__
#define MPL_INLINE static inline __attribute__((always_inline))
#else
#define MPL_INLINE static inline
#endif

MPL_INLINE void mpl_fill_sized(char *restrict to, const char *restrict value, int64_t size,
                               int64_t count)
{
    for (int64_t i = 0; i < count; i++)
        memcpy(to + i * size, value, size);
}

/* Stores `count` copies of a scalar of `size` bytes. */
MPL_INLINE void mpl_fill(void *to, const void *value, int64_t size, int64_t count)
{
    switch (size) {
    case 1: mpl_fill_sized(to, value, 1, count); break;
    case 2: mpl_fill_sized(to, value, 2, count); break;
    case 4: mpl_fill_sized(to, value, 4, count); break;
    case 8: mpl_fill_sized(to, value, 8, count); break;
    default: mpl_fill_sized(to, value, size, count); break;
    }
}

#endif
