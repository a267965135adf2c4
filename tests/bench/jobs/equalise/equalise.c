/* Each thread counts its own pixels, and then adds up all the threads' counts. */
#include "square.h"

enum { LEVELS = 256 };

static void count_pixels(int n, Range rows, int run, unsigned char *restrict pixel,
                         int *restrict count)
{
    memset(count, 0, LEVELS * sizeof *count);
    for (int i = rows.begin * n; i < rows.end * n; i++)
        pixel[i] = HASH(i + run);
    for (int i = rows.begin * n; i < rows.end * n; i++)
        count[pixel[i]]++;
}

static void look_up(int n, Range rows, const int *below, const unsigned char *pixel,
                    unsigned *restrict sum)
{
    for (int i = rows.begin * n; i < rows.end * n; i++)
        sum[i] += below[pixel[i]];
}

static void job(int n, Range rows, int runs, unsigned *sum)
{
    unsigned char *pixel = NEW(unsigned char);
    int *counts = team_zeroed(team_size(), LEVELS * sizeof(int));
    for (int run = runs; run > 0; run--) {
        count_pixels(n, rows, run, pixel, counts + team_member() * LEVELS);
        team_wait();
        int below[LEVELS] = {0};
        for (int member = 0; member < team_size(); member++)
            for (int level = 0; level < LEVELS; level++)
                below[level] += counts[member * LEVELS + level];
        for (int level = 1; level < LEVELS; level++)
            below[level] += below[level - 1];
        look_up(n, rows, below, pixel, sum);
        team_wait();
    }
}
