/* Makes values and instructions, folding constants on the way. */
#ifndef MPLC_IR_BUILD_H
#define MPLC_IR_BUILD_H

#include "ir/ir.h"

/* A place in a function where new instructions go. */
typedef struct IrBuilder {
    IrModule *module;
    IrFunction *function;
    IrList *list;
    IrInst *before; /* NULL for the list's end */
    Location location;
} IrBuilder;

IrBuilder ir_builder_before(IrModule *module, IrFunction *function, IrList *list, IrInst *inst);
IrBuilder ir_builder_after(IrModule *module, IrFunction *function, IrList *list, IrInst *inst);

/* A builder for the end of `list`, in the same function. */
IrBuilder ir_builder_inside(const IrBuilder *builder, IrList *list);

IrValue *ir_integer(IrBuilder *builder, IrType type, int64_t integer);
IrValue *ir_floating(IrBuilder *builder, IrType type, Real floating);
IrValue *ir_zero(IrBuilder *builder, IrType type);
IrValue *ir_address(IrBuilder *builder, IrObject *object);
IrValue *ir_machine(IrBuilder *builder, IrMachine machine);
IrValue *ir_variable(IrBuilder *builder, IrType type, bool is_plural, const char *name);
IrObject *ir_local(IrBuilder *builder, const char *name, int64_t size, int64_t align,
                   bool is_plural);

/* A new temp, which becomes the result of `def` unless that is NULL. */
IrValue *ir_temp(IrBuilder *builder, IrInst *def, IrType type, bool is_plural);

/* Inserts a copy of `model`, located at the builder's place in the source. */
IrInst *ir_emit(IrBuilder *builder, IrInst model);

/* A pure operation, plural if an operand is. It is inserted only if it does not fold. */
IrValue *ir_compute(IrBuilder *builder, IrType type, IrInst model);

IrValue *ir_unary(IrBuilder *builder, IrOp op, IrType type, IrValue *a);
IrValue *ir_binary(IrBuilder *builder, IrOp op, IrValue *a, IrValue *b);
IrValue *ir_binary_constant(IrBuilder *builder, IrOp op, IrValue *a, int64_t b);
IrValue *ir_select(IrBuilder *builder, IrValue *test, IrValue *then, IrValue *otherwise);
IrValue *ir_not(IrBuilder *builder, IrValue *value);

/* Extends or truncates an integer. */
IrValue *ir_resize(IrBuilder *builder, IrValue *value, IrType type, bool is_signed);

/* A variable's present value, as a temp. Any other value is its own. */
IrValue *ir_read(IrBuilder *builder, IrValue *value);
IrInst *ir_write(IrBuilder *builder, IrValue *variable, IrValue *value);
IrValue *ir_fetch(IrBuilder *builder, IrValue *value, IrRemote remote);

IrObject *ir_runtime_object(IrModule *module, IrStorage storage, const char *name);

/* Calls a function of the runtime with singular arguments. */
IrInst *ir_runtime_call(IrBuilder *builder, const char *name, IrValue **arguments, size_t count);

/* Leaves `block` where `test` holds. */
void ir_exit_if(IrBuilder *builder, IrValue *test, IrInst *block);

#endif
