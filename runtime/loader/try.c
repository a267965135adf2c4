/* mpl_try: an attempt that may be interrupted, and that leaves the turn as it found it. */
#include "array/entry.h"
#include "array/turn.h"
#include "host/attempt.h"
#include "host/fault.h"

#include <signal.h>

typedef struct Trial {
    MplEscape escape;
    MplWatch watch;
    bool is_over;
} Trial;

static void close_trial(void *argument)
{
    Trial *trial = argument;

    mpl_watch_end(&trial->watch);
    trial->is_over = true;
}

static void end_trial(Trial *trial)
{
    /* As a thread ends, this may come after its escape. */
    if (!trial->is_over)
        mpl_escape_end(&trial->escape, true);
}

/* Singular division has no test of its own, and on some processors it traps. */
static void on_trap(int number, siginfo_t *info, void *context __attribute__((unused)))
{
    if (info->si_code == FPE_INTDIV && mpl_attempt_current().alarm)
        mpl_fail(mpl_entry_site(), "a singular division by zero, or one that overflows");
    signal(number, SIG_DFL);
    raise(number);
}

static void watch_traps(void)
{
    struct sigaction action;

    if (sigaction(SIGFPE, NULL, &action) == 0 && action.sa_handler == SIG_DFL) {
        action = (struct sigaction){.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO | SA_NODEFER};
        sigaction(SIGFPE, &action, NULL);
    }
}

int mpl_try(void (*function)(void *), void *context, MplFailure *failure)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_traps);

    MplFailure unwanted;
    atomic_char own_alarm = 0, *outer_alarm = mpl_attempt_current().alarm;
    MplAttempt attempt = {outer_alarm ? outer_alarm : &own_alarm, failure ? failure : &unwanted};
    int turn = mpl_turn_depth();

    __attribute__((cleanup(end_trial))) Trial trial = {.is_over = false};
    mpl_watch_begin(&trial.watch, mpl_current, attempt.alarm);
    mpl_escape_watch(&trial.escape, close_trial, &trial);
    if (mpl_attempt_run(attempt, function, context))
        return 0;
    atomic_fetch_and(attempt.alarm, ~MPL_ALARM_FAILED);
    if (mpl_turn_depth())
        mpl_turn_give(turn);
    return -1;
}
