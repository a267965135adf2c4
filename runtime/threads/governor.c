#include "threads/governor.h"

#include "machine/numbers.h"

enum {
    MILLISECOND = 1000000,
    PERIOD = 2 * MILLISECOND,
    FIRST_COMPARISON = 4 * PERIOD,
    COMPARISON = 64 * PERIOD,
    /* One period counts for no more than this, as the program may just have waited for input. */
    GREATEST_LOSS = 4 * PERIOD,
    GREATEST_CREDIT = 3 * GREATEST_LOSS,
    MOST_FAILURES = 6,
};

/* Threads must save this share of the time to be worth a second processor. */
static const double LEAST_GAIN = 0.05;

static void go_solo(MplGovernor *governor, int64_t length)
{
    governor->is_solo = true;
    governor->solo_length = length;
}

static void judge_threads(MplGovernor *governor, int64_t elapsed)
{
    governor->since_solo += elapsed;
    if (governor->solo_pace > 0) {
        int64_t gain = (1 - LEAST_GAIN) * governor->solo_pace * governor->work - elapsed;
        governor->credit += mpl_max(gain, -GREATEST_LOSS);
    }

    if (governor->credit < 0) {
        governor->failures = mpl_min(governor->failures + 1, MOST_FAILURES);
        go_solo(governor, mpl_max(-governor->credit, PERIOD / 2) << governor->failures);
        governor->credit = 0;
        return;
    }
    if (governor->credit >= GREATEST_CREDIT) {
        governor->credit = GREATEST_CREDIT;
        governor->failures = 0;
    }
    if (governor->since_solo >= (governor->solo_pace > 0 ? COMPARISON : FIRST_COMPARISON))
        go_solo(governor, PERIOD);
}

void mpl_governor_tick(MplGovernor *governor, int64_t now)
{
    int64_t elapsed = now - governor->period_start;

    if (governor->period_start) {
        if (elapsed < (governor->is_solo ? governor->solo_length : PERIOD) || !governor->work)
            return;
        if (governor->is_solo) {
            governor->solo_pace = (double)elapsed / governor->work;
            governor->is_solo = false;
            governor->since_solo = 0;
        } else {
            judge_threads(governor, elapsed);
        }
    }
    governor->period_start = now;
    governor->work = 0;
}

void mpl_governor_skip(MplGovernor *governor, int64_t duration)
{
    if (governor->period_start)
        governor->period_start += duration;
}
