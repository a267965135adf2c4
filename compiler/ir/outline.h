/* For -g: a function's scopes and variables, as the source has them. Passes leave this alone. They
   keep locations, and a location is enough to find its scope. */
#ifndef MPLC_IR_OUTLINE_H
#define MPLC_IR_OUTLINE_H

#include "ir/ir.h"

typedef struct IrScope {
    struct IrScope *outer; /* NULL for the function's own */
    Location location;
    int id;
    bool has_variables;
} IrScope;

/* Where a statement, or a loop's test or step, begins. */
typedef struct IrPoint {
    Location location;
    const IrScope *scope;
} IrPoint;

typedef struct IrDeclared {
    const void *symbol; /* the front end's */
    const IrScope *scope;
    const IrValue *address; /* a variable, for an array of run-time size */
    int parameter;          /* its position from 1, or 0 */
} IrDeclared;

struct IrOutline {
    VEC(IrPoint) points;
    VEC(IrDeclared) variables;
    int scope_count;
};

#endif
