/* Calls that a fault ends, rather than the program. */
#ifndef MPL_HOST_ATTEMPT_H
#define MPL_HOST_ATTEMPT_H

#include "abi/abi.h"

#include <mpl/array.h>
#include <stdatomic.h>
#include <stdbool.h>

/* The bits of an alarm, at which all threads that work for an attempt give up. */
enum { MPL_ALARM_INTERRUPTED = 1, MPL_ALARM_FAILED = 2 };

typedef struct MplAttempt {
    atomic_char *alarm;  /* attempts within each other share one; NULL for no attempt */
    MplFailure *failure; /* written by the thread that sets MPL_ALARM_FAILED */
} MplAttempt;

/* This thread's innermost. */
MplAttempt mpl_attempt_current(void);

/* Calls function(context) for the attempt, on this thread. False if it gave up. */
bool mpl_attempt_run(MplAttempt attempt, void (*function)(void *), void *context);

/* Leaves the innermost mpl_attempt_run, of which there must be one. */
_Noreturn void mpl_attempt_give_up(void);

/* Where the runtime may be interrupted. */
static inline void mpl_poll(void)
{
    if (atomic_load_explicit((const atomic_char *)mpl_alarm, memory_order_relaxed))
        mpl_interrupted();
}

#endif
