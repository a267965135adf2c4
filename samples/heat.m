/* Heat spreads from two pipes through a plate with a cold rim. Each PE is one point of it. */
#include "sample.h"

#include <mpl/profile.h>

/* Whether this PE lies in a pipe, whose centre and radius are fractions of the plate's size. */
static plural int in_pipe(float x, float y, float radius)
{
    plural float dx = (ixproc + 0.5f) / nxproc - x, dy = (iyproc + 0.5f) / nyproc - y;
    return dx * dx + dy * dy < radius * radius;
}

int main(int argc, char **argv)
{
    expect_arguments(argc, argv, 0, 1, "heat [STEPS]");
    int limit = argc > 1 ? int_argument(argv[1], "STEPS", 1, 1000000000) : 10000;

    plural float t = in_pipe(0.3f, 0.35f, 0.12f) ? 100 : in_pipe(0.7f, 0.7f, 0.08f) ? 80 : 0;
    plural int is_rim = ixproc == 0 || ixproc == nxproc - 1 || iyproc == 0 || iyproc == nyproc - 1;
    plural int is_fixed = is_rim || t > 0;

    int steps = 0;
    float change;
    do {
        plural float before = t;

        /* The PEs move in lock-step: all have read their neighbours before any of them writes, so
           no second array is needed. A neighbour can be read even if it is not active itself. */
        if (!is_fixed)
            t = (xnetN[1].t + xnetS[1].t + xnetE[1].t + xnetW[1].t) / 4;
        mpl_profile_frame("temperature", t); /* a film, on the page that --profile writes */

        change = reduceMaxf(fp_fabs(t - before));
        if (++steps % 64 == 0)
            progress("step %d: still changing by %.4f degrees", steps, change);
    } while (change > 0.001f && steps < limit);
    progress_clear();

    draw(t / 100);
    printf("after %d steps the mean is %.4f degrees, and the largest change %.6f\n", steps,
           reduceAddd(t) / nproc, change);
    return 0;
}
