#include "twin.h"

static float pipes[MOST_CELLS], now[MOST_CELLS], next[MOST_CELLS];

static void add_pipe(float x, float y, float radius, float degrees)
{
    for (int row = 0, i = 0; row < height; row++) {
        for (int column = 0; column < width; column++, i++) {
            /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): read_shape refuses zero. */
            float dx = (column + 0.5f) / width - x, dy = (row + 0.5f) / height - y;
            if (dx * dx + dy * dy < radius * radius)
                pipes[i] = now[i] = next[i] = degrees;
        }
    }
}

static float relax(void)
{
    float change = 0;

    for (int y = 1; y < height - 1; y++) {
        for (int i = y * width + 1; i < (y + 1) * width - 1; i++) {
            if (pipes[i] == 0)
                next[i] = (now[i - width] + now[i + width] + now[i + 1] + now[i - 1]) / 4;
            change = fmaxf(change, fabsf(next[i] - now[i]));
        }
    }
    memcpy(now, next, cells * sizeof *now);
    return change;
}

int main(int argc, char **argv)
{
    int limit = argument(argc, argv, 10000), steps = 0;
    float change = 1;
    double sum = 0;

    read_shape();
    add_pipe(0.3f, 0.35f, 0.12f, 100);
    add_pipe(0.7f, 0.7f, 0.08f, 80);
    for (; steps < limit && change > 0.001f; steps++)
        change = relax();

    for (int i = 0; i < cells; i++) {
        sum += now[i];
        now[i] /= 100;
    }
    picture(now);
    printf("after %d steps the mean is %.4f degrees, and the largest change %.6f\n", steps,
           sum / cells, change);
    return 0;
}
