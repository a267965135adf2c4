// The sample's fluid, against an exact solution of the Navier-Stokes equations, and against its twin.
// RUN: %mplc -I%root %s -o %t.check
// RUN: %t.check 0 48
//
// RUN: %sample(boltzmann)
// RUN: %twin(boltzmann)
// RUN: %agree 32x8 0 8
// RUN: %agree 92x23 300 23
// RUN: %agree 256x64 100 64
#define main sample_main
#include "samples/boltzmann.m"
#undef main

#include "check.h"

/* Layers of fluid that slide over each other in a sine wave slow down as exp(-viscosity k^2 t).
   News of the first column travels one cell a step, and does not reach the middle in time. */
int main(void)
{
    int steps = nxproc / 2 - 2;
    double k = 2 * M_PI / nyproc * 2;
    plural float wave = 0.02f * p_sin(k * iyproc), f[9];

    for (int i = 0; i < 9; i++)
        f[i] = settled(i, (plural Flow){1, wave, 0});
    for (int t = 0; t < steps; t++)
        step(f, 0);

    plural Flow flow = flow_of(f);
    plural double want = wave * exp(-VISCOSITY * k * k * steps); /* 12% lower */
    plural int is_aside = ixproc != nxproc / 2;
    EACH(is_aside || p_fabs(flow.u - want) < 0.02 * 0.015, 1);
    EACH(is_aside || (p_fabs(flow.v) < 1e-5 && p_fabs(flow.density - 1) < 1e-4), 1);
    return 0;
}
