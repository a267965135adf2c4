#include "rules.h"

#define SWEEP(changed) \
    for (uniform int y = 0; y < rows; y++, to += pitch, from += pitch, guard += pitch) { \
        foreach (x = 0 ... width) { \
            unsigned int own = to[x], other = from[x]; \
            to[x] = select((guard[x] & bit) != 0, (int)(changed), (int)own); \
        } \
    }

export void apply_rows(uniform int op, uniform unsigned int *uniform to,
                       const uniform unsigned int *uniform from,
                       const uniform unsigned int *uniform guard, uniform unsigned int bit,
                       uniform int width, uniform int pitch, uniform int rows)
{
    switch (op) {
    case MIX: SWEEP(own ^ other >> 3) break;
    case RAISE: SWEEP(max(own, other)) break;
    default: SWEEP(own + other) break;
    }
}
