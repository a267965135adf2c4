#include "array/turn.h"

#include "host/fault.h"

#include <mpl.h>
#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* Raised before locking and lowered after unlocking, so that a signal handler which calls MPL never
   waits for its own thread. */
static _Thread_local volatile int depth;

enum { ENTERED = 1 << 30 }; /* a flag in `depth` */

int mpl_turn_take(void)
{
    int outer = depth++;
    if (!outer)
        pthread_mutex_lock(&lock);
    return outer;
}

int mpl_turn_enter(void)
{
    int outer = mpl_turn_take();
    depth |= ENTERED;
    return outer;
}

bool mpl_turn_has_entered(void)
{
    return depth & ENTERED;
}

void mpl_turn_give(int outer)
{
    if (!outer && depth)
        pthread_mutex_unlock(&lock);
    depth = outer;
}

void mpl_lock(void)
{
    mpl_turn_take();
}

void mpl_unlock(void)
{
    if (!depth || depth == (ENTERED | 1))
        mpl_fail(NULL, "mpl_unlock was called by a thread that has not called mpl_lock");
    mpl_turn_give(depth - 1);
}

/* fork takes a turn too. The child would otherwise find the machine in the middle of a call that no
   thread of its own can finish. */
static __attribute__((constructor)) void watch_forks(void)
{
    pthread_atfork(mpl_lock, mpl_unlock, mpl_unlock);
}
