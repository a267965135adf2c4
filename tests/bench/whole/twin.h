/* What the whole programs' twins in C share. */
#ifndef BENCH_TWIN_H
#define BENCH_TWIN_H

#include "job.h"
#include "team.h"

#include <math.h>
#include <string.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#define SWAP(a, b) \
    do { \
        __typeof__(a) first = (a); \
        (a) = (b); \
        (b) = first; \
    } while (0)

static inline int number(const char *text)
{
    if (!text)
        exit(EXIT_FAILURE);
    return (int)strtol(text, NULL, 10);
}

static inline void *zeroed(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        exit(EXIT_FAILURE);
    return memory;
}

/* Every member of the team calls this, and all get the same block. */
static inline void *team_zeroed(size_t count, size_t size)
{
    void *memory = NULL;
#pragma omp single copyprivate(memory)
    memory = zeroed(count, size);
    return memory;
}

#endif
