#include "sema/fixture.h"

static const Expr *check_statement(const char *text)
{
    const Unit *unit = check_text(
        arena_printf(&arena, "plural char c; plural double d; int n; void f(void) { %s; }", text));
    return find(unit, "f")->body->block.items[0]->expr;
}

static const Expr *undo_conversion(const Expr *expr, const char *type)
{
    ck_assert_int_eq(expr->kind, EXPR_CONVERT);
    ck_assert_str_eq(type_spelling(&arena, expr->type), type);
    return expr->operand;
}

START_TEST(the_acu_converts_before_it_broadcasts)
{
    const Expr *value = check_statement("d = n")->assign.value;
    value = undo_conversion(undo_conversion(value, "plural double"), "double");
    ck_assert_int_eq(value->kind, EXPR_SYMBOL);
}

START_TEST(only_the_pes_saturate_so_they_convert_floating_values)
{
    const Expr *value = check_statement("c = (float)n")->assign.value;
    undo_conversion(undo_conversion(value, "plural char"), "plural float");
}

START_TEST(an_update_computes_in_the_common_type)
{
    const Expr *update = check_statement("c *= d");
    ck_assert_int_eq(update->kind, EXPR_UPDATE);
    const Expr *product = undo_conversion(update->assign.value, "plural char");
    const Expr *old =
        undo_conversion(undo_conversion(product->binary.left, "plural double"), "plural int");
    ck_assert_int_eq(old->kind, EXPR_CURRENT);
}

START_TEST(a_network_is_decoded_from_its_name)
{
    const Expr *remote = check_statement("xnetcNW[n].c");
    ck_assert_int_eq(remote->remote.network, NETWORK_XNET_COPY);
    ck_assert_int_eq(remote->remote.east, -1);
    ck_assert_int_eq(remote->remote.south, -1);
    undo_conversion(remote->remote.index, "long");
}

START_TEST(a_call_is_matched_to_a_later_old_definition)
{
    const Unit *unit = check_text("void g(); void f(void) { g(1); } void g(x) plural float x; {}");
    const Expr *call = find(unit, "f")->body->block.items[0]->expr;
    ck_assert_int_eq(undo_conversion(call->call.arguments.items[0], "plural double")->kind,
                     EXPR_FLOAT);
}

START_TEST(declarations_of_one_name_share_a_symbol)
{
    const Unit *unit = check_text(
        "static int a; extern int a; int b, b; extern int c; int d; int d = 1;"
        "inline void e(void) { extern int b; } inline void g(void) {} extern void g(void);");
    ck_assert_uint_eq(unit->globals.count, 6);
    ck_assert_int_eq(find(unit, "a")->linkage, LINKAGE_INTERNAL);
    ck_assert(find(unit, "b")->is_tentative && !find(unit, "c")->is_defined);
    ck_assert(find(unit, "d")->is_defined && !find(unit, "d")->is_tentative);
    ck_assert(find(unit, "e")->is_inline_only && !find(unit, "g")->is_inline_only);
}

Suite *test_suite(void)
{
    TCase *tests = front_open("tree");
    tcase_add_test(tests, the_acu_converts_before_it_broadcasts);
    tcase_add_test(tests, only_the_pes_saturate_so_they_convert_floating_values);
    tcase_add_test(tests, an_update_computes_in_the_common_type);
    tcase_add_test(tests, a_network_is_decoded_from_its_name);
    tcase_add_test(tests, a_call_is_matched_to_a_later_old_definition);
    tcase_add_test(tests, declarations_of_one_name_share_a_symbol);
    return front_suite(tests);
}
