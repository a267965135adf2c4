/* What --check keeps for the current array. */
#ifndef MPL_CHECK_STATE_H
#define MPL_CHECK_STATE_H

#include "abi/check.h"
#include "array/array.h"

enum { MPL_QUARANTINE_LENGTH = 4096 };

/* Freed allocations that the heap still takes to be in use, from the oldest on. */
typedef struct MplQuarantine {
    int32_t offsets[MPL_QUARANTINE_LENGTH];
    int first, count;
    int64_t bytes; /* on one PE */
} MplQuarantine;

/* The holding MPL_HOLDING_CHECK, which comes with the shadow. */
typedef struct MplCheckState {
    MplShadow *shadow;
    size_t shadow_bytes;
    int64_t stack_painted; /* no automatic object has been painted from here upward */
    int64_t limit;         /* from MPL_PE_MEMORY */
    MplQuarantine quarantine;
} MplCheckState;

static inline MplChecker *mpl_checker(void)
{
    return &mpl_machine()->checker;
}

static inline MplCheckState *mpl_check_state(void)
{
    return mpl_current->holdings[MPL_HOLDING_CHECK].data;
}

#endif
