/* Decides whether kernels of middling length get threads.

   No kernel can tell from its own time. Sharing it moves data between caches, which slows the code
   around it, and on a busy machine a worker may lose its processor in the middle of a chunk. So the
   governor compares the whole program's progress with and without threads, and after a loss it does
   without them for long enough to make the loss small. */
#ifndef MPL_SCHEDULE_GOVERNOR_H
#define MPL_SCHEDULE_GOVERNOR_H

#include <stdbool.h>
#include <stdint.h>

/* Times are in nanoseconds. A zeroed governor is ready, and starts with threads. */
typedef struct MplGovernor {
    bool is_solo;
    int64_t work; /* in this period, in any unit; the user adds to it */
    int64_t period_start, last_tick;
    int64_t solo_length; /* of this period, if it is solo */
    double solo_pace;    /* time for a unit of work without threads, or 0 if not yet known */
    int64_t since_solo;  /* the time with threads since then */
    int64_t credit;      /* the time that threads have lately saved */
    int64_t failures;    /* recent losses */
} MplGovernor;

/* Tells the time, now and then, and how much of it since the last went on waiting for workers. */
void mpl_governor_tick(MplGovernor *governor, int64_t now, int64_t stalled);

/* Leaves out of the comparison a stretch that is the same either way. */
void mpl_governor_skip(MplGovernor *governor, int64_t duration);

#endif
