#include "jobs/mandelbrot/mandelbrot.h"

kernel void escape(global int *iterations)
{
    int column = get_global_id(0), row = get_global_id(1), n = 0;
    float cx = LEFT + column * (SPAN / SIDE), cy = TOP + row * (SPAN / SIDE);
    float x = 0, y = 0, xx = 0, yy = 0;
    for (; n < LIMIT && xx + yy <= 4; n++) {
        y = 2 * x * y + cy;
        x = xx - yy + cx;
        xx = x * x;
        yy = y * y;
    }
    iterations[row * SIDE + column] = n;
}
