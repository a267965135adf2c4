/* The main program of every version of every job. It answers commands on standard input, so that
   the versions can take turns with their data in place:

       run N    the seconds that N runs take
       digest   a hash of the results, their mean, and a few of them
       memory   the peak resident size in KiB */
#include "job.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_HASHED = 1 << 18, SHOWN = 512 };

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void print_time(long runs)
{
    double start = now();
    for (long i = 0; i < runs; i++)
        job_run();
    printf("%.9f\n", now() - start);
}

/* Large arrays are sampled, with an odd stride that reaches every column. */
static void print_digest(int count)
{
    uint64_t hash = 0;
    double sum = 0, taken = 0;
    for (int pe = 0; pe < count; pe += count / MAX_HASHED | 1) {
        double value = job_value(pe) + 0.0; /* one zero, whatever its sign */
        uint64_t bits = 0;
        memcpy(&bits, &value, sizeof bits);
        hash = (hash ^ bits ^ hash >> 29) * 0x9e3779b97f4a7c15U;
        sum += value;
        taken++;
    }
    printf("%016llx %.17g", (unsigned long long)hash, sum / taken);
    for (int pe = 0; pe < count; pe += count / SHOWN | 1)
        printf(" %.9g", job_value(pe));
    putchar('\n');
}

/* getrusage would count the process that started this one. */
static void print_memory(void)
{
    static const char key[] = "VmHWM:";
    FILE *status = fopen("/proc/self/status", "r");
    if (!status)
        exit(EXIT_FAILURE);
    for (char line[256]; fgets(line, sizeof line, status);)
        if (strncmp(line, key, strlen(key)) == 0)
            printf("%ld\n", strtol(line + strlen(key), NULL, 10));
    fclose(status);
}

/* The peers' names for nxproc and nyproc. */
int array_width, array_height;

int main(int argc, char **argv)
{
    if (argc != 3) {
        fprintf(stderr, "Usage: %s WIDTH HEIGHT\n", argv[0]);
        return EXIT_FAILURE;
    }
    array_width = (int)strtol(argv[1], NULL, 10);
    array_height = (int)strtol(argv[2], NULL, 10);
    job_setup();

    for (char line[64]; fgets(line, sizeof line, stdin); fflush(stdout)) {
        if (strncmp(line, "run", 3) == 0)
            print_time(strtol(line + 3, NULL, 10));
        else if (strcmp(line, "digest\n") == 0)
            print_digest(array_width * array_height);
        else
            print_memory();
    }
    return EXIT_SUCCESS;
}
