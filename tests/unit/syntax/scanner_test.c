#include "front_end.h"
#include "syntax/parser.tab.h"

/* `written_as` is the file before preprocessing. */
static Tokens scan(const char *text, const char *written_as)
{
    static const SourceFile file = {.path = "t.m"};
    Map words = {0};
    words_add_keywords(&arena, &words, false);
    provide(written_as);
    Scanner scanner = {&arena, &diagnostics, &words, "/own", .next = {&file, 1, 1}};
    scanner_run(&scanner, text, strlen(text));
    scanner_restore_columns(&scanner);
    return scanner.tokens;
}

static const char *const cuts[][2] = {
    {"a+++++b", "a|++|++|+|b||"},
    {"x>>=1...->", "x|>>=|1...|->||"},
    {"1e+5+0x1p-3f .5.x", "1e+5|+|0x1p-3f|.5.x||"},
    {"L'\\''u8\"a\\\"\"L \"\"", "L'\\''|u8\"a\\\"\"|L|\"\"||"},
    {"a/**/b//c\r\n\f__extension__ d", "a|b|d||"},
    {"caf\\u00e9 $x", "caf\xc3\xa9|$x||"},
    {"\"open\nnext", "\"|next||"},
};

START_TEST(the_longest_token_wins)
{
    const char *joined = "";
    Tokens tokens = scan(cuts[_i][0], "");
    VEC_EACH (token, tokens)
        joined = arena_printf(&arena, "%s%s|", joined, token->word->text);
    ck_assert_str_eq(joined, cuts[_i][1]);
}

START_TEST(mpl_words_are_names_only_in_system_headers)
{
    const Token *tokens =
        scan("all\n# 1 \"/usr/a.h\" 1 3\nall\n# 1 \"/own/mpl.h\" 1 3\nall", "").items;
    ck_assert_int_eq(tokens[0].kind, TOKEN_ALL);
    ck_assert_int_eq(tokens[1].kind, TOKEN_NAME);
    ck_assert_int_eq(tokens[2].kind, TOKEN_ALL);
}

START_TEST(line_markers_build_the_include_stack)
{
    const Token *tokens =
        scan("\n# 7 \"a \\\"b\\\"\\303\\251.h\" 1\nx\n# 3 \"t.m\" 2\n\ny", "").items;
    ck_assert_str_eq(tokens[0].location.file->path, "a \"b\"\xc3\xa9.h");
    ck_assert_int_eq(tokens[0].location.line, 7);
    ck_assert_int_eq(tokens[0].location.file->included_from.line, 2);
    ck_assert_ptr_eq(tokens[1].location.file, tokens[0].location.file->included_from.file);
    ck_assert_int_eq(tokens[1].location.line, 4);
}

START_TEST(pragma_pack_keeps_a_stack)
{
    const Token *tokens =
        scan("#pragma pack(2)\na\n#pragma pack(push, name, 8)\nb\n#pragma pack(3)\nc\n"
             "#pragma pack(pop)\nd\n#pragma pack()\ne",
             "")
            .items;
    static const int packs[] = {2, 8, 8, 2, 0};
    for (int i = 0; i < COUNT(packs); i++)
        ck_assert_int_eq(tokens[i].pack, packs[i]);
    ck_assert_ptr_nonnull(strstr(reported(), "t.m:5:1: warning: ignoring '#pragma pack'"));
}

START_TEST(columns_are_those_of_the_file_as_written)
{
    const Token *tokens = scan("a = 1 + b * c;", "a   =  NEXT(b) /**/ * c;").items;
    static const int columns[] = {1, 5, 8, 8, 13, 21, 23, 24};
    for (int i = 0; i < COUNT(columns); i++)
        ck_assert_int_eq(tokens[i].location.column, columns[i]);
}

Suite *test_suite(void)
{
    TCase *tests = front_open("scanner");
    tcase_add_loop_test(tests, the_longest_token_wins, 0, COUNT(cuts));
    tcase_add_test(tests, mpl_words_are_names_only_in_system_headers);
    tcase_add_test(tests, line_markers_build_the_include_stack);
    tcase_add_test(tests, pragma_pack_keeps_a_stack);
    tcase_add_test(tests, columns_are_those_of_the_file_as_written);
    return front_suite(tests);
}
