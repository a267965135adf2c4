/* Loops that a singular variable counts. */
#ifndef MPLC_ANALYSIS_COUNTED_H
#define MPLC_ANALYSIS_COUNTED_H

#include "ir/ir.h"

/* block { loop { index = counter; ...; if (test) exit; ...; counter = next } } */
typedef struct Counted {
    IrInst *loop, *test;
    IrValue *counter, *index, *next;
} Counted;

/* Whether the block is such a loop, with no other loop in it, no other write to its counter, and no
   jump into it. Only computations and plain loads come before the test. The function is numbered.
 */
bool counted_recognize(IrInst *block, Counted *counted);

/* Whether a value that is in scope in the loop, or NULL, is a temp that each turn sets anew. */
bool counted_sets(const Counted *counted, const IrValue *value);

#endif
