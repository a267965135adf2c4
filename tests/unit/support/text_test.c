#include "front_end.h"
#include "support/speller.h"
#include "support/utf8.h"

START_TEST(every_code_point_survives_utf8)
{
    for (uint32_t point = 1; point <= UNICODE_MAX; point++) {
        char bytes[UTF8_MAX_BYTES + 1] = {0};
        uint32_t back = 0;
        if (utf8_encode(bytes, point) != strlen(bytes) ||
            utf8_decode(bytes, &back) != strlen(bytes) || back != point)
            ck_abort_msg("U+%X came back as U+%X", point, back);
    }
    char euro[UTF8_MAX_BYTES] = {0};
    utf8_encode(euro, 0x20ac);
    ck_assert_str_eq(euro, "\xe2\x82\xac");
}

/* A lone tail, Latin-1, a cut sequence, overlong forms, and a value beyond Unicode. */
static const char *const malformed[] = {"\x80",     "\xe9 ",        "\xe2\x82",
                                        "\xc0\x80", "\xe0\x80\xaf", "\xf4\x90\x80\x80"};

START_TEST(malformed_utf8_is_refused)
{
    uint32_t point = 0;
    ck_assert_uint_eq(utf8_decode(malformed[_i], &point), 0);
}

static const char *const typos[][2] = {
    {"iporc", "iproc"}, {"xnetw", "xnetW"}, {"IPROC", "iproc"}, {"nxprocs", "nxproc"},
    {"xproc", "iproc"}, {"j", NULL},        {"process", NULL},  {"router", NULL},
};

START_TEST(the_speller_picks_the_nearest_word_if_it_is_near)
{
    static const char *const words[] = {"i", "iproc", "nproc", "nxproc", "xnetE", "xnetW"};
    Speller speller = {.typo = typos[_i][0]};
    for (int i = 0; i < COUNT(words); i++)
        speller_offer(&speller, words[i]);
    ck_assert_pstr_eq(speller.best, typos[_i][1]);
}

START_TEST(lines_end_as_any_system_ends_them)
{
    static const char *const lines[] = {"one", "two", "", "three", "four"};
    const SourceText *text = provide("\xef\xbb\xbfone\r\ntwo\n\rthree\rfour");
    size_t length = 0;
    for (int i = 0; i < COUNT(lines); i++) {
        const char *line = source_line(text, i + 1, &length);
        ck_assert_str_eq(arena_strndup(&arena, line, length), lines[i]);
    }
    ck_assert_ptr_null(source_line(text, 0, &length));
    ck_assert_ptr_null(source_line(text, COUNT(lines) + 1, &length));
}

START_TEST(what_is_no_regular_file_reads_as_empty)
{
    ck_assert_uint_eq(source_load(&arena, &diagnostics.sources, "")->size, 0);
    ck_assert_uint_eq(source_load(&arena, &diagnostics.sources, "/")->size, 0);
    ck_assert_uint_eq(source_load(&arena, &diagnostics.sources, "/dev/zero")->size, 0);
}

Suite *test_suite(void)
{
    TCase *tests = front_open("text");
    tcase_add_test(tests, every_code_point_survives_utf8);
    tcase_add_loop_test(tests, malformed_utf8_is_refused, 0, COUNT(malformed));
    tcase_add_loop_test(tests, the_speller_picks_the_nearest_word_if_it_is_near, 0, COUNT(typos));
    tcase_add_test(tests, lines_end_as_any_system_ends_them);
    tcase_add_test(tests, what_is_no_regular_file_reads_as_empty);
    return front_suite(tests);
}
