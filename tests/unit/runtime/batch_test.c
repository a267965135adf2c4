#include "fixture.h"

#include <stddef.h>

/* A step checks that all that it might read has had every earlier step and no later one. Its own
   turn may have come already, as a real kernel would write that to another plane. */
typedef struct Step {
    int32_t *done;
    int32_t number, reach;
    uint32_t partner;
} Step;

static void require_ready(const Step *step, int64_t pe)
{
    int32_t done = __atomic_load_n(&step->done[pe], __ATOMIC_RELAXED);
    REQUIRE(done == step->number || done == step->number + 1);
}

static void run(MplArray *array __attribute__((unused)), const void *captures, int64_t begin,
                int64_t end, uint64_t *results __attribute__((unused)))
{
    const Step *step = captures;
    int64_t width = mpl_machine()->nxproc, count = mpl_machine()->nproc;

    REQUIRE(begin < end && begin % MPL_GRAIN == 0 && end % MPL_GRAIN == 0);
    for (int64_t pe = begin; pe < mpl_min(end, count); pe++) {
        REQUIRE(step->done[pe] == step->number);
        require_ready(step, pe ^ step->partner);
        for (int side = -1; side <= 1 && !step->partner; side += 2) {
            int64_t row = mpl_wrap(pe - pe % width + side * width * step->reach, count);
            require_ready(step, row);
            require_ready(step, row + width - 1);
        }
        __atomic_store_n(&step->done[pe], step->number + 1, __ATOMIC_RELAXED);
    }
}

static const int shapes[][2] = {{64, 64},   {128, 256}, {640, 100},
                                {100, 377}, {16, 1024}, {3, 9001}};

START_TEST(steps_keep_their_order_wherever_they_meet)
{
    enum { STEPS = 150, KINDS = 3 };
    if (_i % 2)
        split_always();
    mpl_set_shape(shapes[_i / 2][0], shapes[_i / 2][1]);
    static const MplAccess accesses[] = {
        {.map = MPL_MAP_XNET, .south = {0, offsetof(Step, reach), sizeof(int32_t)}, .bytes = 4},
        {.map = MPL_MAP_XOR, .by = {0, offsetof(Step, partner), sizeof(int32_t)}, .bytes = 4}};
    static MplKernel kinds[KINDS];
    for (int reach = 0; reach < KINDS; reach++)
        kinds[reach] = (MplKernel){.run = run,
                                   .accesses = accesses,
                                   .access_count = COUNT(accesses),
                                   .capture_bytes = sizeof(Step),
                                   .cost = 8};

    Step step = {.done = mpl_plane(mpl_current, mpl_heap_allocate(mpl_current, sizeof(int32_t)))};
    for (; step.number < STEPS; step.number++) {
        bool is_butterfly = step.number / 25 % 2;
        step.reach = is_butterfly ? 0 : (int32_t)random_below(KINDS);
        step.partner = is_butterfly ? 1U << random_below(14) &
                                          ((mpl_machine()->nproc & -mpl_machine()->nproc) - 1)
                                    : 0;
        mpl_defer(mpl_current, &kinds[step.reach], &step);
    }
    mpl_flush(mpl_current);
    for (int64_t pe = 0; pe < mpl_machine()->nproc; pe++)
        REQUIRE(step.done[pe] == STEPS);
}

Suite *test_suite(void)
{
    Suite *suite;
    TCase *tests = suite_with_case(&suite, "batch");
    tcase_add_loop_test(tests, steps_keep_their_order_wherever_they_meet, 0, 2 * COUNT(shapes));
    return suite;
}
