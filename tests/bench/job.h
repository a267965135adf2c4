/* What every version of a job provides, and the data that they all start from. */
#ifndef BENCH_JOB_H
#define BENCH_JOB_H

#ifdef _MPL
#define PLURAL plural
#else
#define PLURAL

void job_setup(void);
void job_run(void);       /* the part that is timed */
double job_value(int pe); /* what the job has computed at one point of the array */
#endif

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* The jobs that step through time take this many steps in each run. */
enum { STEPS = 16 };

/* Random bits: number `index` of one of many streams. */
static inline PLURAL unsigned noise(PLURAL unsigned index, unsigned stream)
{
    PLURAL unsigned bits = index * 0x9e3779b1U + (stream + 1) * 0x85ebca6bU;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    bits = (bits ^ bits >> 12) * 0x297a2d39U;
    return bits ^ bits >> 15;
}

/* The same, as a number from 0 up to 1. */
static inline PLURAL float noise_fraction(PLURAL unsigned index, unsigned stream)
{
    return (PLURAL float)(noise(index, stream) >> 8) / (1 << 24);
}

/* A random permutation of the numbers below `count`, a power of two. */
static inline PLURAL unsigned shuffled(PLURAL unsigned index, unsigned count)
{
    for (int round = 0; round < 4; round++) {
        index = (index * 0x9e3779b1U + 12345) & (count - 1);
        index ^= index >> 6;
    }
    return index;
}

#endif
