/* A child of fork has only the thread that forked. The calls that the others were making end there
   as if by a fault. So that this seldom happens, fork waits for a turn at the current array; but
   not for ever, as the thread that has the turn may be waiting for this one. */
#include "loader/census.h"

#include "array/backend.h"
#include "array/claims.h"
#include "array/statics.h"
#include "array/turn.h"

enum { PATIENCE_NS = 250000000 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static LIST_HEAD(, MplArray) others;
static _Thread_local int turn_before_fork; /* or negative, if fork went ahead without one */

void mpl_census_add(MplArray *array)
{
    pthread_mutex_lock(&lock);
    LIST_INSERT_HEAD(&others, array, in_census);
    pthread_mutex_unlock(&lock);
}

void mpl_census_remove(MplArray *array)
{
    pthread_mutex_lock(&lock);
    LIST_REMOVE(array, in_census);
    pthread_mutex_unlock(&lock);
}

static void before_fork(void)
{
    turn_before_fork = mpl_turn_take_within(PATIENCE_NS);
    pthread_mutex_lock(&lock);
    mpl_modules_lock();
    mpl_claims_lock();
}

static void after_fork(void)
{
    mpl_claims_unlock();
    mpl_modules_unlock();
    pthread_mutex_unlock(&lock);
    if (turn_before_fork >= 0)
        mpl_turn_give(turn_before_fork);
}

static void end_strangers_calls(MplArray *array)
{
    mpl_watch_forget_others(array);
    if (mpl_turn_holder(array) != MPL_TURN_OTHERS)
        return;
    array->turn = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    mpl_discard(array);
    array->machine.active = MPL_EVERYONE;
    array->machine.stack_top = array->arena.stack_base;
    array->arena.lent = 0;
    array->machine.signature = 0;
    array->machine.checker.automatic = 0;
    array->machine.is_busy = false;
    if (array->arena.release_stack) {
        MPL_VISIT(array);
        array->arena.release_stack(array->arena.stack_base);
    }
}

static void in_child(void)
{
    after_fork();
    end_strangers_calls(&mpl_program_array);
    for (MplArray *array = LIST_FIRST(&others); array; array = LIST_NEXT(array, in_census))
        end_strangers_calls(array);
}

static __attribute__((constructor)) void watch_forks(void)
{
    pthread_atfork(before_fork, after_fork, in_child);
}
