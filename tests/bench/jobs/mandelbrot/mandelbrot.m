/* The Mandelbrot set: a loop whose length differs from PE to PE. */
#include "mandelbrot.h"

static plural int iterations;

visible void job_setup(void)
{
}

visible void job_run(void)
{
    plural float cx = LEFT + ixproc * (SPAN / nxproc), cy = TOP + iyproc * (SPAN / nyproc);
    plural float x = 0, y = 0;
    plural int n = 0;

    while (n < LIMIT && x * x + y * y <= 4) {
        plural float next_x = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next_x;
        n++;
    }
    iterations = n;
}

visible double job_value(int pe)
{
    return proc[pe].iterations;
}
