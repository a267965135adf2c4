/* Defines the function that an empty `asm` statement calls. */
#ifndef MPLC_LLVM_ACU_BARRIER_H
#define MPLC_LLVM_ACU_BARRIER_H

#include "llvm/emitter.h"

/* Does nothing to a module that has no such call. */
void barrier_define(Emitter *emitter);

#endif
