/* Lattice Boltzmann: the time loop of lbm.m, as a job that the harness can time by itself. */
#include "flow.h"
#include "job.h"

static const int cx[9] = EASTWARD, cy[9] = SOUTHWARD, opposite[9] = OPPOSITES;
static const float w[9] = WEIGHTS;

static plural char solid;
static plural float f[9];

static plural float equilibrium(int i, plural float rho, plural float ux, plural float uy)
{
    plural float cu = 3 * (cx[i] * ux + cy[i] * uy);
    return w[i] * rho * (1 + cu + 0.5f * cu * cu - 1.5f * (ux * ux + uy * uy));
}

visible void job_setup(void)
{
    solid = IS_SOLID(ixproc, iyproc, nxproc, nyproc);
    for (int i = 0; i < 9; i++)
        f[i] = equilibrium(i, 1, INFLOW, 0);
}

visible void job_run(void)
{
    for (int step = 0; step < STEPS; step++) {
        plural float g[9], rho = 0, ux = 0, uy = 0;
        for (int i = 0; i < 9; i++) /* stream */
            g[i] = xnetW[cx[i]].xnetN[cy[i]].solid ? f[opposite[i]] : xnetW[cx[i]].xnetN[cy[i]].f[i];
        for (int i = 0; i < 9; i++) {
            rho += g[i];
            ux += cx[i] * g[i];
            uy += cy[i] * g[i];
        }
        ux /= rho;
        uy /= rho;
        if (ixproc == 0 || ixproc == nxproc - 1) /* inlet and outlet */
            for (int i = 0; i < 9; i++)
                f[i] = equilibrium(i, 1, INFLOW, 0);
        else if (!solid)
            for (int i = 0; i < 9; i++)
                f[i] = g[i] + OMEGA * (equilibrium(i, rho, ux, uy) - g[i]);
    }
}

visible double job_value(int pe)
{
    double sum = 0;
    for (int i = 0; i < 9; i++)
        sum += (i + 1.0) * proc[pe].f[i];
    return sum;
}
