/* A kernel may fetch through one pointer and then store through another. If the two turn out to
   overlap, the fetches are given a copy of what was there before. */
#ifndef MPLC_PASSES_KERNELS_OVERLAP_H
#define MPLC_PASSES_KERNELS_OVERLAP_H

#include "passes/kernels/hazards.h"

/* Puts the tests and copies at the builder's place, for a kernel with these accesses. `copies`
   holds the function's objects for the purpose, which its kernels share. */
void overlap_protect(Pass *pass, IrBuilder *builder, const Access *accesses, size_t count,
                     IrObjectList *copies);

#endif
