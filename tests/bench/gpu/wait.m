#include <mpl.h>

/* Reading the stopwatch waits for the kernels that are queued. */
visible void job_wait(void)
{
    dpuTimerElapsed();
}
