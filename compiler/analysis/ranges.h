/* The values that each integer can take, anywhere in the module and on any PE. */
#ifndef MPLC_ANALYSIS_RANGES_H
#define MPLC_ANALYSIS_RANGES_H

#include "ir/ir.h"

typedef struct Range {
    int64_t low, high; /* with the bits read as signed */
    IrType source;     /* the widest plural data that it is computed from; IR_VOID if none */
    int changes;
    bool is_routed; /* a variable that the router reads or writes */
} Range;

typedef struct FunctionRanges {
    Range *temps, *variables;
    Range *statics; /* the module's, by plane */
} FunctionRanges;

/* One entry for each of the module's functions. */
FunctionRanges *ranges_compute(Arena *arena, const IrModule *module);

Range ranges_of(const FunctionRanges *ranges, const IrValue *value);

/* The narrowest type that holds the range, as unsigned if it has no negative values. */
IrType range_type(Range range);

/* Whether the low bits of the operation's result depend only on its operands' low bits. */
bool range_op_truncates(const IrInst *inst);

#endif
