#include "array/request.h"
#include "array/statics.h"
#include "fixture.h"
#include "schedule/schedule.h"

#include <mpl/array.h>
#include <setjmp.h>

/* A module with `plural int counter = 5, aimed_at; plural int *plural own = &counter;` and
   `plural int *shared = &aimed_at;`. */
static int64_t counter, aimed_at, own, own_image, shared;
static const MplStatic statics[] = {{&counter, 4, 4, 4, &(const int32_t){5}},
                                    {&aimed_at, 4, 4, 0, NULL},
                                    {&own, 8, 8, 8, &own_image}};
static const MplFixup fixups[] = {{&own_image, &counter, 0, false}, {&shared, &aimed_at, 0, true}};
static MplModule module = {
    .statics = statics, .static_count = 3, .fixups = fixups, .fixup_count = 2};

static void load(void)
{
    mpl_add_module(&module);
    mpl_start(0, (char *[]){NULL});
}

static void *plane_of(const MplArray *array, const int64_t *symbol)
{
    return mpl_plane(array, array->machine.cells[*symbol]);
}

static void step(MplArray *array, const void *captures, int64_t begin, int64_t end,
                 uint64_t *results __attribute__((unused)))
{
    int32_t *values = plane_of(array, &counter);

    REQUIRE(array == mpl_current && array == *(MplArray *const *)captures);
    for (int64_t pe = begin; pe < end; pe++)
        values[pe]++;
}

static void total(MplArray *array, const void *captures __attribute__((unused)), int64_t begin,
                  int64_t end, uint64_t *results)
{
    const int32_t *values = plane_of(array, &counter);

    *results = 0;
    MPL_EACH_MEMBER (pe, mpl_active_bits(array), begin, end)
        *results += values[pe];
}

static const MplKernel stepper = {.run = step, .capture_bytes = sizeof(MplArray *)};
static const MplKernel totaller = {.run = total, .result_count = 1};

static pthread_barrier_t meeting;

/* Each round waits for the other thread with the turn in hand, so one turn for both would hang. */
static void count(void *expected)
{
    MplArray *array = mpl_current;

    REQUIRE(array == expected);
    for (int64_t round = 1; round <= 50; round++) {
        uint64_t sum;
        pthread_barrier_wait(&meeting);
        int64_t offset = mpl_heap_allocate(array, round);
        for (int i = 0; i < 3; i++)
            mpl_defer(array, &stepper, (const void *)&array);
        mpl_flush(array);
        mpl_launch(array, &totaller, NULL, &sum);
        REQUIRE((int64_t)sum == (5 + 3 * round) * array->machine.nproc);
        REQUIRE(mpl_heap_size(array, offset) >= round);
        mpl_heap_free(array, offset);
    }
}

static void *count_on(void *array)
{
    REQUIRE(mpl_current == &mpl_program_array);
    mpl_array_call(array, count, array);
    REQUIRE(mpl_current == &mpl_program_array);
    return NULL;
}

START_TEST(two_threads_run_two_arrays_at_once)
{
    if (_i)
        split_always();
    load();
    MplArray *arrays[] = {mpl_array_new(100, 37), mpl_array_new(256, 128)};
    pthread_t threads[COUNT(arrays)];

    pthread_barrier_init(&meeting, NULL, COUNT(arrays));
    for (int i = 0; i < COUNT(arrays); i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, count_on, arrays[i]), 0);
    for (int i = 0; i < COUNT(arrays); i++) {
        pthread_join(threads[i], NULL);
        ck_assert_int_eq(*(int32_t *)plane_of(arrays[i], &counter), 155);
        mpl_array_free(arrays[i]);
    }
    ck_assert_int_eq(*(int32_t *)plane_of(mpl_current, &counter), 5);
    ck_assert_int_eq(mpl_machine()->nproc, 4096);
}

static void expect_pointers(void *unused __attribute__((unused)))
{
    ck_assert_int_eq(shared, mpl_machine()->cells[aimed_at]);
    ck_assert_int_eq(*(int64_t *)plane_of(mpl_current, &own), mpl_machine()->cells[counter]);
}

/* The first array is older than the module. */
START_TEST(static_pointers_are_right_on_every_array)
{
    mpl_set_shape(1, 1);
    MplArray *early = mpl_array_new(512, 512);
    load();
    MplArray *late = mpl_array_new(5, 3);

    mpl_array_call(early, expect_pointers, NULL);
    mpl_array_call(late, expect_pointers, NULL);
    expect_pointers(NULL);
    ck_assert_int_ne(early->machine.cells[counter], late->machine.cells[counter]);
}

static jmp_buf landing;

static void jump(void *unused __attribute__((unused)))
{
    ck_assert_int_eq(mpl_machine()->active, MPL_EVERYONE);
    longjmp(landing, 1);
}

static void go_home_and_jump(void *unused)
{
    activate_some(3);
    mpl_array_call(&mpl_program_array, jump, unused);
}

START_TEST(calls_nest_and_a_jump_undoes_them)
{
    load();
    MplArray *other = mpl_array_new(5, 3);
    activate_some(2);
    int64_t active = mpl_machine()->active;

    mpl_lock();
    if (!setjmp(landing))
        mpl_array_call(other, go_home_and_jump, NULL);
    mpl_unlock();
    ck_assert_ptr_eq(mpl_current, &mpl_program_array);
    ck_assert_int_eq(mpl_machine()->active, active);
    ck_assert_int_eq(other->machine.active, MPL_EVERYONE);
    ck_assert_int_eq(pthread_mutex_trylock(&other->turn), 0);
    ck_assert_int_eq(pthread_mutex_trylock(&mpl_program_array.turn), 0);
}

static void note(MplArray *array __attribute__((unused)), const void *captures, int64_t begin,
                 int64_t end, uint64_t *results __attribute__((unused)))
{
    __atomic_fetch_add((int64_t *)captures, end - begin, __ATOMIC_RELAXED);
}

START_TEST(keeps_a_history_for_each_of_many_kernels)
{
    static MplKernel kernels[500];
    int64_t visits = 0;

    mpl_set_shape(8, 8);
    for (int i = 0; i < 2 * COUNT(kernels); i++) {
        kernels[i % COUNT(kernels)].run = note;
        mpl_launch(mpl_current, &kernels[i % COUNT(kernels)], &visits, NULL);
    }
    ck_assert_int_eq(visits, 2 * COUNT(kernels) * 64);
    ck_assert_int_eq(mpl_schedule(mpl_current)->histories.count, COUNT(kernels));
}

Suite *test_suite(void)
{
    Suite *suite;
    TCase *tests = suite_with_case(&suite, "array");

    tcase_add_loop_test(tests, two_threads_run_two_arrays_at_once, 0, 2);
    tcase_add_test(tests, static_pointers_are_right_on_every_array);
    tcase_add_test(tests, calls_nest_and_a_jump_undoes_them);
    tcase_add_test(tests, keeps_a_history_for_each_of_many_kernels);
    return suite;
}
