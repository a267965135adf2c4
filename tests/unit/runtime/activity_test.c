#include "fixture.h"
#include "profile/activity.h"

START_TEST(each_pe_gets_its_own_clocks)
{
    use_shape(_i);
    int64_t nproc = mpl_machine()->nproc, total = 0;
    int64_t *wanted = calloc(nproc, sizeof *wanted);
    MplActivity activity = mpl_activity_new();

    for (int step = 0; step < 60; step++) {
        int64_t clocks = 1 + random_below(1000), count = 0, choice = random_below(5);
        if (choice == 0)
            mpl_machine()->active = MPL_EVERYONE;
        else if (choice < 4) /* else the set stays */
            activate_some(choice * choice * choice * choice);
        MPL_EACH_ACTIVE (pe) {
            wanted[pe] += clocks;
            count++;
        }
        total += clocks;
        REQUIRE(mpl_activity_add(&activity, clocks) == count);
    }
    for (int64_t pe = 0; pe < nproc; pe++)
        REQUIRE(mpl_activity_of(&activity, pe) == (double)wanted[pe] / total);
    mpl_activity_free(&activity);
    free(wanted);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite;
    TCase *tests = suite_with_case(&suite, "activity");
    tcase_add_loop_test(tests, each_pe_gets_its_own_clocks, 0, COUNT(SHAPES));
    return suite;
}
