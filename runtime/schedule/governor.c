#include "schedule/governor.h"

#include "host/numbers.h"

enum {
    MILLISECOND = 1000000,
    PERIOD = 2 * MILLISECOND,
    FIRST_COMPARISON = 4 * PERIOD,
    COMPARISON = 64 * PERIOD,
    PAUSE = 5 * PERIOD, /* longer than a time slice: the program was doing something else */
    GREATEST_LOSS = 20 * PERIOD, /* in one period */
    GREATEST_CREDIT = 12 * PERIOD,
    LONGEST_REST = 1000 * MILLISECOND,
    MOST_FAILURES = 3,
};

/* Threads must save this share of the time to be worth a second processor. */
static const double LEAST_GAIN = 0.05;

static const double GREATEST_SLOWING = 1.5;

static void go_solo(MplGovernor *governor, int64_t length)
{
    governor->is_solo = true;
    governor->solo_length = length;
}

/* A short period that was interrupted would flatter threads until the next comparison. */
static void end_solo(MplGovernor *governor, double pace)
{
    double slowest = governor->solo_pace * GREATEST_SLOWING;

    governor->solo_pace = slowest > 0 && pace > slowest ? slowest : pace;
    governor->is_solo = false;
    governor->since_solo = 0;
}

static void judge_threads(MplGovernor *governor, int64_t elapsed)
{
    governor->since_solo += elapsed;
    if (governor->solo_pace > 0) {
        int64_t gain = (1 - LEAST_GAIN) * governor->solo_pace * governor->work - elapsed;
        governor->credit += mpl_max(gain, -GREATEST_LOSS);
    }
    governor->credit = mpl_min(governor->credit, GREATEST_CREDIT);

    if (governor->credit < 0) {
        /* The rest is 4, 16 and then 64 times the loss. */
        governor->failures = mpl_min(governor->failures + 1, MOST_FAILURES);
        int64_t loss = mpl_max(-governor->credit, MILLISECOND);
        go_solo(governor, mpl_min(loss << 2 * governor->failures, LONGEST_REST));
        governor->credit = 0;
    } else if (governor->since_solo >= (governor->solo_pace > 0 ? COMPARISON : FIRST_COMPARISON)) {
        governor->failures -= governor->failures > 0;
        go_solo(governor, PERIOD);
    }
}

void mpl_governor_tick(MplGovernor *governor, int64_t now, int64_t stalled)
{
    int64_t gap = now - governor->last_tick - stalled;
    if (gap > PAUSE)
        mpl_governor_skip(governor, gap);
    governor->last_tick = now;

    int64_t elapsed = now - governor->period_start;

    if (governor->period_start) {
        if (elapsed < (governor->is_solo ? governor->solo_length : PERIOD) || !governor->work)
            return;
        if (governor->is_solo) {
            end_solo(governor, (double)elapsed / governor->work);
        } else {
            judge_threads(governor, elapsed);
        }
    }
    governor->period_start = now;
    governor->work = 0;
}

void mpl_governor_skip(MplGovernor *governor, int64_t duration)
{
    governor->last_tick += duration;
    if (governor->period_start)
        governor->period_start += duration;
}
