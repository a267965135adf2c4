/* Sets with long empty stretches. A word of a set's bits is the summary of a grain. */
#include "backends/threads/operations.h"
#include "host/numbers.h"

#include <string.h>

/* Above one grain in three, copying back costs more than skipping saves. */
enum { SAMPLES = 32, MOST_OCCUPIED = SAMPLES / 3 };

static int64_t next_occupied(const uint64_t *set, int64_t grain, int64_t end)
{
    for (; grain + 8 <= end; grain += 8) {
        const uint64_t *line = set + grain;
        if (line[0] | line[1] | line[2] | line[3] | line[4] | line[5] | line[6] | line[7])
            break;
    }
    while (grain < end && !set[grain])
        grain++;
    return grain;
}

/* From an occupied grain, it looks as far ahead as it may, so a dense set is read only in part. */
static int64_t last_occupied(const uint64_t *set, int64_t grain, int64_t end, int64_t gap)
{
    for (;;) {
        int64_t next = mpl_min(grain + gap + 1, end - 1);
        while (next > grain && !set[next])
            next--;
        if (next == grain)
            return grain;
        grain = next;
    }
}

MplStretch mpl_first_stretch(const uint64_t *set, int64_t begin, int64_t end, int64_t gap)
{
    int64_t grains = (uint64_t)(end + MPL_GRAIN - 1) / MPL_GRAIN;
    int64_t first = next_occupied(set, (uint64_t)begin / MPL_GRAIN, grains);

    if (first == grains)
        return (MplStretch){end, end};
    return (MplStretch){mpl_max(first * MPL_GRAIN, begin),
                        mpl_min((last_occupied(set, first, grains, gap) + 1) * MPL_GRAIN, end)};
}

/* Steps of the golden ratio spread the samples evenly, and keep in step with no pattern. */
bool mpl_sparse_is_thin(MplArray *array, int64_t set)
{
    const uint64_t *bits = mpl_plane(array, set);
    uint64_t grains = ((uint64_t)array->machine.nproc + MPL_GRAIN - 1) / MPL_GRAIN;
    int occupied = 0;

    for (uint32_t i = 0; i < SAMPLES && occupied <= MOST_OCCUPIED; i++)
        occupied += bits[(i * 0x9E3779B9U) * grains >> 32] != 0;
    return occupied <= MOST_OCCUPIED;
}

typedef struct Copy {
    const uint64_t *set;
    char *to;
    const char *from;
    int64_t size;
} Copy;

static void copy_range(const Copy *copy, int64_t begin, int64_t end)
{
    while (begin < end) {
        MplStretch run = mpl_first_stretch(copy->set, begin, end, 0);
        memcpy(copy->to + run.begin * copy->size, copy->from + run.begin * copy->size,
               (run.end - run.begin) * copy->size);
        begin = run.end;
    }
}

MPL_KERNEL(copy_together, Copy, copy_range, 0)

void mpl_sparse_copy_back(MplArray *array, int64_t set, int64_t to, int64_t from, int64_t size)
{
    copy_together(
        array, &(Copy){mpl_plane(array, set), mpl_plane(array, to), mpl_plane(array, from), size});
}

void mpl_sparse_copy_stretch(MplArray *array, MplStretch pes, int64_t to, int64_t from,
                             int64_t size)
{
    char *target = mpl_plane(array, to);
    const char *source = mpl_plane(array, from);
    memcpy(target + pes.begin * size, source + pes.begin * size, (pes.end - pes.begin) * size);
}
