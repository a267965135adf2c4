/* A random permutation through the router, once as a fetch and once as a send. */
#include "job.h"

static plural int partner, value, fetched, received;

visible void job_setup(void)
{
    partner = shuffled(iproc, nproc);
    value = noise(iproc, 0);
}

visible void job_run(void)
{
    fetched = router[partner].value;
    router[partner].received = value;
}

visible double job_value(int pe)
{
    return proc[pe].fetched + 3.0 * proc[pe].received;
}
