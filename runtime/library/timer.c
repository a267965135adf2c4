/* The DPU's stopwatch, on the host's monotonic clock. */
#include "host/host.h"
#include "library/call.h"

#include <mpl.h>

/* The MasPar ran at 12.5 MHz. */
enum { TICK_NS = 80 };

static int64_t started;

static __attribute__((constructor)) void start(void)
{
    started = mpl_host_nanoseconds();
}

MPL_ROUTINE void dpuTimerStart(void)
{
    start();
}

MPL_ROUTINE double dpuTimerElapsed(void)
{
    return (mpl_host_nanoseconds() - started) * 1e-9;
}

MPL_ROUTINE unsigned long dpuTimerTicks(void)
{
    return (mpl_host_nanoseconds() - started) / TICK_NS;
}

MPL_ROUTINE double dpuTimerConst(void)
{
    return TICK_NS * 1e-9;
}
