#ifndef MPL_HOST_SIGNALS_H
#define MPL_HOST_SIGNALS_H

#include <pthread.h>
#include <signal.h>

/* For work that a handler must not jump out of. Signals that may have to end the process still
   come. `saved` gets the mask to put back. */
static inline void mpl_signals_hold(sigset_t *saved)
{
    static const int urgent[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGSEGV,
                                 SIGBUS, SIGFPE,  SIGILL, SIGABRT, SIGTRAP, SIGXCPU};
    sigset_t held;

    sigfillset(&held);
    for (size_t i = 0; i < sizeof urgent / sizeof *urgent; i++)
        sigdelset(&held, urgent[i]);
    pthread_sigmask(SIG_BLOCK, &held, saved);
}

#endif
