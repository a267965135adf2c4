/* Cannon's matrix product, with one element of each matrix on a PE. */
#include "job.h"

static plural float left, right, product;

visible void job_setup(void)
{
    left = noise_fraction(iproc, 0);
    right = noise_fraction(iproc, 1);
}

visible void job_run(void)
{
    plural int k = (ixproc + iyproc) % nxproc;
    plural float a = router[iyproc * nxproc + k].left, b = router[k * nxproc + ixproc].right;
    plural float sum = 0;

    for (int step = 0; step < nxproc; step++) {
        sum += a * b;
        a = xnetE[1].a;
        b = xnetS[1].b;
    }
    product = sum;
}

visible double job_value(int pe)
{
    return proc[pe].product;
}
