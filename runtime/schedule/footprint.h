/* What one launch of a kernel touches, from its record and its captures. */
#ifndef MPL_SCHEDULE_FOOTPRINT_H
#define MPL_SCHEDULE_FOOTPRINT_H

#include "abi/abi.h"

typedef struct MplFootprint {
    int64_t rows;      /* it means other PEs only within so many rows north and south, */
    uint32_t partners; /* or those whose numbers differ from its own in just these bits */
    int64_t named_bytes, pointed_bytes; /* of plural data on one PE */
} MplFootprint;

int64_t mpl_operand_value(const MplOperand *operand, const void *mailbox);

MplFootprint mpl_footprint(const MplMachine *machine, const MplKernel *kernel,
                           const void *captures);

#endif
