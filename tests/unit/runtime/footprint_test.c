#include "fixture.h"
#include "schedule/footprint.h"

static const MplMachine machine = {.nxproc = 10, .nyproc = 100};

static MplFootprint footprint_of(const MplAccess *accesses, int count, const int64_t *captures)
{
    return mpl_footprint(&machine, &(MplKernel){.accesses = accesses, .access_count = count},
                         captures);
}

static const int64_t distances[][2] = {{0, 0}, {-3, 3}, {98, 2}, {50, 50}, {-1001, 1}};

START_TEST(a_captured_distance_counts_the_shorter_way_round)
{
    MplAccess access = {.map = MPL_MAP_XNET, .south = {0, 0, sizeof(int64_t)}};
    ck_assert_int_eq(footprint_of(&access, 1, distances[_i]).rows, distances[_i][1]);
}

START_TEST(bytes_that_accesses_share_count_once)
{
    const MplAccess accesses[] = {{.base = {0, 0, 8}, .bytes = 8},
                                  {.base = {4, 0, 8}, .bytes = 8, .flags = MPL_ACCESS_WRITES},
                                  {.base = {40, 0, 8}, .bytes = 1},
                                  {.base = {0, 8, 8}, .bytes = 4, .flags = MPL_ACCESS_POINTED},
                                  {.base = {0, 16, 8}, .bytes = 99, .flags = MPL_ACCESS_ON_ACU}};
    MplFootprint footprint = footprint_of(accesses, COUNT(accesses), (int64_t[3]){0});
    ck_assert_int_eq(footprint.named_bytes, 13);
    ck_assert_int_eq(footprint.pointed_bytes, 4);
    ck_assert_int_eq(footprint.rows, 0);
}

START_TEST(a_gather_has_no_bound)
{
    ck_assert_int_gt(footprint_of(&(MplAccess){.map = MPL_MAP_ANY}, 1, NULL).rows, MPL_MAX_REACH);
}

Suite *test_suite(void)
{
    Suite *suite;
    TCase *tests = suite_with_case(&suite, "footprint");
    tcase_add_loop_test(tests, a_captured_distance_counts_the_shorter_way_round, 0,
                        COUNT(distances));
    tcase_add_test(tests, bytes_that_accesses_share_count_once);
    tcase_add_test(tests, a_gather_has_no_bound);
    return suite;
}
