/* Which integers are multiples of 4 throughout the module. A pointer to plural data is one of them,
   unless it was stepped by bytes or comes from code that cannot be seen. */
#ifndef MPLC_ANALYSIS_ALIGNMENT_H
#define MPLC_ANALYSIS_ALIGNMENT_H

#include "ir/ir.h"

typedef struct FunctionAlignment {
    bool *odd_temps, *odd_variables; /* by id: it may be no multiple */
} FunctionAlignment;

/* By the id of each function's object. */
FunctionAlignment *alignment_compute(Arena *arena, const IrModule *module);

bool alignment_is_whole(const FunctionAlignment *alignment, const IrValue *value);

#endif
