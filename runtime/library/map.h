/* Routines that apply a cheap expression to one plural argument. */
#ifndef MPL_LIBRARY_MAP_H
#define MPL_LIBRARY_MAP_H

#include "library/call.h"
#include "machine/vector.h"

/* Defines `plural int name(plural T x)`. Inactive PEs are computed too, as that is faster, so the
   expression must do no harm on any value. */
#define MPL_DEFINE_MAP(name, T, expression) \
    MPL_VECTORIZED static void name##_some(const MplCall *call, int64_t begin, int64_t end) \
    { \
        const T *restrict arguments = call->argument[0]; \
        int32_t *restrict results = call->result; \
        for (int64_t tile = begin; tile < end; tile += MPL_TILE) \
            for (int64_t i = 0; i < MPL_TILE; i++) { \
                T x = arguments[tile + i]; \
                results[tile + i] = expression; \
            } \
    } \
\
    MPL_KERNEL(name##_all, MplCall, name##_some, 0) \
\
    MPL_ROUTINE void name(void) \
    { \
        MplCall call = MPL_CALL(sizeof(int), sizeof(T)); \
        name##_all(&call); \
    }

#endif
