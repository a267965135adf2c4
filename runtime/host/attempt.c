#include "host/attempt.h"

#include "host/escape.h"

#include <setjmp.h>

typedef struct Landing {
    MplEscape escape;
    MplAttempt attempt;
    struct Landing *outer;
    jmp_buf place;
} Landing;

static const char silence;

_Thread_local const char *mpl_alarm __attribute__((tls_model("initial-exec"))) = &silence;
static _Thread_local Landing *innermost __attribute__((tls_model("initial-exec")));

MplAttempt mpl_attempt_current(void)
{
    return innermost ? innermost->attempt : (MplAttempt){0};
}

static void make_innermost(void *landing)
{
    innermost = landing;
    mpl_alarm =
        innermost && innermost->attempt.alarm ? (const char *)innermost->attempt.alarm : &silence;
}

static void leave(Landing *landing)
{
    /* As a thread ends, this may come after its escape. */
    if (landing == innermost)
        mpl_escape_end(&landing->escape, true);
}

bool mpl_attempt_run(MplAttempt attempt, void (*function)(void *), void *context)
{
    __attribute__((cleanup(leave))) Landing landing;

    landing.attempt = attempt;
    landing.outer = innermost;
    mpl_escape_watch(&landing.escape, make_innermost, landing.outer);
    if (_setjmp(landing.place))
        return false;
    make_innermost(&landing);
    function(context);
    return true;
}

/* The jump runs the escapes of the frames that it discards, which put their arrays in order. */
void mpl_attempt_give_up(void)
{
    _longjmp(innermost->place, 1);
}
