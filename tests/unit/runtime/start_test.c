#include "array/statics.h"
#include "fixture.h"

static char *arguments[] = {"program", "9", NULL};

static void start(void)
{
    mpl_start(2, arguments);
}

static void expect_shape(int width, int height)
{
    int actual_width, actual_height;

    mpl_get_shape(&actual_width, &actual_height);
    ck_assert_int_eq(actual_width, width);
    ck_assert_int_eq(actual_height, height);
}

START_TEST(defaults_to_64_by_64)
{
    setenv("MPL_SHAPE", "", true);
    start();
    expect_shape(64, 64);
}

START_TEST(takes_the_shape_from_the_environment)
{
    setenv("MPL_SHAPE", "1920x1080", true);
    start();
    expect_shape(1920, 1080);
}

static const struct {
    const char *variable, *value, *message;
} BAD_SETTINGS[] = {
    {"MPL_SHAPE", "64", "MPL_SHAPE is '64', but a shape is WIDTHxHEIGHT"},
    {"MPL_SHAPE", "64x", "a shape is"},
    {"MPL_SHAPE", "x64", "a shape is"},
    {"MPL_SHAPE", "4x4x4", "a shape is"},
    {"MPL_SHAPE", "-4x-4", "a shape is"},
    {"MPL_SHAPE", "0x4", "at least 1"},
    {"MPL_SHAPE", "32769x32768", "at most 1073741824 PEs"},
    {"MPL_SHAPE", "4294967297x1", "at most 1073741824 PEs"},
    {"MPL_SHAPE", "99999999999999999999x99999999999999999999", "at most 1073741824 PEs"},
    {"MPL_THREADS", "0", "MPL_THREADS is '0'"},
    {"MPL_THREADS", "two", "MPL_THREADS is 'two'"},
    {"MPL_SPLIT", "yes", "MPL_SPLIT is 'yes'"},
};

START_TEST(refuses_a_bad_setting)
{
    setenv(BAD_SETTINGS[_i].variable, BAD_SETTINGS[_i].value, true);
    expect_fault(start, BAD_SETTINGS[_i].message);
}

static void set_another_shape(void)
{
    mpl_set_shape(4, 8);
}

START_TEST(a_compiled_shape_binds)
{
    static MplModule loose, fixed = {.width = 8, .height = 4}, other = {.width = 2, .height = 2};
    mpl_add_module(&loose);
    mpl_add_module(&fixed);

    setenv("MPL_SHAPE", "4x8", true);
    expect_fault(start,
                 "MPL_SHAPE gives the shape 4x8, but the code was compiled with --shape=8x4");
    unsetenv("MPL_SHAPE");
    start();
    expect_shape(8, 4);
    expect_fault(set_another_shape, "mpl_set_shape gives the shape 4x8, but");
    mpl_add_module(&other);
    expect_fault(start, "--shape=2x2");
}

static int hook_calls;

static void widen(int argc, char **argv, int *width, int *height)
{
    hook_calls++;
    *width = strtol(argv[argc - 1], NULL, 10);
    *height *= 2;
}

START_TEST(the_hook_runs_once_and_sees_the_default)
{
    static MplModule module = {.choose_shape = widen};
    mpl_add_module(&module);
    setenv("MPL_SHAPE", "5x3", true);

    arguments[1] = "-1";
    expect_fault(start, "mpl_choose_shape gives the shape -1x6");
    arguments[1] = "9";
    start();
    start();
    expect_shape(9, 6);
    ck_assert_int_eq(hook_calls, 1);
}

START_TEST(the_shape_cannot_change_under_a_function)
{
    start();
    mpl_machine()->stack_top += MPL_FRAME_ALIGN;
    expect_fault(set_another_shape, "while an MPL function runs");
}

/* Two files define `text` with different sizes; the second has a typed array, and a pointer into
   `text` whose first value needs the fixup. */
static int64_t text_symbol[4], shorts_symbol, pointer_symbol, pointer_image;
static const short shorts_image[] = {0, -2, 3};
static const MplStatic first_statics[] = {{text_symbol, 7, 1, 0, "abcdef"}};
static const MplStatic second_statics[] = {{text_symbol, 32, 16, 0, NULL},
                                           {&shorts_symbol, 6, 2, 2, shorts_image},
                                           {&pointer_symbol, 8, 8, 8, &pointer_image}};
static const MplFixup fixups[] = {{&pointer_image, text_symbol, 2, false}};

static int64_t offset_of(const int64_t *symbol)
{
    return mpl_machine()->cells[*symbol];
}

static void expect_first_values(void)
{
    for (int64_t pe = 0; pe < mpl_machine()->nproc; pe++) {
        char text[32];
        MPL_ON_PES(get, (MplStrip){pe, 1, offset_of(text_symbol), sizeof text}, text, 0);
        REQUIRE(memcmp(text, (char[32]){"abcdef"}, sizeof text) == 0);
        for (int i = 0; i < 3; i++)
            REQUIRE(((short *)mpl_plane(mpl_current, offset_of(&shorts_symbol) + 2 * i))[pe] ==
                    shorts_image[i]);
        REQUIRE(((int64_t *)mpl_plane(mpl_current, offset_of(&pointer_symbol)))[pe] ==
                offset_of(text_symbol) + 2);
    }
}

START_TEST(statics_get_their_first_values_on_every_shape)
{
    static MplModule first = {.statics = first_statics, .static_count = 1};
    static MplModule second = {
        .statics = second_statics, .static_count = 3, .fixups = fixups, .fixup_count = 1};
    mpl_add_module(&first);
    mpl_add_module(&second);
    start();

    for (int i = 0; i < COUNT(SHAPES); i++) {
        expect_first_values();
        ck_assert_int_eq(offset_of(text_symbol) % 16, 0);
        ck_assert_int_eq(mpl_statics_find(mpl_current, (char *)text_symbol + 20),
                         offset_of(text_symbol) + 20);
        *mpl_byte(mpl_current, 0, offset_of(text_symbol) + 9) = 'x';
        use_shape(i);
    }
    ck_assert_int_eq(mpl_statics_find(mpl_current, &first), 0);
}

Suite *test_suite(void)
{
    Suite *suite;
    TCase *tests = suite_with_case(&suite, "start");

    tcase_add_test(tests, defaults_to_64_by_64);
    tcase_add_test(tests, takes_the_shape_from_the_environment);
    tcase_add_loop_test(tests, refuses_a_bad_setting, 0, COUNT(BAD_SETTINGS));
    tcase_add_test(tests, a_compiled_shape_binds);
    tcase_add_test(tests, the_hook_runs_once_and_sees_the_default);
    tcase_add_test(tests, the_shape_cannot_change_under_a_function);
    tcase_add_test(tests, statics_get_their_first_values_on_every_shape);
    return suite;
}
