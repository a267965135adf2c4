#include "fixture.h"

enum { GRAINS = 40, PES = GRAINS * MPL_GRAIN };

/* Grains 3, 5 and 6 have members, and then only grain 30. */
static const uint64_t set[GRAINS] = {[3] = 1, [5] = UINT64_C(1) << 63, [6] = 4, [30] = 8};

static const struct {
    int64_t begin, end, gap;
    MplStretch found;
} searches[] = {
    {0, PES, 0, {192, 256}},   {0, PES, 1, {192, 448}},     {0, PES, 8, {192, 448}},
    {256, PES, 0, {320, 448}}, {448, PES, 8, {1920, 1984}}, {1984, PES, 0, {PES, PES}},
    {0, 192, 3, {192, 192}},   {200, 344, 1, {200, 344}},   {1920, 1984, 8, {1920, 1984}},
};

START_TEST(finds_the_first_stretch)
{
    MplStretch found =
        mpl_first_stretch(set, searches[_i].begin, searches[_i].end, searches[_i].gap);

    ck_assert_int_eq(found.begin, searches[_i].found.begin);
    ck_assert_int_eq(found.end, searches[_i].found.end);
}

Suite *test_suite(void)
{
    Suite *suite;
    TCase *tests = suite_with_case(&suite, "sparse");

    tcase_add_loop_test(tests, finds_the_first_stretch, 0, COUNT(searches));
    return suite;
}
