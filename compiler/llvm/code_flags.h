/* Carries out those of cc's flags that harden machine code or lay it out. */
#ifndef MPLC_LLVM_CODE_FLAGS_H
#define MPLC_LLVM_CODE_FLAGS_H

#include "llvm/emitter.h"

/* The module is complete, but not yet optimised. */
void code_flags_apply(Emitter *emitter);

#endif
