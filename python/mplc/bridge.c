/* Python's way into the runtime: calls that a fault or Ctrl-C may end. */
#include <mpl/array.h>
#include <signal.h>
#include <stdio.h>

typedef void MplcEntry(const void *slots);

typedef struct MplcCall {
    MplArray *array;
    MplcEntry *entry;
    const void *slots;
    int is_watched;
} MplcCall;

/* Only Python's main thread watches for Ctrl-C, so one call at a time. */
static struct sigaction python_action;
static MplArray *volatile watched_array;
static volatile sig_atomic_t was_interrupted;

/* Python's handler only notes the signal. It raises KeyboardInterrupt once the call is over. */
static void on_interrupt(int number)
{
    python_action.sa_handler(number);
    was_interrupted = 1;
    mpl_interrupt(watched_array);
}

static int start_watching(MplArray *array)
{
    struct sigaction action;

    if (sigaction(SIGINT, NULL, &action) != 0 || action.sa_flags & SA_SIGINFO ||
        action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN)
        return 0;
    /* A child that was forked during a call starts with this file's handler. */
    if (action.sa_handler != on_interrupt)
        python_action = action;
    was_interrupted = 0;
    watched_array = array;
    action.sa_handler = on_interrupt;
    return sigaction(SIGINT, &action, NULL) == 0;
}

static void stop_watching(void)
{
    sigaction(SIGINT, &python_action, NULL);
    watched_array = NULL;
}

static void enter(const MplcCall *call)
{
    /* An interrupt reaches only the calls that have come this far. */
    if (call->is_watched && was_interrupted)
        mpl_interrupt(call->array);
    call->entry(call->slots);
}

static void visit(void *context)
{
    const MplcCall *call = context;
    mpl_on(call->array, enter(call));
}

int mplc_call(MplArray *array, MplcEntry *entry, const void *slots, MplFailure *failure,
              int is_main_thread)
{
    MplcCall call = {array, entry, slots, is_main_thread && start_watching(array)};
    int status = mpl_try(visit, &call, failure);

    if (call.is_watched)
        stop_watching();
    fflush(stdout);
    return status;
}
