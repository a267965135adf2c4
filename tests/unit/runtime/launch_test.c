#include "fixture.h"

#include <fenv.h>
#include <pthread.h>

/* Counts each PE's visits. `spin` makes it as slow as is wanted. */
typedef struct Visit {
    int32_t *visits;
    int64_t spin;
} Visit;

static void visit(MplArray *array __attribute__((unused)), const void *captures, int64_t begin,
                  int64_t end, uint64_t *results)
{
    const Visit *v = captures;

    REQUIRE(begin < end && begin % MPL_GRAIN == 0 && end % MPL_GRAIN == 0);
    for (volatile int64_t i = 0; i < v->spin * (end - begin); i++)
        continue;
    for (int64_t pe = begin; pe < end; pe++)
        v->visits[pe]++;
    results[0] = end - begin;
    results[1] = -end;
    results[2] = begin ? (uint64_t)-begin : 1;
    results[3] = begin ? 0 : 2;
    results[4] = 42;
}

static MplKernel visitor = {
    .run = visit,
    .cost = 8,
    .result_count = 5,
    .results = {{MPL_COMBINE_ADD, MPL_SIGNED},
                {MPL_COMBINE_MIN, MPL_SIGNED},
                {MPL_COMBINE_MIN, MPL_UNSIGNED},
                {MPL_COMBINE_OR, MPL_UNSIGNED},
                {MPL_COMBINE_MAX, MPL_SIGNED}},
};

static void visit_often(int launches, int64_t spin)
{
    int64_t end = mpl_round_up(mpl_machine()->nproc, MPL_GRAIN);
    Visit captures = {mpl_plane(mpl_current, mpl_heap_allocate(mpl_current, sizeof(int32_t))),
                      spin};

    for (int i = 0; i < launches; i++) {
        uint64_t results[5];
        mpl_launch(mpl_current, &visitor, &captures, results);
        REQUIRE(memcmp(results, (uint64_t[]){end, -end, 1, 2, 42}, sizeof results) == 0);
    }
    for (int64_t pe = 0; pe < end; pe++)
        REQUIRE(captures.visits[pe] == launches);
}

static const int FLAGS[] = {0, MPL_KERNEL_UNEVEN, MPL_KERNEL_SERIAL, MPL_KERNEL_ORDERED,
                            MPL_KERNEL_ORDERED | MPL_KERNEL_UNEVEN};

START_TEST(a_split_kernel_visits_each_pe_once)
{
    split_always();
    visitor.flags = FLAGS[_i];
    for (int shape = 0; shape < COUNT(SHAPES); shape++) {
        use_shape(shape);
        visit_often(5, 0);
    }
}

/* Whatever the launcher decides as a kernel's length changes, the results are the same. */
START_TEST(a_kernel_of_changing_length_visits_each_pe_once)
{
    visitor.flags = FLAGS[_i];
    for (int shape = 0; shape < COUNT(SHAPES); shape++) {
        use_shape(shape);
        visit_often(2, 200);
        visit_often(500, 0);
        visit_often(50, 5);
    }
}

/* Notes who ran each grain, and gives a sum whose rounding depends on its order. */
typedef struct Trace {
    pthread_t threads[1024];
    int roundings[1024];
} Trace;

static void trace(MplArray *array __attribute__((unused)), const void *captures, int64_t begin,
                  int64_t end, uint64_t *results)
{
    Trace *t = (Trace *)captures;

    for (int64_t grain = begin / MPL_GRAIN; grain < end / MPL_GRAIN; grain++) {
        t->threads[grain] = pthread_self();
        t->roundings[grain] = fegetround();
    }
    memcpy(results, &(float){1e6F / (float)(begin + 3)}, sizeof(float));
}

static float run_trace(Trace *t, int flags)
{
    MplKernel kernel = {.run = trace, .flags = flags, .result_count = 1};
    uint64_t result;
    float sum;

    kernel.results[0] = (MplResult){MPL_COMBINE_ADD, MPL_FLOAT};
    mpl_launch(mpl_current, &kernel, t, &result);
    memcpy(&sum, &result, sizeof sum);
    return sum;
}

START_TEST(floating_results_combine_section_by_section)
{
    static Trace t;
    float expected = 0;

    if (_i)
        split_always();
    mpl_set_shape(255, 255);
    for (int begin = 0; begin < 255 * 255; begin += MPL_REDUCE_SECTION)
        expected += 1e6F / (float)(begin + 3);
    ck_assert_float_eq(run_trace(&t, MPL_KERNEL_ORDERED), expected);
}

START_TEST(shares_stay_with_their_threads_and_off_each_others_lines)
{
    static Trace first, second;
    int changes = 0;

    split_always();
    mpl_set_shape(256, 256);
    run_trace(&first, 0);
    fesetround(FE_UPWARD);
    run_trace(&second, 0);
    for (int grain = 0; grain < 1024; grain++) {
        REQUIRE(pthread_equal(first.threads[grain], second.threads[grain]));
        REQUIRE(second.roundings[grain] == FE_UPWARD);
        if (grain && !pthread_equal(first.threads[grain], first.threads[grain - 1])) {
            ck_assert_int_eq(grain * MPL_GRAIN % 512, 0);
            changes++;
        }
    }
    ck_assert_int_eq(changes, 2);

    run_trace(&first, MPL_KERNEL_SERIAL);
    for (int grain = 0; grain < 1024; grain++)
        REQUIRE(pthread_equal(first.threads[grain], pthread_self()));
}

START_TEST(both_sides_of_a_fork_go_on)
{
    int status;

    split_always();
    mpl_set_shape(64, 64);
    visit_often(3, 0);
    pid_t child = fork();
    visit_often(3, 0);
    if (child == 0)
        _exit(0);
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(status, 0);
}

static void divide(MplArray *array __attribute__((unused)), const void *captures, int64_t begin,
                   int64_t end, uint64_t *results)
{
    (void)captures;
    *results = end;
    if (begin > 0)
        mpl_fault(&(MplSite){"k.m", 3}, MPL_FAULT_DIVIDE, 4000, 0);
}

static void launch_divide(void)
{
    mpl_launch(mpl_current, &(MplKernel){.run = divide}, NULL, NULL);
}

START_TEST(only_one_of_several_faulting_workers_speaks)
{
    split_always();
    mpl_set_shape(64, 64);
    expect_fault(launch_divide, "k.m:3: error: division by zero on PE 4000");
}

Suite *test_suite(void)
{
    Suite *suite;
    TCase *tests = suite_with_case(&suite, "launch");

    tcase_add_loop_test(tests, a_split_kernel_visits_each_pe_once, 0, COUNT(FLAGS));
    tcase_add_loop_test(tests, a_kernel_of_changing_length_visits_each_pe_once, 0, COUNT(FLAGS));
    tcase_add_loop_test(tests, floating_results_combine_section_by_section, 0, 2);
    tcase_add_test(tests, shares_stay_with_their_threads_and_off_each_others_lines);
    tcase_add_test(tests, both_sides_of_a_fork_go_on);
    tcase_add_test(tests, only_one_of_several_faulting_workers_speaks);
    return suite;
}
