/* Lets mpl_interrupt end a loop. */
#ifndef MPLC_LLVM_ACU_POLLS_H
#define MPLC_LLVM_ACU_POLLS_H

#include "llvm/emitter.h"

/* For a kernel with loops of the program's. Any other ends soon by itself. */
void polls_ask_for(LLVMValueRef kernel);

/* Comes after LLVM's optimiser, which therefore treats the loops as it would without. */
void polls_insert(Emitter *emitter);

#endif
