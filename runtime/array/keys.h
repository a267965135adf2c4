/* The order of rank and psort. */
#ifndef MPL_ARRAY_KEYS_H
#define MPL_ARRAY_KEYS_H

#include "array/families.h"

typedef struct MplKeyType {
    /* Its low `size` bytes are ordered as unsigned numbers are. */
    uint64_t (*key_of)(const void *values, int64_t pe);
    int size;
} MplKeyType;

MplKeyType mpl_key_type(MplScalar type);

#endif
