/* The same products in the same order. With shared memory nobody would move the matrices at each
   step, so the indices rotate instead, and a row takes all its steps at once. */
#include "peer.h"

static float *left, *right, *product;
static float *skewed_left;  /* each row twice over, so that any rotation of it is contiguous */
static float *skewed_right; /* a grid, for the spacing of its rows */

void cannon_row(const float *a, const float *b, float *restrict sum, int n, int pitch, int y);

#ifndef WITH_ISPC
void cannon_row(const float *a, const float *b, float *restrict sum, int n, int pitch, int y)
{
    for (int x = 0; x < n; x++)
        sum[x] = 0;
    for (int step = 0; step < n; step++) {
        const float *b_row = b + ((y + step) & (n - 1)) * pitch;
#pragma omp simd
        for (int x = 0; x < n; x++)
            sum[x] += a[x + step] * b_row[x];
    }
}
#endif

void job_setup(void)
{
    size_t size = ARRAY_SIZE * sizeof(float);
    left = peer_alloc(size);
    right = peer_alloc(size);
    product = peer_alloc(size);
    skewed_left = peer_alloc(2 * size);
    skewed_right = grid_alloc(sizeof(float));
    for (int pe = 0; pe < ARRAY_SIZE; pe++) {
        left[pe] = noise_fraction(pe, 0);
        right[pe] = noise_fraction(pe, 1);
    }
}

void peer_work(void)
{
    int n = array_width, pitch = grid_pitch(sizeof(float));
    Range rows = team_share(n);
    for (int y = rows.begin; y < rows.end; y++) {
        for (int x = 0; x < n; x++) {
            int k = (x + y) & (n - 1);
            skewed_left[2 * y * n + x] = skewed_left[2 * y * n + n + x] = left[y * n + k];
            skewed_right[y * pitch + x] = right[k * n + x];
        }
    }
    team_wait();
    for (int y = rows.begin; y < rows.end; y++)
        cannon_row(skewed_left + 2 * y * n, skewed_right, product + y * n, n, pitch, y);
}

double job_value(int pe)
{
    return product[pe];
}
