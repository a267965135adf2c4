/* An empty function to build IR in. */
#ifndef MPLC_TESTS_IR_FIXTURE_H
#define MPLC_TESTS_IR_FIXTURE_H

#include "front_end.h"
#include "ir/build.h"

/* A width of 0 leaves the shape open. */
static inline IrBuilder start_function(int width, int height)
{
    IrModule *module = ir_module_new(&arena, "t.m", width, height);
    IrFunction *function = ARENA_NEW(&arena, IrFunction);
    function->object = ir_object_new(module, IR_CODE, "f");
    function->uses_pes = true;
    VEC_PUSH(&arena, module->functions, function);
    return ir_builder_before(module, function, &function->body, NULL);
}

/* A value of which nothing is known. */
static inline IrValue *unknown(IrBuilder *builder, IrType type, bool is_plural)
{
    IrValue *place = ir_zero(builder, is_plural ? IR_I64 : IR_PTR);
    IrInst *load =
        ir_emit(builder, (IrInst){.op = IR_LOAD, .memory = {.address = place, .on_pe = is_plural}});
    return ir_temp(builder, load, type, is_plural);
}

#endif
