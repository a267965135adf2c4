#include "array/turn.h"

#include "host/attempt.h"
#include "host/fault.h"

#include <mpl.h>
#include <time.h>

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

int mpl_turn_take_within(int64_t nanoseconds)
{
    enum { SECOND = 1000000000 };
    struct timespec limit;

    clock_gettime(CLOCK_REALTIME, &limit);
    nanoseconds += limit.tv_nsec;
    limit = (struct timespec){limit.tv_sec + nanoseconds / SECOND, nanoseconds % SECOND};
    int outer = depth++;
    if (outer || pthread_mutex_timedlock(&mpl_current->turn, &limit) == 0)
        return outer;
    depth = 0;
    return -1;
}

int mpl_turn_depth(void)
{
    return depth;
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

MplTurnHolder mpl_turn_holder(MplArray *array)
{
    if (array == mpl_current ? depth : depth_at(array))
        return MPL_TURN_OWN;
    if (pthread_mutex_trylock(&array->turn) != 0)
        return MPL_TURN_OTHERS;
    pthread_mutex_unlock(&array->turn);
    return MPL_TURN_FREE;
}

static void go_back(void *argument)
{
    MplVisit *visit = argument;

    mpl_watch_end(&visit->watch);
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
    mpl_watch_begin(&visit->watch, array, mpl_attempt_current().alarm);
    visit->turn = mpl_turn_take();
    mpl_escape_watch(&visit->escape, go_back, visit);
}

bool mpl_visit_is_latest(const MplVisit *visit)
{
    return visit == latest;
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
