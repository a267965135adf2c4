/* OpenMP's threads as a team, whose members all run the same code on shares of the data. */
#ifndef BENCH_TEAM_H
#define BENCH_TEAM_H

#include <omp.h>

typedef struct Range {
    int begin, end;
} Range;

/* Every member calls `work`. One thread pays nothing for OpenMP. */
static inline void team_run(void (*work)(void))
{
    if (omp_get_max_threads() == 1) {
        work();
        return;
    }
#pragma omp parallel
    work();
}

static inline int team_member(void)
{
    return omp_get_thread_num();
}

static inline int team_size(void)
{
    return omp_get_num_threads();
}

/* The calling thread's part of the numbers from `begin` up to `end`. */
static inline Range team_share_between(int begin, int end)
{
    long member = team_member(), members = team_size(), count = end - begin;
    if (members == 1)
        return (Range){begin, end};
    return (Range){begin + (int)(count * member / members),
                   begin + (int)(count * (member + 1) / members)};
}

static inline Range team_share(int count)
{
    return team_share_between(0, count);
}

static inline void team_wait(void)
{
    if (team_size() > 1) {
#pragma omp barrier
    }
}

#endif
