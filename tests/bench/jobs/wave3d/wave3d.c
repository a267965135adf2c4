/* wave3d STEPS N. The next state overwrites the one before the present. */
#include "twin.h"

static int steps, side;
static float *grids[2], *speed;

static void step(long n, Range planes, const float *restrict u, float *restrict old,
                 const float *restrict c)
{
    for (long z = planes.begin; z < planes.end; z++)
        for (long y = 1; y < n - 1; y++)
            for (long p = (z * n + y) * n + 1, end = p + n - 2; p < end; p++) {
                float lap = -6 * u[p] + (u[p + 1] + u[p - 1]) + (u[p + n] + u[p - n]) +
                            (u[p + n * n] + u[p - n * n]);
                old[p] = 2 * u[p] - old[p] + c[p] * lap;
            }
}

static void start(int n, Range planes)
{
    for (int z = planes.begin; z < planes.end; z++)
        for (int y = 1; y < n - 1; y++)
            for (int x = 1; x < n - 1; x++) {
                long p = ((long)z * n + y) * n + x;
                int dx = x - n / 3, dy = y - n / 2, dz = z - n / 4;
                speed[p] = z < n / 2 ? 0.1F : 0.25F;
                grids[0][p] = grids[1][p] = 1.F / (1 + dx * dx + dy * dy + dz * dz);
            }
}

static void ring(void)
{
    Range planes = team_share_between(1, side - 1);
    start(side, planes);
    for (int t = 0; t < steps; t++) {
        team_wait();
        step(side, planes, grids[t % 2], grids[1 - t % 2], speed);
    }
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return EXIT_FAILURE;
    steps = number(argv[1]);
    side = number(argv[2]);
    long size = (long)side * side * side;
    grids[0] = zeroed(size, sizeof(float));
    grids[1] = zeroed(size, sizeof(float));
    speed = zeroed(size, sizeof(float));
    team_run(ring);

    const float *u = grids[steps % 2];
    double sum = 0;
    for (long p = 0; p < size; p++)
        sum += (double)u[p] * u[p];
    printf("checksum %.9e\n", sum);
    return 0;
}
