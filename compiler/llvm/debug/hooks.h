/* What the rest of the back end tells the debugger. These do nothing without -g. */
#ifndef MPLC_LLVM_DEBUG_HOOKS_H
#define MPLC_LLVM_DEBUG_HOOKS_H

#include "llvm/emitter.h"

void emit_debug_begin(Emitter *emitter);
void emit_debug_function(Code *code, const char *name, Location location);
void emit_locate(Code *code, Location location);
void emit_debug_statement(Code *code, const IrInst *mark);
void emit_debug_variables(Code *code); /* after the function's code */
void emit_debug_end(Emitter *emitter);

#endif
