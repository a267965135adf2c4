#include "mandelbrot.h"

export void mandelbrot_row(uniform int row[], uniform int width, uniform float cy)
{
    foreach (i = 0 ... width) {
        float cx = LEFT + i * (SPAN / width), x = 0, y = 0;
        int n = 0;
        for (; and(n < LIMIT, x * x + y * y <= 4); n++) {
            // Lanes that have left never read these again, so they need no blends.
            unmasked {
                float next_x = x * x - y * y + cx;
                y = 2 * x * y + cy;
                x = next_x;
            }
        }
        row[i] = n;
    }
}
