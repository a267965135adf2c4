/* The heat stencil, on the PEs where WHERE holds. */
#include "job.h"

static plural float t;

visible void job_setup(void)
{
    t = noise_fraction(iproc, 0);
}

visible void job_run(void)
{
    for (int step = 0; step < STEPS; step++)
        if (WHERE)
            t += 0.2f * (xnetN[1].t + xnetS[1].t + xnetE[1].t + xnetW[1].t - 4 * t);
}

visible double job_value(int pe)
{
    return proc[pe].t;
}
