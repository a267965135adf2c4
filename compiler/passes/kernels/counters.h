/* Singular counters in plural loops. Every tile counts the same way for as long as it has a PE in
   the loop, so the tile that counts furthest has the value that lock-step would give. */
#ifndef MPLC_PASSES_KERNELS_COUNTERS_H
#define MPLC_PASSES_KERNELS_COUNTERS_H

#include "passes/kernels/hazards.h"

/* Records the write as a step of a counter, if it is one. The loop's writes start at `first_write`
   among the kernel's. */
bool counters_add(Hazards *hazards, const IrInst *write, size_t first_write);

/* Adds the code that finds each counter's final value, to a kernel that ends with the loop. */
void counters_settle(Hazards *hazards, IrFunction *function, IrList *list, IrInst *kernel);

#endif
