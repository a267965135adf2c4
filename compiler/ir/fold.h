/* Constant folding, and algebraic identities on integers. LLVM does the rest; these are the ones
   that the passes need in order to see addresses, distances and trip counts, and that save a kernel
   from being handed constants as captures. */
#ifndef MPLC_IR_FOLD_H
#define MPLC_IR_FOLD_H

#include "ir/build.h"

/* The value of a pure operation giving `type`, if it has one without running, or NULL. It is never
   a variable, and it is plural if an operand is. */
IrValue *ir_fold(IrBuilder *builder, const IrInst *inst, IrType type);

/* Whether the object is singular, and its image is what it holds throughout every run. */
bool ir_has_fixed_bytes(const IrObject *object);
unsigned char ir_image_byte(const IrObject *object, int64_t offset);

/* The scalar at this offset in an object with fixed bytes, or NULL if there is no such constant. */
IrValue *ir_fold_load(IrBuilder *builder, const IrObject *object, int64_t offset, IrType type);

/* A constant of up to 8 bytes as memory holds it. */
uint64_t ir_constant_bits(const IrValue *constant);

#endif
