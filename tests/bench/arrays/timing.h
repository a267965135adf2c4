/* The least time that a statement takes. Rivals go in one loop, so that they meet the same load. */
#ifndef TIMING_H
#define TIMING_H

#include <stdio.h>
#include <time.h>

enum { ROUNDS = 40 };

static inline double nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

/* `least` starts at zero. */
#define TIME(least, times, ...) \
    do { \
        double start = nanoseconds(); \
        for (int time = 0; time < (times); time++) { \
            __VA_ARGS__; \
        } \
        double each = (nanoseconds() - start) / (times); \
        (least) = (least) && (least) < each ? (least) : each; \
    } while (0)

#endif
