#include "mandelbrot.h"
#include "peer.h"

static int *iterations;

void mandelbrot_row(int *restrict row, int width, float cy);

#if defined(SCALAR)
void mandelbrot_row(int *restrict row, int width, float cy)
{
    for (int i = 0; i < width; i++) {
        float cx = LEFT + (float)i * (SPAN / (float)width), x = 0, y = 0;
        int n = 0;
        for (; n < LIMIT && x * x + y * y <= 4; n++) {
            float next_x = x * x - y * y + cx;
            y = 2 * x * y + cy;
            x = next_x;
        }
        row[i] = n;
    }
}
#elif !defined(WITH_ISPC)
/* No compiler vectorises the plain loop, so this one steps a block of points together. A point that
   has escaped never comes back, and so needs no mask. */
enum { BLOCK = 64 };

void mandelbrot_row(int *restrict row, int width, float cy)
{
    for (int first = 0; first < width; first += BLOCK) {
        float cx[BLOCK], x[BLOCK] = {0}, y[BLOCK] = {0};
        int n[BLOCK] = {0};
        for (int i = 0; i < BLOCK; i++)
            cx[i] = LEFT + (float)(first + i) * (SPAN / (float)width);
        for (int step = 0, any = 1; any && step < LIMIT; step++) {
            any = 0;
#pragma omp simd reduction(| : any)
            for (int i = 0; i < BLOCK; i++) {
                float xx = x[i] * x[i], yy = y[i] * y[i];
                int is_inside = xx + yy <= 4;
                y[i] = 2 * x[i] * y[i] + cy;
                x[i] = xx - yy + cx[i];
                n[i] += is_inside;
                any |= is_inside;
            }
        }
        for (int i = 0; i < BLOCK; i++)
            row[first + i] = n[i];
    }
}
#endif

void job_setup(void)
{
    iterations = peer_alloc(ARRAY_SIZE * sizeof *iterations);
}

void peer_work(void)
{
#pragma omp for schedule(dynamic) nowait
    for (int y = 0; y < array_height; y++)
        mandelbrot_row(iterations + y * array_width, array_width,
                       TOP + (float)y * (SPAN / (float)array_height));
}

double job_value(int pe)
{
    return iterations[pe];
}
