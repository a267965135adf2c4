#include "schedule/phases.h"

#include "host/numbers.h"
#include "schedule/pool.h"

#include <string.h>

enum {
    MOST_READERS = 8, /* each thread of a send reads all the senders, so more would gain little */
    MOST_PIECES = 64,
    CUTS = 2, /* a piece's totals are found in parts, so that the last thread too has some to do */
    LINE_OF_BITS = 512,
};

/* The array in pieces, one for each thread. */
typedef struct Pieces {
    const MplLaunch *launch;
    const MplPhased *phased;
    int count;
    uint64_t totals[CUTS * MOST_PIECES][MPL_MAX_RESULTS]; /* by part */
} Pieces;

static int64_t part_start(const Pieces *pieces, int64_t part)
{
    int64_t end = pieces->launch->schedule->end, parts = (int64_t)CUTS * pieces->count;
    int64_t unit = end >= parts * LINE_OF_BITS ? LINE_OF_BITS : MPL_GRAIN;
    return mpl_min(mpl_round_up(end * part / parts, unit), end);
}

/* These three are kernels whose ranges are not of PEs, but of parts or pieces. */
static void total_parts(MplArray *array, const void *context, int64_t first, int64_t end,
                        uint64_t *results __attribute__((unused)))
{
    Pieces *pieces = (Pieces *)context;
    for (int64_t part = first; part < end; part++)
        pieces->phased->totals->run(array, pieces->launch->captures, part_start(pieces, part),
                                    part_start(pieces, part + 1), pieces->totals[part]);
}

static void finish_pieces(MplArray *array, const void *context, int64_t first, int64_t end,
                          uint64_t *results)
{
    const Pieces *pieces = context;
    MplTotals before = {.is_set = false};

    for (int64_t part = 0; part < CUTS * first; part++)
        mpl_combine(pieces->phased->totals, &before, pieces->totals[part]);
    memcpy(results, before.values, sizeof before.values);
    pieces->phased->rest->run(array, pieces->launch->captures, part_start(pieces, CUTS * first),
                              part_start(pieces, CUTS * end), results);
}

static void send_to_pieces(MplArray *array, const void *context, int64_t first, int64_t end,
                           uint64_t *results)
{
    const Pieces *pieces = context;
    results[0] = part_start(pieces, CUTS * first);
    results[1] = part_start(pieces, CUTS * end);
    pieces->phased->sends->run(array, pieces->launch->captures, 0, pieces->launch->schedule->end,
                               results);
}

static int64_t share(const Pieces *pieces, const MplKernel *kernel, int64_t items, bool is_timed,
                     MplTotals *totals)
{
    MplSchedule *schedule = pieces->launch->schedule;
    MplJob job = {.array = schedule->array,
                  .stalled = &schedule->stalled,
                  .kernel = kernel,
                  .captures = pieces,
                  .end = items,
                  .unit = 1,
                  .chunk = 1,
                  .threads = pieces->count,
                  .is_timed = is_timed,
                  .is_patient = schedule->always_splits};
    return mpl_pool_run(&job, totals);
}

int64_t mpl_run_phases(MplLaunch *launch, int threads, int64_t length, bool is_timed)
{
    static const MplKernel sending = {.run = send_to_pieces}, totalling = {.run = total_parts};
    const MplPhased *phased = (const MplPhased *)launch->kernel;
    int64_t most = mpl_clamp(launch->schedule->end / MPL_GRAIN / CUTS, 1, threads), taken = 0;
    Pieces pieces;

    pieces.launch = launch;
    pieces.phased = phased;
    if (phased->sends) {
        pieces.count = mpl_min(most, MOST_READERS);
        taken = share(&pieces, &sending, pieces.count, is_timed, NULL);
    }
    if (phased->totals) {
        MplKernel finishing = *phased->rest;
        finishing.run = finish_pieces;
        pieces.count = mpl_min(most, MOST_PIECES);
        if (pieces.count > 1)
            share(&pieces, &totalling, (int64_t)CUTS * (pieces.count - 1), false, NULL);
        taken += share(&pieces, &finishing, pieces.count, is_timed, &launch->totals);
    } else if (phased->rest) {
        MplLaunch rest = *launch;
        rest.kernel = phased->rest;
        taken += mpl_run_shared(&rest, 0, length, is_timed);
        launch->totals = rest.totals;
    }
    return taken;
}
