/* Lowers checked translation units to the array IR. */
#ifndef MPLC_LOWER_LOWER_H
#define MPLC_LOWER_LOWER_H

#include "ir/ir.h"
#include "sema/tree.h"

/* Adds a unit to the module, joining its external names with those already there. Returns NULL,
   or a symbol that the module cannot take: one it already defines, or has with another kind. */
const Symbol *lower_unit(IrModule *module, const Unit *unit);

#endif
