#include "analysis/effects.h"
#include "ir/fixture.h"
#include "llvm/kernel/kernel.h"

static const Target avx512 = {.has_mask_registers = true,
                              .vector_bytes = 64,
                              .vector_registers = 32},
                    avx2 = {.vector_bytes = 32, .vector_registers = 16};

static const struct {
    const Target *target;
    IrType type;
    int variables; /* that a loop carries; with 0 there is no loop */
    int lanes, parts;
} plans[] = {
    {&avx512, IR_I8, 0, 64, 1},  {&avx512, IR_I32, 0, 16, 1}, {&avx512, IR_I64, 0, 8, 1},
    {&avx512, IR_I32, 5, 16, 4}, {&avx512, IR_I32, 9, 16, 2}, {&avx512, IR_I16, 2, 32, 2},
    {&avx2, IR_I8, 0, 32, 1},    {&avx2, IR_I32, 5, 8, 2},    {&avx2, IR_I32, 9, 8, 1},
};

START_TEST(tiles_fill_the_registers)
{
    IrBuilder builder = start_function(0, 0);
    IrInst *inst = ir_emit(&builder, (IrInst){.op = IR_KERNEL});
    builder = ir_builder_inside(&builder, &inst->body);
    IrValue *step = unknown(&builder, plans[_i].type, true);
    if (plans[_i].variables)
        builder = ir_builder_inside(&builder, &ir_emit(&builder, (IrInst){.op = IR_LOOP})->body);
    for (int i = 0; i < plans[_i].variables; i++) {
        IrValue *v = ir_variable(&builder, plans[_i].type, true, "v");
        ir_write(&builder, v, ir_binary(&builder, IR_ADD, v, step));
    }

    effects_describe(&arena, builder.module, builder.function);
    Code acu = {.loops_by_variable = ARENA_ARRAY(&arena, const IrInst *, 16)};
    Kernel kernel = {.acu = &acu, .inst = inst};
    emit_plan_kernel(&(Emitter){.ir = builder.module,
                                .options = &(CodegenOptions){.level = 2},
                                .target = plans[_i].target},
                     &kernel);
    ck_assert_int_eq(kernel.lanes, plans[_i].lanes);
    ck_assert_int_eq(kernel.parts, plans[_i].parts);
    ck_assert_int_eq(kernel.flags, plans[_i].variables ? MPL_KERNEL_UNEVEN : 0);
}

Suite *test_suite(void)
{
    TCase *tests = front_open("tiling");
    tcase_add_loop_test(tests, tiles_fill_the_registers, 0, COUNT(plans));
    return front_suite(tests);
}
