/* Growable arrays that live in an arena. A zeroed one is empty. */
#ifndef MPLC_SUPPORT_VEC_H
#define MPLC_SUPPORT_VEC_H

#include "support/arena.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define VEC(T) \
    struct { \
        T *items; \
        size_t count, capacity; \
    }

/* Returns `items`, moved if that is what it takes to hold one more. */
void *vec_reserve(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size);

/* The item is evaluated first, so computing it may itself push to the same array. */
#define VEC_PUSH(arena, vec, ...) \
    do { \
        __typeof__(*(vec).items) pushed_ = __VA_ARGS__; \
        (vec).items = (__typeof__((vec).items))vec_reserve( \
            arena, (void *)(vec).items, (vec).count, &(vec).capacity, sizeof pushed_); \
        (vec).items[(vec).count++] = pushed_; \
    } while (0)

/* Runs `it` over pointers to the items. The array must not grow meanwhile. */
#define VEC_EACH(it, vec) \
    for (__typeof__(*(vec).items) *it = (vec).items; it && it != (vec).items + (vec).count; it++)

#endif
