/* Stream compaction: a scan numbers the values to keep, and the router packs them together. */
#include "job.h"

#include <mpl.h>

static plural int value, packed;
static int kept;

visible void job_setup(void)
{
    value = noise(iproc, 0);
}

visible void job_run(void)
{
    if (value > 0) {
        router[scanAdd32(1, 0) - 1].packed = value;
        kept = reduceAdd32(1);
    }
}

visible double job_value(int pe)
{
    return pe < kept ? proc[pe].packed : 0;
}
