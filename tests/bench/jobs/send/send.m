/* A router store along a random permutation. */
#include "job.h"

static plural unsigned value, destination, received;

visible void job_setup(void)
{
    value = noise(iproc, 0);
    destination = shuffled(iproc, nproc);
}

visible void job_run(void)
{
    router[destination].received = value;
}

visible double job_value(int pe)
{
    return proc[pe].received;
}
