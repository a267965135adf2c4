/* lbm STEPS W H. Each cell pulls from its neighbours and collides in one pass, between two grids.
 */
#include "twin.h"

static const int cx[9] = {0, 1, 0, -1, 0, 1, -1, -1, 1}, cy[9] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
static const int opp[9] = {0, 3, 4, 1, 2, 7, 8, 5, 6};
static const float w[9] = {4.F / 9,  1.F / 9,  1.F / 9,  1.F / 9, 1.F / 9,
                           1.F / 36, 1.F / 36, 1.F / 36, 1.F / 36};
static const float U = 0.08F, omega = 1.8F;

static int steps;
static long width, height;
static float *grids[2];
static char *is_solid;

static inline float equilibrium(int i, float rho, float ux, float uy)
{
    float cu = 3 * (cx[i] * ux + cy[i] * uy);
    return w[i] * rho * (1 + cu + 0.5F * cu * cu - 1.5F * (ux * ux + uy * uy));
}

/* Written out for each direction, so that the loop over a row is the innermost. */
#define DIRECTIONS(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8)
#define PULL(i) \
    float own##i = f[opp[i] * n + p], in##i = f[i * n + p - cx[i] - cy[i] * pitch]; \
    float g##i = solid[p - cx[i] - cy[i] * pitch] ? own##i : in##i; \
    rho += g##i, ux += cx[i] * g##i, uy += cy[i] * g##i;
#define COLLIDE(i) out[i * n + p] = g##i + omega * (equilibrium(i, rho, ux, uy) - g##i);

/* What solid cells hold is never used, so they need no test. */
static void step(Range rows, const float *restrict f, float *restrict out,
                 const char *restrict solid)
{
    long pitch = width, n = width * height;
    for (long y = rows.begin; y < rows.end; y++) {
#pragma omp simd
        for (long p = y * pitch + 1; p < y * pitch + pitch - 1; p++) {
            float rho = 0, ux = 0, uy = 0;
            DIRECTIONS(PULL)
            ux /= rho;
            uy /= rho;
            DIRECTIONS(COLLIDE)
        }
    }
}

static void flow(void)
{
    Range rows = team_share_between(1, height - 1);
    for (int t = 0; t < steps; t++) {
        step(rows, grids[t % 2], grids[1 - t % 2], is_solid);
        team_wait();
    }
}

static double sum_of_speeds(const float *f, long n)
{
    double sum = 0;
    for (long p = 0; p < n; p++) {
        float rho = 0, ux = 0, uy = 0;
        for (int i = 0; i < 9; i++) {
            rho += f[i * n + p];
            ux += cx[i] * f[i * n + p];
            uy += cy[i] * f[i * n + p];
        }
        sum += is_solid[p] ? 0 : sqrtf(ux * ux + uy * uy) / rho;
    }
    return sum;
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return EXIT_FAILURE;
    steps = number(argv[1]);
    width = number(argv[2]);
    height = number(argv[3]);
    long n = width * height, r = height / 9;
    grids[0] = zeroed(9 * n, sizeof(float));
    grids[1] = zeroed(9 * n, sizeof(float));
    is_solid = zeroed(n, 1);
    for (long p = 0; p < n; p++) {
        long y = p / width, dx = p % width - width / 5, dy = y - (height / 2 + 2);
        is_solid[p] = (char)(y == 0 || y == height - 1 || dx * dx + dy * dy < r * r);
        for (int i = 0; i < 9; i++)
            grids[0][i * n + p] = grids[1][i * n + p] = equilibrium(i, 1, U, 0);
    }
    team_run(flow);
    printf("checksum %.9e\n", sum_of_speeds(grids[steps % 2], n));
    return 0;
}
