#include "array/overflow.h"

#include "array/entry.h"
#include "host/fault.h"

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>

/* Compiled code probes its frames, and the C library's are smaller than NEARBY. */
enum { HANDLER_STACK = 64 << 10, NEARBY = 64 << 10 };

static pthread_key_t stack_key;
static _Thread_local uintptr_t known_stack; /* an address in it */

static uintptr_t stack_pointer(const ucontext_t *context)
{
#ifdef __x86_64__
    return context->uc_mcontext.gregs[REG_RSP];
#else
    return context->uc_mcontext.sp;
#endif
}

static void on_segv(int number, siginfo_t *info, void *context)
{
    uintptr_t address = (uintptr_t)info->si_addr;

    if (info->si_code > 0 && address < known_stack &&
        address - stack_pointer(context) + NEARBY < (uintptr_t)2 * NEARBY)
        mpl_fail(mpl_entry_site(), "out of stack: calls are nested too deeply (see ulimit -s)");
    signal(number, SIG_DFL);
    if (info->si_code <= 0) /* it was sent, so returning will not bring it again */
        raise(number);
}

static void free_stack(void *stack)
{
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    free(stack);
}

static void install_handler(void)
{
    struct sigaction action;

    pthread_key_create(&stack_key, free_stack);
    if (sigaction(SIGSEGV, NULL, &action) == 0 && action.sa_handler == SIG_DFL) {
        /* The handler may jump to mpl_try, so the signal stays unblocked. */
        action = (struct sigaction){.sa_sigaction = on_segv,
                                    .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
        sigaction(SIGSEGV, &action, NULL);
    }
}

void mpl_overflow_watch(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    stack_t stack;

    if (known_stack)
        return;
    known_stack = (uintptr_t)__builtin_frame_address(0);
    pthread_once(&once, install_handler);
    if (sigaltstack(NULL, &stack) != 0 || !(stack.ss_flags & SS_DISABLE))
        return;
    stack = (stack_t){.ss_sp = mpl_resize(NULL, HANDLER_STACK), .ss_size = HANDLER_STACK};
    pthread_setspecific(stack_key, stack.ss_sp);
    sigaltstack(&stack, NULL);
}
