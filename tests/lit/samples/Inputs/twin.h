/* What the samples' twins share. A twin works in plain C on a grid of the shape in MPL_SHAPE. */
#ifndef TWIN_H
#define TWIN_H

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CELLS = 1 << 17 };

static int width, height, cells;

static inline void read_shape(void)
{
    char *rest = getenv("MPL_SHAPE");
    if (!rest)
        errx(1, "MPL_SHAPE is not set");
    width = (int)strtol(rest, &rest, 10);
    height = (int)strtol(rest + 1, NULL, 10);
    cells = width * height;
    if (width < 1 || height < 1 || cells < 1 || cells > MOST_CELLS)
        errx(1, "MPL_SHAPE is out of range");
}

static inline int argument(int argc, char **argv, int otherwise)
{
    return argc > 1 ? (int)strtol(argv[1], NULL, 10) : otherwise;
}

/* The cell that lies dx to the east and dy to the south of cell i, each at most 1. */
static inline int beside(int i, int dx, int dy)
{
    return (i / width + dy + height) % height * width + (i % width + dx + width) % width;
}

static inline int next_random(void)
{
    int value;
    if (fread(&value, sizeof value, 1, stdin) != 1)
        errx(1, "no random numbers on standard input");
    return value;
}

static inline void picture(const float *shades)
{
    int step = (int)ceil(fmax(width, height) / 80);

    for (int row = 0; row < height; row += 2 * step) {
        const float *upper = shades + row * width;
        const float *lower = row + step < height ? upper + step * width : upper;
        for (int i = 0; i < width; i += step)
            putchar(" .:-=+*#%@@"[(int)((upper[i] + lower[i]) / 2 * 10)]);
        putchar('\n');
    }
}

#endif
