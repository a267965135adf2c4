#include "driver/options.h"

#include <check.h>
#include <string.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

static Arena arena;
static Options options;

static void free_arena(void)
{
    arena_free(&arena);
}

/* Parses a command line whose words are separated by spaces. */
static const char *try_parse(const char *line)
{
    char **words = ARENA_ARRAY(&arena, char *, strlen(line) + 1), **next = words;
    char *rest = arena_printf(&arena, "%s", line);
    while ((*next = strtok_r(rest, " ", &rest)))
        next++;
    return options_parse(&arena, words, &options);
}

static void parse(const char *line)
{
    const char *error = try_parse(line);
    ck_assert_msg(!error, "%s: %s", line, error);
}

static const char *joined(Words words)
{
    const char *text = "";
    VEC_EACH (word, words)
        text = arena_printf(&arena, "%s%s%s", text, *text ? " " : "", *word);
    return text;
}

/* The inputs, each after a letter for its kind. */
static const char *inputs(void)
{
    Words words = {0};
    VEC_EACH (input, options.inputs)
        VEC_PUSH(&arena, words, arena_printf(&arena, "%c:%s", "mcfbl"[input->kind], input -> text));
    return joined(words);
}

START_TEST(defaults_are_a_fast_native_executable)
{
    parse("a.m");
    ck_assert_int_eq(options.goal, GOAL_LINK);
    ck_assert_int_eq(options.passes.level, 2);
    ck_assert_int_eq(options.codegen.level, 2);
    ck_assert_ptr_null(options.codegen.cpu);
    ck_assert(!options.codegen.contract && !options.codegen.fast_math && !options.width);
    ck_assert_str_eq(joined(options.c_flags), "-O2");
}

START_TEST(inputs_keep_their_order)
{
    parse("a.m -lz b.c -l png -lm x.o -Wl,-E y.a d.s -x mpl e.c -xc f.m -x none g.m defs.h");
    ck_assert_str_eq(inputs(),
                     "m:a.m l:-lz c:b.c l:-lpng b:x.o l:-Wl,-E b:y.a f:d.s m:e.c c:f.m m:g.m");
}

START_TEST(flags_reach_the_tools_that_need_them)
{
    parse("-DA=1 -U B -I inc -Llib -g -O1 -Wshadow -pthread -flto -march=x86-64 -s a.m");
    ck_assert_str_eq(joined(options.cpp_flags), "-DA=1 -U B -I inc -pthread");
    ck_assert_str_eq(joined(options.c_flags),
                     "-DA=1 -U B -I inc -g -Wshadow -pthread -march=x86-64 -O1");
    ck_assert_str_eq(joined(options.link_flags), "-Llib -pthread -s");
}

START_TEST(the_earliest_stop_wins)
{
    parse("-E -c a.m");
    ck_assert_int_eq(options.goal, GOAL_PREPROCESS);
    parse("-c -S a.m");
    ck_assert_int_eq(options.goal, GOAL_ASSEMBLY);
    parse("-MM a.m");
    ck_assert_int_eq(options.goal, GOAL_PREPROCESS);
    parse("-v");
    ck_assert_int_eq(options.goal, GOAL_VERSION);
}

START_TEST(the_last_setting_wins)
{
    parse("-g -g0 -Werror -Wno-error -ffp-contract=fast -ffp-contract=off -ansi -std=c11 a.m");
    ck_assert(!options.has_debug_info && !options.warnings_are_errors);
    ck_assert(!options.codegen.contract && !options.is_c89);
    parse("-g3 -Werror -ffp-contract=fast -std=gnu89 -Ofast --shape=1x1 --shape=16384x16384 a.m");
    ck_assert(options.has_debug_info && options.warnings_are_errors);
    ck_assert(options.codegen.contract && options.is_c89 && options.codegen.fast_math);
    ck_assert_int_eq(options.width, 16384);
    parse("-Ofast -O2 a.m");
    ck_assert(!options.codegen.fast_math);
    parse("-fno-fast-math -Ofast a.m");
    ck_assert(!options.codegen.fast_math);
}

START_TEST(run_leaves_the_words_after_the_file_alone)
{
    parse("run -O0 -lz prog.m -o run --help");
    ck_assert(options.is_run);
    ck_assert_int_eq(options.goal, GOAL_LINK);
    ck_assert_str_eq(inputs(), "l:-lz m:prog.m");
    ck_assert_str_eq(options.run_arguments[0], "-o");
    ck_assert_str_eq(options.run_arguments[2], "--help");
    ck_assert_ptr_null(options.run_arguments[3]);
}

