#include "front_end.h"

static const SourceFile file = {.path = "t.m"};
static const SourceFile system_file = {.path = "system.h", .is_system = true};

static void report(Severity severity, const SourceFile *where, int column)
{
    diag_report(&diagnostics, severity, (Location){where, 1, column}, "%s", "text");
}

START_TEST(the_caret_follows_tabs_and_wide_letters)
{
    provide("\t\xc3\xa9 = name;");
    report(SEVERITY_ERROR, &file, 7);
    ck_assert_str_eq(reported(), "t.m:1:7: error: text\n"
                                 "    1 | \t\xc3\xa9 = name;\n"
                                 "      | \t    ^~~~\n");
}

START_TEST(an_excerpt_is_short_and_holds_no_control_codes)
{
    provide(arena_printf(&arena, "%5000s\033[2J%5000s", "x", "y"));
    report(SEVERITY_ERROR, &file, 5000);
    ck_assert_uint_lt(strlen(reported()), 500);
    ck_assert_ptr_nonnull(strstr(reported(), "x [2J"));
}

START_TEST(colour_comes_only_on_request)
{
    report(SEVERITY_ERROR, NULL, 0);
    ck_assert_str_eq(reported(), "mplc: error: text\n");
    diagnostics.use_color = true;
    report(SEVERITY_ERROR, NULL, 0);
    ck_assert_ptr_nonnull(strstr(reported(), "\033[1;31merror: "));
}

static const struct {
    Severity severity;
    bool is_system, suppress, all, are_errors;
    const char *shown_as;
} filters[] = {
    {SEVERITY_WARNING, .shown_as = "warning"},
    {SEVERITY_WARNING, .is_system = true},
    {SEVERITY_WARNING, .suppress = true, .are_errors = true},
    {SEVERITY_WARNING, .are_errors = true, .shown_as = "error"},
    {SEVERITY_ADVICE, .are_errors = true},
    {SEVERITY_ADVICE, .all = true, .shown_as = "warning"},
    {SEVERITY_ERROR, .is_system = true, .suppress = true, .shown_as = "error"},
};

START_TEST(options_filter_a_diagnostic_and_its_note)
{
    const char *shown_as = filters[_i].shown_as;
    diagnostics.suppress_warnings = filters[_i].suppress;
    diagnostics.all_warnings = filters[_i].all;
    diagnostics.warnings_are_errors = filters[_i].are_errors;
    report(filters[_i].severity, filters[_i].is_system ? &system_file : &file, 1);
    report(SEVERITY_NOTE, &file, 1);
    if (shown_as)
        ck_assert(strstr(reported(), shown_as) && strstr(reported(), "note"));
    else
        ck_assert_str_eq(reported(), "");
    ck_assert_int_eq(diagnostics.error_count, shown_as && shown_as[0] == 'e');
}

START_TEST(a_flood_of_errors_is_counted_but_cut_off)
{
    for (int i = 0; i < 2 * DIAG_MAX_ERRORS; i++)
        report(SEVERITY_ERROR, NULL, 0);
    ck_assert_int_eq(diagnostics.error_count, 2 * DIAG_MAX_ERRORS);
    ck_assert_str_eq(reported() + DIAG_MAX_ERRORS * strlen("mplc: error: text\n"),
                     "mplc: too many errors; the rest are not shown\n");
}

Suite *test_suite(void)
{
    TCase *tests = front_open("diagnostics");
    tcase_add_test(tests, the_caret_follows_tabs_and_wide_letters);
    tcase_add_test(tests, an_excerpt_is_short_and_holds_no_control_codes);
    tcase_add_test(tests, colour_comes_only_on_request);
    tcase_add_loop_test(tests, options_filter_a_diagnostic_and_its_note, 0, COUNT(filters));
    tcase_add_test(tests, a_flood_of_errors_is_counted_but_cut_off);
    return front_suite(tests);
}
