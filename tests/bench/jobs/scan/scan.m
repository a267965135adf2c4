/* A running sum over the whole array. */
#include "job.h"

static plural unsigned value, sum;

visible void job_setup(void)
{
    value = noise(iproc, 0);
}

visible void job_run(void)
{
    sum = scanAdd32u(value, 0);
}

visible double job_value(int pe)
{
    return proc[pe].sum;
}
