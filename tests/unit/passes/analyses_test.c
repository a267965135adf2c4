#include "analysis/address.h"
#include "analysis/ranges.h"
#include "ir/fixture.h"
#include "passes/kernels/hazards.h"

static Pass pass;

static Pass *pass_for(const IrBuilder *builder)
{
    static const PassOptions options = {.level = 2};
    pass = (Pass){.module = builder->module, .options = &options};
    return &pass;
}

static void free_scratch(void)
{
    arena_free(&pass.scratch);
}

START_TEST(an_address_is_a_root_and_constants)
{
    IrBuilder builder = start_function(0, 0);
    IrObject *rows = ir_local(&builder, "rows", 240, 4, true);
    IrValue *start = ir_binary_constant(&builder, IR_OFFSET, ir_address(&builder, rows), 8);
    IrValue *row =
        ir_binary(&builder, IR_OFFSET, start,
                  ir_binary_constant(&builder, IR_MUL, unknown(&builder, IR_I64, false), 24));
    IrAddress address = address_of(ir_binary_constant(&builder, IR_OFFSET, row, 4));
    ck_assert_ptr_eq(address.object, rows);
    ck_assert_ptr_eq(address.root, row);
    ck_assert_int_eq(address.from_root, 4);
    ck_assert_int_eq(address.from_object, 12);
    ck_assert_int_eq(address.stride, 24);
}

static const struct {
    IrOp op;
    int64_t operand, low, high;
    IrType fits;
} byte_ranges[] = {
    {IR_ADD, 1, 1, 256, IR_I16}, {IR_SUB, 128, -128, 127, IR_I8}, {IR_MUL, -3, -765, 0, IR_I16},
    {IR_AND, 15, 0, 15, IR_I8},  {IR_ASHR, 4, 0, 15, IR_I8},      {IR_SREM, 10, 0, 9, IR_I8},
};

START_TEST(ranges_follow_arithmetic_on_a_byte)
{
    IrBuilder builder = start_function(0, 0);
    IrValue *byte = ir_resize(&builder, unknown(&builder, IR_I8, true), IR_I32, false);
    IrValue *result =
        ir_binary_constant(&builder, byte_ranges[_i].op, byte, byte_ranges[_i].operand);
    Range range = ranges_of(ranges_compute(&arena, builder.module), result);
    ck_assert_int_eq(range.low, byte_ranges[_i].low);
    ck_assert_int_eq(range.high, byte_ranges[_i].high);
    ck_assert_int_eq(range_type(range), byte_ranges[_i].fits);
}

START_TEST(a_variable_that_keeps_growing_gets_its_whole_type)
{
    IrBuilder builder = start_function(0, 0);
    IrValue *v = ir_variable(&builder, IR_I32, true, "v");
    ir_write(&builder, v, ir_binary_constant(&builder, IR_ADD, ir_read(&builder, v), 1));
    ck_assert_int_eq(ranges_of(ranges_compute(&arena, builder.module), v).high, INT32_MAX);
}

START_TEST(a_masked_write_keeps_the_old_value_alive)
{
    IrBuilder builder = start_function(0, 0);
    IrValue *v = ir_variable(&builder, IR_I32, true, "v"), *zero = ir_zero(&builder, IR_I32);
    IrInst *block = ir_emit(&builder, (IrInst){.op = IR_BLOCK});
    ir_write(&builder, v, zero)->mask = _i ? ir_machine(&builder, IR_CALLERS) : NULL;
    ir_emit(&builder,
            (IrInst){.op = IR_STORE,
                     .memory = {.address = ir_zero(&builder, IR_I64), .value = v, .on_pe = true}});
    Liveness liveness = liveness_compute(&arena, builder.function, LIVENESS_OF_ARRAY);
    ck_assert_int_eq(liveness_has(liveness.after[block->id], v), _i);
}

START_TEST(a_fetch_may_come_before_a_write_but_not_after)
{
    IrBuilder builder = start_function(0, 0);
    IrValue *v = ir_variable(&builder, IR_I32, true, "v"), *one = ir_integer(&builder, IR_I64, 1);
    IrRemote remote = {.network = IR_XNET, .east = one, .south = one};
    IrValue *first = ir_fetch(&builder, v, remote);
    IrInst *write = ir_write(&builder, v, first), *second = ir_fetch(&builder, v, remote)->def;
    Hazards hazards = hazards_new(pass_for(&builder), builder.function);
    ck_assert_ptr_null(hazards_admit(&hazards, builder.list, first->def));
    ck_assert_ptr_null(hazards_admit(&hazards, builder.list, write));
    ck_assert_ptr_nonnull(hazards_admit(&hazards, builder.list, second));
    hazards_reset(&hazards);
    ck_assert_ptr_null(hazards_admit(&hazards, builder.list, second));
}

Suite *test_suite(void)
{
    TCase *tests = front_open("analyses");
    tcase_add_checked_fixture(tests, NULL, free_scratch);
    tcase_add_test(tests, an_address_is_a_root_and_constants);
    tcase_add_loop_test(tests, ranges_follow_arithmetic_on_a_byte, 0, COUNT(byte_ranges));
    tcase_add_test(tests, a_variable_that_keeps_growing_gets_its_whole_type);
    tcase_add_loop_test(tests, a_masked_write_keeps_the_old_value_alive, 0, 2);
    tcase_add_test(tests, a_fetch_may_come_before_a_write_but_not_after);
    return front_suite(tests);
}
