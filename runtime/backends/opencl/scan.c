/* Scans, and the numbering of the active PEs. */
#include "array/active.h"
#include "backends/opencl/collectives.h"

MPL_OWN_PROGRAM(scan);

enum { CHUNK = 16, TOTAL_BYTES = 16 };
enum { ON_PES, ACTIVE_TO_PLANE, ACTIVE_TO_SCRATCH, COUNTS, TOTALS };

typedef struct Level {
    MplDeviceNumber number;
    int64_t source, count, values, ends;
    int64_t place; /* of the results */
} Level;

int64_t mpl_scan_room(int64_t count)
{
    int64_t above = mpl_pieces(count, CHUNK);
    return count > CHUNK ? above * TOTAL_BYTES + mpl_scan_room(above) : TOTAL_BYTES;
}

static void scan_level(MplArray *array, Level level, int64_t free)
{
    int64_t items = mpl_pieces(level.count, CHUNK);

#define RUN(name) \
    MPL_ON_DEVICE(array, name, items, level.number.kind, level.number.identity, level.source, \
                  level.count, level.values, level.ends, level.place, free)
    if (items > 1) {
        RUN(scan_up);
        scan_level(array, (Level){level.number, TOTALS, items, .place = free},
                   free + items * TOTAL_BYTES);
    }
    RUN(scan_down);
#undef RUN
}

static void count_up(MplArray *array, int64_t source, int64_t place, int64_t count, int64_t free)
{
    scan_level(array, (Level){mpl_number_of(MPL_COMBINATION_Add32u), source, count, .place = place},
               free);
}

void mpl_scratch_enumerate(MplArray *array, int64_t place, int64_t free)
{
    count_up(array, ACTIVE_TO_SCRATCH, place, array->machine.nproc, free);
}

void mpl_scratch_add_up(MplArray *array, int64_t place, int64_t count, int64_t free)
{
    count_up(array, COUNTS, place, count, free);
}

void mpl_device_enumerate(MplArray *array, MplOperands operands)
{
    mpl_buffer_reserve(&mpl_on_device(array)->scratch, mpl_scan_room(array->machine.nproc));
    count_up(array, ACTIVE_TO_PLANE, operands.results, array->machine.nproc, 0);
}

/* One floating segment is one chain of operations, which the host follows far faster. */
#define SCAN_ON_HOST(name, T, OPERATOR, identity) \
    case MPL_COMBINATION_##name: { \
        const T *values = mpl_remote_view(array, operands.values, sizeof(T)); \
        T *results = mpl_remote_edit(array, operands.results, sizeof(T)), total = identity; \
        MPL_EACH_ACTIVE (pe) \
            results[pe] = total = OPERATOR(total, values[pe]); \
        break; \
    }

static void scan_on_host(MplArray *array, MplCombination combination, MplOperands operands)
{
    switch (combination) {
        MPL_ARITHMETIC_OF(f, float, -__builtin_inff(), __builtin_inff(), SCAN_ON_HOST)
        MPL_ARITHMETIC_OF(d, double, -__builtin_inf(), __builtin_inf(), SCAN_ON_HOST)
    default: break;
    }
    mpl_remote_commit(array);
}

void mpl_device_scan(MplArray *array, MplCombination combination, MplOperands operands)
{
    MplDeviceNumber number = mpl_number_of(combination);
    int64_t nproc = array->machine.nproc;

    if (mpl_kind_number(number.kind) < MPL_FLOAT) {
        mpl_buffer_reserve(&mpl_on_device(array)->scratch, mpl_scan_room(nproc));
        scan_level(
            array,
            (Level){number, ON_PES, nproc, operands.values, operands.control, operands.results}, 0);
    } else if (mpl_device_find_ends(array, operands.control).low >= (uint64_t)nproc - 1) {
        scan_on_host(array, combination, operands);
    } else {
        MPL_ON_DEVICE(array, scan_segments, nproc, number.kind, number.identity, operands.results,
                      operands.values, operands.control);
    }
}
