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

kernel void escape_wide(global int *iterations)
{
    int column = 8 * get_global_id(0), row = get_global_id(1);
    float8 cx = LEFT + convert_float8(column + (int8)(0, 1, 2, 3, 4, 5, 6, 7)) * (SPAN / SIDE);
    float8 cy = TOP + row * (SPAN / SIDE), x = 0, y = 0, xx = 0, yy = 0;
    int8 n = 0, is_in = -1;
    for (int turn = 0; turn < LIMIT; turn++) {
        is_in &= xx + yy <= 4;
        int4 some = is_in.lo | is_in.hi;
        if (!(as_long2(some).x | as_long2(some).y))
            break;
        n -= is_in;
        y = 2 * x * y + cy;
        x = xx - yy + cx;
        xx = x * x;
        yy = y * y;
    }
    *(global int8 *)(iterations + row * SIDE + column) = n;
}
