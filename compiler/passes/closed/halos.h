/* Which reads of other PEs a kernel can make on ranks, from a halo that arrives beforehand. */
#ifndef MPLC_PASSES_CLOSED_HALOS_H
#define MPLC_PASSES_CLOSED_HALOS_H

#include "ir/ir.h"

/* Whether its PEs and its planes follow from singular values. */
bool halo_serves(const IrInst *inst);

/* The slots of those values, for a read that a halo serves. */
typedef struct HaloOperands {
    IrValue **slots[3];
    int count;
} HaloOperands;

HaloOperands halo_operands(IrInst *inst);

#endif
