#include "analysis/reaching.h"
#include "front_end.h"
#include "ir/parse.h"

/* Each body reads a variable into %9. `sees` is the constant that the one write which reaches the
   read gave it, or 0 if there is no such write. %s.1 is static. */
static const struct {
    const char *body;
    int sees;
} cases[] = {
    {"%9 = i32 move %x.0; %x.0 = i32 move 1", 0},
    {"%x.0 = i32 move 1; %x.0 = i32 move 2; %9 = i32 move %x.0; %x.0 = i32 move 3", 2},
    {"%x.0 = i32 move 1; %x.0 = i32 send 2 router[iproc]; %9 = i32 move %x.0", 0},

    {"%x.0 = i32 move 1; if $0 {; %9 = i32 move %x.0; }", 1},
    {"%x.0 = i32 move 1; if $0 {; trap; }; %9 = i32 move %x.0", 1},
    {"%x.0 = i32 move 1; if $0 {; %x.0 = i32 move 2; }; %9 = i32 move %x.0", 0},
    {"if $0 {; %x.0 = i32 move 1; } else {; %9 = i32 move %x.0; }", 0},
    {"if $0 {; %x.0 = i32 move 1; } else {; %x.0 = i32 move 2; %9 = i32 move %x.0; }", 2},
    {"%x.0 = i32 move 1; if $0 {; %9 = i32 move %x.0; } else {; %x.0 = i32 move 2; }", 1},
    {"block L0 {; if $0 {; exit -> L0; }; %x.0 = i32 move 1; }; %9 = i32 move %x.0", 0},

    {"%x.0 = i32 move 1; loop {; %9 = i32 move %x.0; }; %x.0 = i32 move 2", 1},
    {"%x.0 = i32 move 1; loop {; %9 = i32 move %x.0; %x.0 = i32 move 2; }", 0},
    {"%x.0 = i32 move 1; loop {; loop {; %9 = i32 move %x.0; }; %x.0 = i32 move 2; }", 0},
    {"loop {; %x.0 = i32 move 1; %9 = i32 move %x.0; %x.0 = i32 move 2; }", 1},

    {"label L0; %x.0 = i32 move 1; %9 = i32 move %x.0; goto -> L0", 1},
    {"goto -> L0; %x.0 = i32 move 1; label L0; %9 = i32 move %x.0", 0},
    {"goto -> L0; %x.0 = i32 move 1; loop {; %9 = i32 move %x.0; label L0; }", 0},
    {"%x.0 = i32 move 1; switch $1, 1: L1 -> L2; label L1; label L2; %9 = i32 move %x.0", 1},
    {"switch $1, 1: L1 -> L2; label L1; %x.0 = i32 move 1; label L2; %9 = i32 move %x.0", 0},
    /* The loop comes back to the switch after the second write. */
    {"%x.0 = i32 move 1; loop {; switch $1 -> L1; label L1; %9 = i32 move %x.0; "
     "%x.0 = i32 move 2; }",
     0},

    {"%x.0 = i32 move 1; all {; %9 = i32 move %x.0; }", 0},
    {"$n.2 = i32 move 1; all {; %9 = i32 move $n.2; }", 1},
    {"all {; %x.0 = i32 move 1; %9 = i32 move %x.0; }", 1},

    {"%x.0 = i32 move 1; call @f; %9 = i32 move %x.0", 1},
    {"%s.1 = i32 move 1; call @f; %9 = i32 move %s.1", 0},
    {"call @f; %s.1 = i32 move 1; %9 = i32 move %s.1; call @f", 1},
    {"%s.1 = i32 move 1; loop {; %9 = i32 move %s.1; call @f; }", 0},
};

static void find_reader(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    if (inst->dst && inst->dst->kind == IR_TEMP && inst->dst->id == 9)
        *(IrInst **)context = inst;
}

/* Returns the instruction that sets %9. */
static IrInst *analyse(const char *stage, const char *body, Reaching *reaching)
{
    char *text = arena_printf(&arena,
                              "module %s; static plural @s: 4 bytes; function f($0: i1, $1: i32) {;"
                              "variable %%s.1: i32, plane @s; %s; }",
                              stage, body);
    for (char *end; (end = strchr(text, ';'));)
        *end = '\n';
    IrModule *module = ir_parse(&arena, &diagnostics, "t.ir", text, strlen(text));
    ck_assert_msg(module, "%s", reported());
    IrFunction *function = module->functions.items[0];
    *reaching = reaching_compute(&arena, function);
    IrInst *reader = NULL;
    ir_walk(&function->body, find_reader, (void *)&reader);
    ck_assert_ptr_nonnull(reader);
    return reader;
}

START_TEST(a_write_reaches_if_it_does_on_every_path)
{
    Reaching reaching;
    const IrInst *reader = analyse("plural", cases[_i].body, &reaching);
    const IrInst *write = reaching_write(&reaching, reader, reader->a);
    ck_assert_int_eq(write ? write->a->integer : 0, cases[_i].sees);
}

START_TEST(a_masked_write_leaves_the_old_value_too)
{
    Reaching reaching;
    const IrInst *reader =
        analyse("masked", "%x.0 = i32 move 1 where callers; %9 = i32 move %x.0", &reaching);
    ck_assert_ptr_null(reaching_write(&reaching, reader, reader->a));
}

START_TEST(a_copy_keeps_its_origin_when_the_source_changes)
{
    Reaching reaching;
    const IrInst *reader = analyse("plural",
                                   "%x.0 = i32 move 1; %2 = i32 move %x.0; %y.2 = i32 move %2;"
                                   "%x.0 = i32 move 2; %9 = i32 move %y.2",
                                   &reaching);
    ck_assert(ir_is_constant(reaching_origin(&reaching, reader, reader->a), 1));
}

START_TEST(writes_are_counted_at_any_depth)
{
    Reaching reaching;
    const IrInst *reader = analyse("plural",
                                   "%x.0 = i32 move 1; loop {; %9 = i32 move %x.0; if $0 {;"
                                   "%x.0 = i32 move 2; }; %x.0 = i32 move 3; }; %x.0 = i32 move 4",
                                   &reaching);
    ck_assert_uint_eq(reaching_count_writes(&reaching, reader->parent, reader->a), 2);
}

Suite *test_suite(void)
{
    TCase *tests = front_open("reaching");
    tcase_add_loop_test(tests, a_write_reaches_if_it_does_on_every_path, 0, COUNT(cases));
    tcase_add_test(tests, a_masked_write_leaves_the_old_value_too);
    tcase_add_test(tests, a_copy_keeps_its_origin_when_the_source_changes);
    tcase_add_test(tests, writes_are_counted_at_any_depth);
    return front_suite(tests);
}
