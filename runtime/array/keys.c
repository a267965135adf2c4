#include "array/keys.h"

#include <stdbool.h>
#include <string.h>

/* The two zeros are equal, and NaNs come last. */
static inline uint64_t floating_key(const void *value, int size, bool is_zero, bool is_nan)
{
    uint64_t bits = 0, sign = UINT64_C(1) << (8 * size - 1);

    memcpy(&bits, value, size);
    return is_nan ? UINT64_MAX : is_zero ? sign : bits & sign ? ~bits : bits | sign;
}

#define DEFINE_KEY(suffix, T, least, ...) \
    static uint64_t key_of##suffix(const void *values, int64_t pe) \
    { \
        T value = ((const T *)values)[pe], origin = least; \
        if (MPL_IS_FLOATING(T)) \
            return floating_key(&value, sizeof value, value == 0, __builtin_isnan((double)value)); \
        return (uint64_t)value - (uint64_t)origin; \
    }

MPL_TYPES(DEFINE_KEY, )

MplKeyType mpl_key_type(MplScalar type)
{
#define TYPE(suffix, T, ...) {key_of##suffix, sizeof(T)},
    static const MplKeyType types[] = {MPL_TYPES(TYPE, )};
    return types[type];
}
