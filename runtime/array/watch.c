/* A signal handler cannot wait for the lock on an array's watches. So an interrupt leaves a note in
   the lock, and whoever holds that raises the alarms before letting go. */
#include "array/watch.h"

#include "host/attempt.h"

#include <sched.h>

enum { HELD = 1, NOTE = 2 };

static void lock(MplArray *array)
{
    while (atomic_fetch_or(&array->watch_lock, HELD) & HELD)
        sched_yield();
}

static void unlock(MplArray *array)
{
    for (int plain = HELD; !atomic_compare_exchange_strong(&array->watch_lock, &plain, 0);) {
        atomic_store(&array->watch_lock, plain = HELD);
        for (const MplWatch *watch = array->watches; watch; watch = watch->next)
            atomic_fetch_or(watch->alarm, MPL_ALARM_INTERRUPTED);
    }
}

void mpl_interrupt(MplArray *array)
{
    if (array && !(atomic_fetch_or(&array->watch_lock, HELD | NOTE) & HELD))
        unlock(array);
}

void mpl_watch_begin(MplWatch *watch, MplArray *array, atomic_char *alarm)
{
    watch->alarm = alarm;
    if (!alarm)
        return;
    lock(array);
    *watch = (MplWatch){array->watches, array, alarm, pthread_self()};
    array->watches = watch;
    unlock(array);
}

void mpl_watch_end(MplWatch *watch)
{
    if (!watch->alarm)
        return;
    lock(watch->array);
    MplWatch **link = &watch->array->watches;
    while (*link != watch)
        link = &(*link)->next;
    *link = watch->next;
    unlock(watch->array);
    watch->alarm = NULL;
}

void mpl_watch_forget_others(MplArray *array)
{
    for (MplWatch **link = &array->watches; *link;)
        if (pthread_equal((*link)->thread, pthread_self()))
            link = &(*link)->next;
        else
            *link = (*link)->next;
    atomic_store(&array->watch_lock, 0);
}
