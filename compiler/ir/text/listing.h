/* Which objects and variables the text of a module declares, and under what names. */
#ifndef MPLC_IR_TEXT_LISTING_H
#define MPLC_IR_TEXT_LISTING_H

#include "ir/ir.h"

typedef struct IrListing {
    bool *is_listed;   /* by object: for globals, those that are defined or used */
    bool *is_name_own; /* by object: it needs no number to tell it from the others */
} IrListing;

IrListing ir_list_module(Arena *arena, const IrModule *module);

/* What a function's body uses, and its own lists or the body itself do not declare. */
typedef struct IrUndeclared {
    IrObjectList objects;
    IrValueList variables;
} IrUndeclared;

IrUndeclared ir_list_undeclared(Arena *arena, const IrModule *module, IrFunction *function);

#endif
