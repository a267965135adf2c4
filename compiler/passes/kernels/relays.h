/* A relay is a function that kernels may wait across: it is entered while its caller's are put off,
   and returns with its own still waiting. So a batch goes on through calls of it. */
#ifndef MPLC_PASSES_KERNELS_RELAYS_H
#define MPLC_PASSES_KERNELS_RELAYS_H

#include "ir/ir.h"

/* By object id. */
bool *relays_find(Arena *arena, const IrModule *module);

#endif
