#include "schedule/spread.h"

#include "host/fault.h"
#include "host/host.h"
#include "host/numbers.h"
#include "schedule/phases.h"
#include "schedule/pool.h"

/* In nanoseconds. */
enum {
    PROBE = 50000,      /* a kernel that was thought short calls for help after this long */
    HEAVY_SHARE = 4000, /* a thread with this much to do may as well have help */
    EVEN_CHUNK = 25000,
    UNEVEN_CHUNK = 1500,
};

enum {
    LIGHT_SHARE = 8192, /* PEs */
    MOST_CHUNKS = 128,  /* in a share */
    LINE_OF_BITS = 512, /* the PEs whose bits share a cache line */
};

static bool has_sections(const MplLaunch *launch)
{
    return launch->kernel->flags & MPL_KERNEL_ORDERED && launch->schedule->end > MPL_REDUCE_SECTION;
}

bool mpl_spread_is_possible(const MplLaunch *launch)
{
    int flags = launch->kernel->flags;
    return launch->schedule->threads > 1 &&
           (!(flags & MPL_KERNEL_SERIAL) || flags & MPL_KERNEL_PHASED) &&
           (!(flags & MPL_KERNEL_ORDERED) || has_sections(launch));
}

void mpl_run_alone(MplLaunch *launch, int64_t begin, int64_t end)
{
    int64_t step = has_sections(launch) ? MPL_REDUCE_SECTION : end;

    for (; begin < end; begin += step) {
        uint64_t results[MPL_MAX_RESULTS];
        launch->kernel->run(launch->schedule->array, launch->captures, begin,
                            mpl_min(begin + step, end), results);
        mpl_combine(launch->kernel, &launch->totals, results);
    }
}

void mpl_reserve_sections(MplSchedule *schedule, const MplKernel *kernel)
{
    int64_t count = mpl_pieces(schedule->end, MPL_REDUCE_SECTION) * kernel->result_count;

    if (schedule->section_capacity <= count) {
        schedule->section_capacity = count + 1;
        schedule->section_results =
            mpl_resize(schedule->section_results, schedule->section_capacity * sizeof(uint64_t));
    }
}

static uint64_t *results_at(const MplSchedule *schedule, const MplKernel *kernel, int64_t pe)
{
    return schedule->section_results + pe / MPL_REDUCE_SECTION * kernel->result_count;
}

void mpl_run_sections(const MplSchedule *schedule, const MplKernel *kernel, const void *captures,
                      int64_t begin, int64_t end)
{
    for (int64_t pe = mpl_round_up(begin, MPL_REDUCE_SECTION); pe < end; pe += MPL_REDUCE_SECTION)
        kernel->run(schedule->array, captures, pe, mpl_min(pe + MPL_REDUCE_SECTION, schedule->end),
                    results_at(schedule, kernel, pe));
}

void mpl_combine_sections(const MplSchedule *schedule, const MplKernel *kernel, int64_t begin,
                          MplTotals *totals)
{
    for (int64_t pe = begin; pe < schedule->end; pe += MPL_REDUCE_SECTION)
        mpl_combine(kernel, totals, results_at(schedule, kernel, pe));
}

static void run_sections(MplArray *array __attribute__((unused)), const void *context,
                         int64_t begin, int64_t end, uint64_t *results __attribute__((unused)))
{
    const MplLaunch *launch = context;
    mpl_run_sections(launch->schedule, launch->kernel, launch->captures, begin, end);
}

static int64_t share_sections(MplLaunch *launch, MplJob *job)
{
    static const MplKernel by_sections = {.run = run_sections};

    mpl_reserve_sections(launch->schedule, launch->kernel);
    job->kernel = &by_sections;
    job->captures = launch;
    int64_t length = mpl_pool_run(job, NULL);
    mpl_combine_sections(launch->schedule, launch->kernel, job->begin, &launch->totals);
    return length;
}

static int64_t unit_of(const MplLaunch *launch)
{
    const MplKernel *kernel = launch->kernel;
    if (kernel->flags & MPL_KERNEL_ORDERED)
        return MPL_REDUCE_SECTION;
    /* Uneven work needs many chunks more than it needs cache lines to itself. */
    int64_t least_chunks = (kernel->flags & MPL_KERNEL_UNEVEN ? 16 : 2) * launch->schedule->threads;
    return launch->schedule->end >= least_chunks * LINE_OF_BITS ? LINE_OF_BITS : MPL_GRAIN;
}

/* Light kernels all get the same number, so that they divide the array alike and data stays in its
   thread's cache from one to the next. Heavier ones get more, in coarse steps. */
static int threads_for(const MplLaunch *launch, int64_t length)
{
    int64_t threads = mpl_max(launch->schedule->end / LIGHT_SHARE, 2);
    while (length >= threads * HEAVY_SHARE)
        threads *= 2;
    return mpl_min(threads, launch->schedule->threads);
}

int64_t mpl_run_shared(MplLaunch *launch, int64_t begin, int64_t length, bool is_timed)
{
    const MplKernel *kernel = launch->kernel;
    int threads = threads_for(launch, length);
    if (kernel->flags & MPL_KERNEL_PHASED)
        return mpl_run_phases(launch, threads, length, is_timed);
    int64_t chunk_length = kernel->flags & MPL_KERNEL_UNEVEN ? UNEVEN_CHUNK : EVEN_CHUNK;
    int64_t chunks = threads * mpl_clamp(length / (threads * chunk_length), 1, MOST_CHUNKS);
    int64_t unit = unit_of(launch);

    MplJob job = {
        .array = launch->schedule->array,
        .stalled = &launch->schedule->stalled,
        .kernel = kernel,
        .captures = launch->captures,
        .begin = begin,
        .end = launch->schedule->end,
        .unit = unit,
        .chunk = mpl_round_up(mpl_pieces(launch->schedule->end, chunks), unit),
        .threads = threads,
        .is_timed = is_timed,
        .is_patient = launch->schedule->always_splits,
    };
    return has_sections(launch) ? share_sections(launch, &job)
                                : mpl_pool_run(&job, &launch->totals);
}

int64_t mpl_run_probing(MplLaunch *launch, int64_t start)
{
    /* Such a kernel cannot stop halfway, but it has no loops, so the array's size is a guide. */
    if (launch->kernel->flags & MPL_KERNEL_PHASED) {
        if (launch->schedule->end >= MPL_LONG_KERNEL)
            return mpl_run_shared(launch, 0, MPL_LONG_KERNEL, true);
        mpl_run_alone(launch, 0, launch->schedule->end);
        return mpl_host_nanoseconds() - start;
    }
    int64_t unit = unit_of(launch);
    int64_t piece = mpl_round_up(mpl_pieces(launch->schedule->end, MOST_CHUNKS), unit);

    for (int64_t done = 0;; piece = done) {
        int64_t next = mpl_min(done + piece, launch->schedule->end);
        mpl_run_alone(launch, done, next);
        done = next;
        int64_t elapsed = mpl_host_nanoseconds() - start;
        if (done == launch->schedule->end)
            return elapsed;
        if (elapsed > PROBE)
            return mpl_run_shared(launch, done, MPL_LONG_KERNEL, true);
    }
}
