/* The main program of a job in MPL and its twin, which share a process so that they can take turns.

       PROGRAM check          compares their results
       PROGRAM time SECONDS   then also prints the seconds that a run of each takes, and the bytes
                              that it must move
       PROGRAM run N          runs the MPL version alone, for the runtime's statistics

   MPL_SHAPE gives the size. */
#include "gpu/twin.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GROUPS = 3, COMPARED = 4096, MIN_TURNS = 3, MAX_TURNS = 31 };
static const double turn_seconds = 0.05;
static const Extent groups[GROUPS] = {{256, 1}, {64, 4}, {64, 1}};

void job_wait(void);

typedef struct {
    TwinRun *run; /* null for the MPL version */
    Extent group;
    long runs; /* in a turn */
    double seconds[MAX_TURNS];
} Version;

/* Returns the seconds for each run, and fits the next turn to that. */
static double take_turn(Version *version, size_t side)
{
    double start = now();
    for (long i = 0; i < version->runs; i++)
        version->run ? version->run(side, version->group) : job_run();
    version->run ? device_wait() : job_wait();
    double seconds = (now() - start) / (double)version->runs;
    version->runs = (long)ceil(turn_seconds / seconds);
    return seconds;
}

/* Large arrays are sampled, with an odd stride that reaches all parts of the rows. */
static bool next_results_agree(size_t side, TwinRun *run)
{
    run(side, groups[0]);
    job_run();

    size_t count = side * side;
    for (size_t pe = 0; pe < count; pe += count / COMPARED | 1) {
        double got = job_value((int)pe), want = twin.value(side, pe);
        if (!(fabs(got - want) <= twin.tolerance)) {
            fprintf(stderr, "PE %zu has %.17g, but the twin has %.17g\n", pe, got, want);
            return false;
        }
    }
    return true;
}

static bool results_agree(size_t side)
{
    device_open((int)side);
    twin.setup(side);
    return (!twin.run_wide || next_results_agree(side, twin.run_wide)) &&
           next_results_agree(side, twin.run);
}

static Version fastest_twin(size_t side)
{
    Version best = {0};
    double least = INFINITY;
    for (int i = 0; i < (twin.run_wide ? 2 * GROUPS : GROUPS); i++) {
        Version version = {
            .run = i < GROUPS ? twin.run : twin.run_wide, .group = groups[i % GROUPS], .runs = 1};
        take_turn(&version, side); /* the driver may compile for each group */
        double seconds = fmin(take_turn(&version, side), take_turn(&version, side));
        if (seconds < least) {
            least = seconds;
            best = version;
        }
    }
    return best;
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(Version *version, int turns)
{
    qsort(version->seconds, turns, sizeof(double), by_value);
    return version->seconds[turns / 2];
}

static void race(size_t side, double seconds)
{
    Version mpl = {.runs = 1}, peer = fastest_twin(side);
    take_turn(&mpl, side);
    int turns = 0;
    for (double end = now() + seconds; turns < MIN_TURNS || (turns < MAX_TURNS && now() < end);
         turns++) {
        mpl.seconds[turns] = take_turn(&mpl, side);
        peer.seconds[turns] = take_turn(&peer, side);
    }
    printf("%.9f %.9f %zu\n", median(&mpl, turns), median(&peer, turns),
           twin.traffic * side * side);
}

int main(int argc, char **argv)
{
    const char *shape = getenv("MPL_SHAPE");
    if (argc < 2 || !shape) {
        fprintf(stderr, "Usage: MPL_SHAPE=NxN %s check | time SECONDS | run N\n", argv[0]);
        return EXIT_FAILURE;
    }
    job_setup();
    size_t side = strtoul(shape, NULL, 10);
    long amount = argc > 2 ? strtol(argv[2], NULL, 10) : 1;
    if (strcmp(argv[1], "run") == 0) {
        while (amount-- > 0)
            job_run();
        job_wait();
    } else if (!results_agree(side)) {
        return EXIT_FAILURE;
    } else if (strcmp(argv[1], "time") == 0) {
        race(side, (double)amount);
    }
    return EXIT_SUCCESS;
}
