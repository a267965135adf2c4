#include "array/turn.h"

#include "host/fault.h"

#include <mpl.h>

/* Of the current array's turn. Raised before locking and lowered after unlocking, so that a signal
   handler which calls MPL never waits for its own thread. */
static _Thread_local volatile int depth;

enum { ENTERED = 1 << 30 }; /* a flag in `depth` */

int mpl_turn_take(void)
{
    int outer = depth++;
    if (!outer)
        pthread_mutex_lock(&mpl_current->turn);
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
        pthread_mutex_unlock(&mpl_current->turn);
    depth = outer;
}

static _Thread_local MplVisit *latest;

/* A thread that comes back to an array may have its turn already. */
static int depth_at(const MplArray *array)
{
    for (const MplVisit *visit = latest; visit; visit = visit->outer)
        if (visit->left == array)
            return visit->left_depth;
    return 0;
}

static void go_back(void *argument)
{
    const MplVisit *visit = argument;

    mpl_turn_give(visit->turn);
    mpl_current = visit->left;
    depth = visit->left_depth;
    latest = visit->outer;
}

void mpl_visit_begin(MplVisit *visit, MplArray *array)
{
    *visit = (MplVisit){.outer = latest, .left = mpl_current, .left_depth = depth};
    latest = visit;
    depth = depth_at(array);
    mpl_current = array;
    visit->turn = mpl_turn_take();
    mpl_escape_watch(&visit->escape, go_back, visit);
}

void mpl_visit_end(MplVisit *visit)
{
    /* As a thread ends, this may come after its escape. */
    if (visit == latest)
        mpl_escape_end(&visit->escape, true);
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

/* fork takes a turn too. The child would otherwise find its array in the middle of a call that no
   thread of its own can finish. */
static __attribute__((constructor)) void watch_forks(void)
{
    pthread_atfork(mpl_lock, mpl_unlock, mpl_unlock);
}