START_TEST(each_optimization_has_a_switch)
{
#define X(constant, name, help) \
    parse("-fno-" name " a.m"); \
    ck_assert_uint_eq(options.passes.disabled, UINT64_C(1) << OPTIMIZE_##constant);
    OPTIMIZATIONS(X)
#undef X
}

static const struct {
    const char *flag;
    int level;
} levels[] = {{"-O", 1},  {"-O0", 0}, {"-O3", 3},   {"-O4", 3},
              {"-Os", 2}, {"-Og", 1}, {"-Omax", 3}, {"-Ofast", 3}};

START_TEST(levels_are_ccs)
{
    parse(arena_printf(&arena, "%s a.m", levels[_i].flag));
    ck_assert_int_eq(options.passes.level, levels[_i].level);
    ck_assert_int_eq(options.codegen.level, levels[_i].level);
}

static const struct {
    const char *line;
    World world;
} worlds[] = {
    {"a.m b.m -lm -L. -s", WORLD_CLOSED},
    {"a.m b.c", WORLD_WITH_C},
    {"a.m b.c c.o", WORLD_OPEN},
    {"a.m -lz", WORLD_OPEN},
    {"a.m -rdynamic", WORLD_OPEN},
    {"a.m b.s", WORLD_OPEN},
    {"-c a.m", WORLD_OPEN},
    {"-S a.m", WORLD_OPEN},
    {"-shared a.m", WORLD_OPEN},
};

START_TEST(the_world_follows_from_the_inputs)
{
    parse(worlds[_i].line);
    ck_assert_int_eq(options_world(&options), worlds[_i].world);
}

static const struct {
    const char *line, *message;
} mistakes[] = {
    {"", "no input files"},
    {"-lz", "no input files"},
    {"run", "no input files"},
    {"a.m -o", "'-o' needs a value"},
    {"a.m --frobnicate", "unknown option '--frobnicate'"},
    {TARGET_IS_AARCH64 ? "a.m -fsigned-char" : "a.m -funsigned-char", "unknown option"},
    {"a.m -fvisibility=", "expected default, protected, hidden or internal"},
    {"a.m -m32", "unknown option"},
    {"a.m -cc", "unknown option"},
    {"a.m -O22", "invalid '-O22'"},
    {"a.m -x ada", "invalid '-x ada': expected mpl, c or none"},
    {"a.m --emit=", "expected ast, ir, llvm, opencl or signatures"},
    {"a.m -ffp-contract=yes", "expected off, on or fast"},
    {"a.m --shape=64", "positive width and height"},
    {"a.m --shape=0x4", "positive width and height"},
    {"a.m --shape=4x-4", "positive width and height"},
    {"a.m --shape=4x4x4", "positive width and height"},
    {"a.m --shape=32769x32768", "at most 1073741824 PEs"},
    {"a.m --shape=99999999999999999999x99999999999999999999", "at most 1073741824 PEs"},
    {"-c a.m b.c -o x.o", "several files"},
    {"--header a.c", "need an MPL source"},
    {"run -c a.m", "'mplc run' leaves no file"},
    {"-static a.m", "-static is not supported"},
};

START_TEST(mistakes_are_named)
{
    const char *error = try_parse(mistakes[_i].line);
    ck_assert_msg(error && strstr(error, mistakes[_i].message), "'%s' gave: %s", mistakes[_i].line,
                  error ? error : "no error");
}

Suite *test_suite(void)
{
    TCase *tests = tcase_create("options");
    tcase_add_checked_fixture(tests, NULL, free_arena);
    tcase_add_test(tests, defaults_are_a_fast_native_executable);
    tcase_add_test(tests, inputs_keep_their_order);
    tcase_add_test(tests, flags_reach_the_tools_that_need_them);
    tcase_add_test(tests, the_earliest_stop_wins);
    tcase_add_test(tests, the_last_setting_wins);
    tcase_add_test(tests, run_leaves_the_words_after_the_file_alone);
    tcase_add_test(tests, each_optimization_has_a_switch);
    tcase_add_loop_test(tests, levels_are_ccs, 0, COUNT(levels));
    tcase_add_loop_test(tests, the_world_follows_from_the_inputs, 0, COUNT(worlds));
    tcase_add_loop_test(tests, mistakes_are_named, 0, COUNT(mistakes));
    Suite *suite = suite_create("driver");
    suite_add_tcase(suite, tests);
    return suite;
}
