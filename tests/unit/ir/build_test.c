#include "ir/fixture.h"
#include "ir/print.h"
#include "ir/verify.h"

static const struct {
    IrOp op;
    IrType type;
    int64_t a, b, result;
} foldings[] = {
    {IR_ADD, IR_I8, 127, 1, -128}, {IR_MUL, IR_I32, 65536, 65536, 0}, {IR_SDIV, IR_I32, -7, 2, -3},
    {IR_UDIV, IR_I8, -2, 2, 127},  {IR_SREM, IR_I64, -7, 2, -1},      {IR_UREM, IR_I16, -1, 10, 5},
    {IR_LSHR, IR_I16, -1, 15, 1},  {IR_ASHR, IR_I16, -2, 1, -1},      {IR_SHL, IR_I8, 1, 7, -128},
    {IR_SLT, IR_I32, -1, 0, 1},    {IR_ULT, IR_I32, -1, 0, 0},        {IR_ULE, IR_I8, 5, 5, 1},
};

START_TEST(constants_fold_in_their_own_width)
{
    IrBuilder builder = start_function(0, 0);
    IrValue *a = ir_integer(&builder, foldings[_i].type, foldings[_i].a);
    ck_assert(ir_is_constant(ir_binary_constant(&builder, foldings[_i].op, a, foldings[_i].b),
                             foldings[_i].result));
    ck_assert_ptr_null(builder.list->first);
}

START_TEST(what_may_fault_is_left_for_run_time)
{
    IrBuilder builder = start_function(0, 0);
    IrValue *least = ir_integer(&builder, IR_I64, INT64_MIN);
    ck_assert_int_eq(ir_binary_constant(&builder, IR_SDIV, least, 0)->kind, IR_TEMP);
    ck_assert_int_eq(ir_binary_constant(&builder, IR_SDIV, least, -1)->kind, IR_TEMP);
    ck_assert_int_eq(ir_binary_constant(&builder, IR_SHL, least, 64)->kind, IR_TEMP);
}

START_TEST(folding_keeps_plurality)
{
    IrBuilder builder = start_function(0, 0);
    IrValue *value = unknown(&builder, IR_I32, true);
    ck_assert_ptr_eq(ir_binary_constant(&builder, IR_ADD, value, 0), value);
    ck_assert(ir_binary_constant(&builder, IR_MUL, value, 0)->is_plural);
}

START_TEST(a_fixed_shape_gives_constants)
{
    IrBuilder fixed = start_function(5, 3), open = start_function(0, 0);
    ck_assert(ir_is_constant(ir_machine(&fixed, IR_NPROC), 15));
    ck_assert(ir_is_constant(ir_machine(&fixed, IR_LXPROC), 3));
    ck_assert_int_eq(ir_machine(&open, IR_NPROC)->kind, IR_MACHINE);
}

START_TEST(the_printer_shows_masks_and_networks)
{
    IrBuilder builder = start_function(0, 0);
    IrValue *v = ir_variable(&builder, IR_F32, true, "v");
    IrRemote north = {.network = IR_XNET,
                      .east = ir_zero(&builder, IR_I64),
                      .south = ir_integer(&builder, IR_I64, -1)};
    ir_write(&builder, v, ir_fetch(&builder, v, north))->mask = ir_machine(&builder, IR_CALLERS);
    ir_print(diagnostics.stream, builder.module);
    ck_assert_str_eq(reported(), "function f() {\n"
                                 "  %0 = f32 fetch %v.0 xnet[0, -1]\n"
                                 "  %v.0 = f32 move %0 where callers\n"
                                 "}\n");
}

static void expect_problem(const IrBuilder *builder, IrStage stage, const char *words)
{
    const char *problem = ir_verify(&arena, builder->function, stage);
    ck_assert_msg(problem && strstr(problem, words), "wanted '%s' in '%s'", words,
                  problem ? problem : "");
}

START_TEST(the_verifier_knows_the_stages)
{
    IrBuilder builder = start_function(0, 0);
    IrInst *branch = ir_emit(&builder, (IrInst){.op = IR_IF, .a = unknown(&builder, IR_I1, true)});
    ck_assert_ptr_null(ir_verify(&arena, builder.function, IR_STAGE_PLURAL));
    expect_problem(&builder, IR_STAGE_MASKED, "plural control");
    ir_remove(builder.list, branch);
    ck_assert_ptr_null(ir_verify(&arena, builder.function, IR_STAGE_MASKED));
    expect_problem(&builder, IR_STAGE_FUSED, "outside a kernel");
}

START_TEST(the_verifier_checks_scopes)
{
    IrBuilder builder = start_function(0, 0);
    IrBuilder inside =
        ir_builder_inside(&builder, &ir_emit(&builder, (IrInst){.op = IR_BLOCK})->body);
    ir_not(&builder, unknown(&inside, IR_I32, false));
    expect_problem(&builder, IR_STAGE_PLURAL, "out of scope");
}

START_TEST(the_verifier_checks_types_and_plurality)
{
    IrBuilder builder = start_function(0, 0);
    ir_binary(&builder, IR_ADD, unknown(&builder, IR_I32, false), unknown(&builder, IR_I8, false));
    expect_problem(&builder, IR_STAGE_PLURAL, "types do not fit");
    builder = start_function(0, 0);
    ir_write(&builder, ir_variable(&builder, IR_I32, false, "n"), unknown(&builder, IR_I32, true));
    expect_problem(&builder, IR_STAGE_PLURAL, "flows into singular");
}

Suite *test_suite(void)
{
    TCase *tests = front_open("ir");
    tcase_add_loop_test(tests, constants_fold_in_their_own_width, 0, COUNT(foldings));
    tcase_add_test(tests, what_may_fault_is_left_for_run_time);
    tcase_add_test(tests, folding_keeps_plurality);
    tcase_add_test(tests, a_fixed_shape_gives_constants);
    tcase_add_test(tests, the_printer_shows_masks_and_networks);
    tcase_add_test(tests, the_verifier_knows_the_stages);
    tcase_add_test(tests, the_verifier_checks_scopes);
    tcase_add_test(tests, the_verifier_checks_types_and_plurality);
    return front_suite(tests);
}
