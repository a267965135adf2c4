/* Gives calls of the library's routines in MPL a body each, which the passes then inline. */
#ifndef MPLC_LOWER_ROUTINE_H
#define MPLC_LOWER_ROUTINE_H

#include "ir/ir.h"
#include "sema/tree.h"

/* Makes `call` lead to a new internal copy of `routine`, a function of `unit`. All of the copy lies
   at the call's place in the source, and its faults bear the name that was called. */
void lower_routine(IrModule *module, IrInst *call, const Unit *unit, const Symbol *routine);

#endif
