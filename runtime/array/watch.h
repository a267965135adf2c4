/* How mpl_interrupt finds the attempts that are using an array. */
#ifndef MPL_ARRAY_WATCH_H
#define MPL_ARRAY_WATCH_H

#include "array/array.h"

struct MplWatch {
    MplWatch *next;
    MplArray *array;
    atomic_char *alarm; /* if NULL, nothing is watched */
    pthread_t thread;
};

/* Between these two, an interrupt of the array raises the alarm. */
void mpl_watch_begin(MplWatch *watch, MplArray *array, atomic_char *alarm);
void mpl_watch_end(MplWatch *watch);

/* In a child of fork, drops the watches of the threads that it lacks. */
void mpl_watch_forget_others(MplArray *array);

#endif
