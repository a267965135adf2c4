/* Batcher's bitonic sort, with one key on a PE and partners met by the router. */
#include "job.h"

static plural int unsorted, key;

visible void job_setup(void)
{
    unsorted = noise(iproc, 0);
}

visible void job_run(void)
{
    key = unsorted;
    for (int run = 2; run <= nproc; run *= 2) {
        for (int gap = run / 2; gap > 0; gap /= 2) {
            plural int other = router[iproc ^ gap].key;
            plural int ascends = (iproc & run) == 0, is_lower = (iproc & gap) == 0;
            key = ascends == is_lower ? MIN(key, other) : MAX(key, other);
        }
    }
}

visible double job_value(int pe)
{
    return proc[pe].key;
}
