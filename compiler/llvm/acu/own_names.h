/* Keeps the program's own functions apart from the C library's of the same names. */
#ifndef MPLC_LLVM_ACU_OWN_NAMES_H
#define MPLC_LLVM_ACU_OWN_NAMES_H

#include "llvm/emitter.h"

/* Whether LLVM may of its own accord emit a call to the C library's function of this name. */
bool own_names_is_libcall(const char *name);

/* Tells LLVM which names it must not take for the C library's. All functions have been emitted. */
void own_names_protect(Emitter *emitter);

#endif
