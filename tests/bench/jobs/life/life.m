/* Conway's Life: an automaton on bytes. */
#include "job.h"

static plural unsigned char alive;

visible void job_setup(void)
{
    alive = noise(iproc, 0) & 1;
}

visible void job_run(void)
{
    for (int step = 0; step < STEPS; step++) {
        plural int neighbours = xnetNW[1].alive + xnetN[1].alive + xnetNE[1].alive +
                                xnetW[1].alive + xnetE[1].alive +
                                xnetSW[1].alive + xnetS[1].alive + xnetSE[1].alive;
        alive = neighbours == 3 || (alive && neighbours == 2);
    }
}

visible double job_value(int pe)
{
    return proc[pe].alive;
}
