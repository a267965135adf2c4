/* The ACU reaches single PEs through copies of the runs that they lie in. A run that is only
   written, and without gaps, is never fetched, so such writes do not wait for the PEs. */
#include "backends/remote/remote.h"
#include "host/fault.h"
#include "host/numbers.h"

#include <stdlib.h>

enum { RUNS = 128, LARGEST_SCALAR = 16 };

typedef struct Run {
    int64_t plane, size; /* the plane is 0 if the run is unused */
    int64_t first;
    bool is_fetched;
    MplStretch written;
    char *data;
} Run;

typedef struct Runs {
    int in_use;
    Run runs[RUNS];
} Runs;

static void release(void *holding)
{
    for (int i = 0; i < RUNS; i++)
        free(((Runs *)holding)->runs[i].data);
}

static int64_t bytes_of(int64_t size)
{
    return size == MPL_BITS ? 1 : size;
}

static char *copy_of(const Run *run, int64_t pe)
{
    return run->data + (pe - run->first) * run->size;
}

static void write_back(MplArray *array, Run *run)
{
    MplStretch written = run->written;

    run->written = (MplStretch){0};
    if (written.begin < written.end)
        array->backend->write(array, run->plane, run->size, written, copy_of(run, written.begin));
}

static void drop(MplArray *array, Runs *runs, Run *run)
{
    if (!run->plane)
        return;
    write_back(array, run);
    run->plane = 0;
    runs->in_use--;
}

static bool overlaps(const Run *run, int64_t offset, int64_t bytes)
{
    return run->plane < offset + bytes && offset < run->plane + bytes_of(run->size);
}

void mpl_runs_drop(MplArray *array, int64_t offset, int64_t bytes)
{
    Runs *runs = array->holdings[MPL_HOLDING_RUNS].data;

    for (int i = 0; runs && runs->in_use && i < RUNS; i++)
        if (overlaps(&runs->runs[i], offset, bytes))
            drop(array, runs, &runs->runs[i]);
}

/* The same bytes may have been reached as a plane of another type. */
static void claim(MplArray *array, Runs *runs, Run *run, Run wanted)
{
    drop(array, runs, run);
    for (Run *other = runs->runs; other < runs->runs + RUNS; other++)
        if (overlaps(other, wanted.plane, bytes_of(wanted.size)) &&
            (other->plane != wanted.plane || other->size != wanted.size))
            drop(array, runs, other);
    wanted.data = run->data ? run->data : mpl_resize(NULL, MPL_RUN * LARGEST_SCALAR);
    *run = wanted;
    runs->in_use++;
}

static void fetch(MplArray *array, Run *run)
{
    MplStretch pes = {run->first, mpl_min(run->first + MPL_RUN, array->machine.nproc)};

    write_back(array, run);
    array->backend->read(array, run->plane, run->size, pes, run->data);
    run->is_fetched = true;
}

char *mpl_run_reach(MplArray *array, int64_t plane, int64_t size, MplStretch pes, bool writes)
{
    Runs *runs = mpl_holding(array, MPL_HOLDING_RUNS, sizeof *runs, release);
    int64_t first = pes.begin & -MPL_RUN;
    Run *run = &runs->runs[(((uint32_t)plane * 0x9E3779B9U >> 24) + first / MPL_RUN) % RUNS];

    if (!plane) /* a null pointer, which leads to the margin */
        plane = 1;
    if (run->plane != plane || run->size != size || run->first != first)
        claim(array, runs, run, (Run){.plane = plane, .size = size, .first = first});
    MplStretch *written = &run->written;
    bool is_clean = written->begin == written->end;
    if (!run->is_fetched &&
        !(writes && (is_clean || (pes.begin <= written->end && written->begin <= pes.end))))
        fetch(array, run);
    if (writes) {
        mpl_views_outdate(array, plane, size);
        *written = written->begin == written->end ? pes
                                                  : (MplStretch){mpl_min(written->begin, pes.begin),
                                                                 mpl_max(written->end, pes.end)};
    }
    return copy_of(run, pes.begin);
}

void *mpl_reach(MplArray *array, int64_t plane, int64_t size, int64_t pe, int32_t writes)
{
    return mpl_run_reach(array, plane, size, (MplStretch){pe, pe + 1}, writes);
}

int32_t mpl_is_member(MplArray *array, int64_t set, int64_t pe)
{
    const char *bits = mpl_run_reach(array, set, MPL_BITS, (MplStretch){pe, pe + 1}, false);
    return bits[pe % MPL_RUN / 8] >> pe % 8 & 1;
}
