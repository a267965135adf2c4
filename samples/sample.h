/* What the samples share: numeric arguments, a progress line and a picture of the array. */
#ifndef SAMPLE_H
#define SAMPLE_H

#include <err.h>
#include <math.h>
#include <mpl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* ---- Arguments ---- */

/* Prints `usage` and exits, unless there are from `least` to `most` arguments. */
static inline void expect_arguments(int argc, char **argv, int least, int most, const char *usage)
{
    int wants_help = argc > 1 && (!strcmp(argv[1], "-h") || !strcmp(argv[1], "--help"));
    if (wants_help || argc - 1 < least || argc - 1 > most) {
        fprintf(wants_help ? stdout : stderr, "usage: %s\n", usage);
        exit(wants_help ? 0 : 2);
    }
}

static inline double real_argument(const char *text, const char *name, double low, double high)
{
    char *end;
    double value = strtod(text, &end);
    if (end == text || *end || !(value >= low && value <= high))
        errx(2, "%s must be a number from %.10g to %.10g, not '%s'", name, low, high, text);
    return value;
}

static inline int int_argument(const char *text, const char *name, int low, int high)
{
    char *end;
    long value = strtol(text, &end, 10);
    if (end == text || *end || value < low || value > high)
        errx(2, "%s must be a whole number from %d to %d, not '%s'", name, low, high, text);
    return (int)value;
}

/* ---- Progress ---- */

static inline void progress_clear(void)
{
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
}

/* Rewrites one line on a terminal, five times a second. A run shorter than that shows nothing. */
static inline void progress(const char *format, ...)
{
    static double due;
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    double now = time.tv_sec + 1e-9 * time.tv_nsec;
    if (now < due)
        return;
    if (due > 0 && isatty(STDERR_FILENO)) {
        va_list arguments;
        va_start(arguments, format);
        progress_clear();
        vfprintf(stderr, format, arguments);
        va_end(arguments);
    }
    due = now + 0.2;
}

/* ---- Pictures. A shade runs from 0, dark, to 1, bright. ---- */

static inline int shade_level(float shade, int levels)
{
    return shade >= 1 ? levels - 1 : shade > 0 ? (int)(shade * levels) : 0;
}

static inline int shade_colour(float shade)
{
    /* The terminal's colour numbers, from black through blue, purple and orange to white. */
    static const int colours[] = {16,  17,  18,  54,  55,  91,  126, 162,
                                  168, 203, 209, 214, 220, 227, 229, 231};
    return colours[shade_level(shade, 16)];
}

/* Prints the array, in colour on a terminal, skipping PEs if it is over 80 wide or high. A
   character is twice as tall as it is wide, so it stands for two rows. proc[y][x].shade is one PE's
   copy. */
static inline void draw(plural float shade)
{
    int step = ((nxproc > nyproc ? nxproc : nyproc) + 79) / 80;
    int in_colour = isatty(STDOUT_FILENO);

    for (int y = 0; y < nyproc; y += 2 * step) {
        for (int x = 0; x < nxproc; x += step) {
            float upper = proc[y][x].shade;
            float lower = y + step < nyproc ? proc[y + step][x].shade : upper;
            if (in_colour)
                printf("\033[38;5;%d;48;5;%dm▀", shade_colour(upper), shade_colour(lower));
            else
                putchar(" .:-=+*#%@"[shade_level((upper + lower) / 2, 10)]);
        }
        puts(in_colour ? "\033[m" : "");
    }
}

#endif
