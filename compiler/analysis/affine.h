/* Plural ints that are affine in the PE's coordinates. */
#ifndef MPLC_ANALYSIS_AFFINE_H
#define MPLC_ANALYSIS_AFFINE_H

#include "analysis/reaching.h"
#include "ir/build.h"

/* x * ixproc + y * iyproc + constant, modulo 2^32. All three are singular IR_I32 values. */
typedef struct Affine {
    IrValue *x, *y, *constant;
} Affine;

/* Whether an IR_I32 operand of `user` is affine on the PEs that are active there. It looks through
   variables. The coefficients are computed at the builder's place, which must be just before `user`
   or a later place where the operand is in scope; dead code may be left there either way. */
bool affine_of(IrBuilder *builder, const Reaching *reaching, const IrInst *user, IrValue *value,
               Affine *form);

/* a + sign * b */
Affine affine_add(IrBuilder *builder, Affine a, Affine b, int sign);

#endif
