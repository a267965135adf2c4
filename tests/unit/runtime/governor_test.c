/* The governor on a simulated clock. */
#include "fixture.h"
#include "schedule/governor.h"

enum { SOLO_STEP = 10000, STEPS = 1000000, SLICE = 4000000, PAUSE = 100000000 };

typedef struct Program {
    MplGovernor governor;
    int64_t now;
    int64_t stall;   /* how long one lasts */
    int pause_every; /* steps between waits for input, or 0 */
} Program;

/* Returns the time taken, as a share of one thread's. With threads a step takes `shared_step`, and
   one in `stall_rarity` also waits out another process's time slice. */
static double run(Program *program, int64_t shared_step, int64_t stall_rarity)
{
    int64_t taken = 0;

    for (int step = 0; step < STEPS; step++) {
        bool is_solo = program->governor.is_solo;
        int64_t stalled =
            !is_solo && stall_rarity && !random_below(stall_rarity) ? program->stall : 0;
        int64_t length = (is_solo ? SOLO_STEP : shared_step) + stalled;
        taken += length;
        program->now +=
            length + (program->pause_every && step % program->pause_every == 0 ? PAUSE : 0);
        program->governor.work++;
        mpl_governor_tick(&program->governor, program->now, stalled);
    }
    return (double)taken / SOLO_STEP / STEPS;
}

START_TEST(keeps_threads_that_pay)
{
    ck_assert_double_lt(run(&(Program){0}, SOLO_STEP / 2, 0), 0.51);
}

START_TEST(drops_threads_that_lose)
{
    static const int steps[] = {10500, 15000, 40000};
    ck_assert_double_lt(run(&(Program){0}, steps[_i], 0), 1.02);
}

START_TEST(drops_threads_on_a_busy_machine)
{
    static const int rarities[] = {20, 200, 700};
    ck_assert_double_lt(run(&(Program){.stall = SLICE}, SOLO_STEP / 2, rarities[_i]), 1.03);
    ck_assert_double_lt(run(&(Program){.stall = INT64_C(6) * SLICE}, SOLO_STEP / 2, rarities[_i]),
                        1.05);
}

START_TEST(takes_threads_back_when_the_machine_calms)
{
    Program program = {.stall = SLICE};
    run(&program, SOLO_STEP / 2, 20);
    ck_assert_double_lt(run(&program, SOLO_STEP / 2, 0), 0.54);
}

START_TEST(forgives_waits_for_input)
{
    ck_assert_double_lt(run(&(Program){.pause_every = 1000}, SOLO_STEP / 2, 0), 0.51);
}

Suite *test_suite(void)
{
    Suite *suite;
    TCase *tests = suite_with_case(&suite, "governor");

    tcase_add_test(tests, keeps_threads_that_pay);
    tcase_add_loop_test(tests, drops_threads_that_lose, 0, 3);
    tcase_add_loop_test(tests, drops_threads_on_a_busy_machine, 0, 3);
    tcase_add_test(tests, takes_threads_back_when_the_machine_calms);
    tcase_add_test(tests, forgives_waits_for_input);
    return suite;
}
