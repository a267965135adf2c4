/* Conjugate gradients in double: a stencil, three updates and two sums in each step. */
#include "cg.h"
#include "job.h"

static plural double b, x;

visible void job_setup(void)
{
    b = SOURCE(iproc);
}

visible void job_run(void)
{
    plural double r = b, p = b;
    double rr = reduceAddd(r * r);

    x = 0;
    for (int step = 0; step < STEPS; step++) {
        plural double q = DIAGONAL * p - (xnetN[1].p + xnetS[1].p + xnetE[1].p + xnetW[1].p);
        double alpha = rr / reduceAddd(p * q);
        x += alpha * p;
        r -= alpha * q;
        double next = reduceAddd(r * r);
        p = r + next / rr * p;
        rr = next;
    }
}

visible double job_value(int pe)
{
    return proc[pe].x;
}
