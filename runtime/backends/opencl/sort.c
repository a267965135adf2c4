/* rank and psort, and the order in which colliding senders take their turns. */
#include "backends/opencl/collectives.h"
#include "host/numbers.h"

MPL_OWN_PROGRAM(sort);

enum { CHUNK = 64, BY_ACTIVITY = 64, DIGIT_BITS = 4, DIGITS = 16, HALF = 32 };

/* Places in the scratch buffer. */
typedef struct Sort {
    MplArray *array;
    int64_t items, records, spare, places, free;
} Sort;

static void take_digit(Sort *sort, int shift)
{
    MPL_ON_DEVICE(sort->array, count_digits, sort->items, sort->records, sort->places, shift,
                  sort->items);
    mpl_scratch_add_up(sort->array, sort->places, DIGITS * sort->items, sort->free);
    MPL_ON_DEVICE(sort->array, place_records, sort->items, sort->records, sort->places, shift,
                  sort->items, sort->spare);
    int64_t sorted = sort->spare;
    sort->spare = sort->records;
    sort->records = sorted;
}

static Sort sort_by(MplArray *array, uint64_t kind, int64_t values, int64_t bits)
{
    int64_t nproc = array->machine.nproc, bytes = nproc * (int64_t)sizeof(uint64_t);
    Sort sort = {array, mpl_pieces(nproc, CHUNK), 0, bytes, 2 * bytes, 2 * bytes};

    sort.free += DIGITS * sort.items * (int64_t)sizeof(uint32_t);
    mpl_buffer_reserve(&mpl_on_device(array)->scratch,
                       sort.free + mpl_scan_room(mpl_max(nproc, DIGITS)));
    for (int done = 0; done < bits; done += DIGIT_BITS) {
        if (done % HALF == 0)
            MPL_ON_DEVICE(array, load_keys, nproc, kind, values, sort.records, done);
        take_digit(&sort, done % HALF);
    }
    if (array->machine.active != MPL_EVERYONE)
        take_digit(&sort, BY_ACTIVITY);
    return sort;
}

int64_t mpl_sort_senders(MplArray *array, int64_t destinations, int64_t limit)
{
    return sort_by(array, mpl_kind_of(MPL_SCALAR_32u), destinations,
                   64 - __builtin_clzll((limit - 1) | 1))
        .records;
}

void mpl_device_rank(MplArray *array, MplScalar type, MplOperands operands)
{
    uint64_t kind = mpl_kind_of(type);
    Sort sort = sort_by(array, kind, operands.values, 8 * mpl_kind_size(kind));

    MPL_ON_DEVICE(array, store_ranks, array->machine.nproc, sort.records, operands.results);
}

void mpl_device_sort(MplArray *array, MplScalar type, MplOperands operands)
{
    uint64_t kind = mpl_kind_of(type);
    Sort sort = sort_by(array, kind, operands.values, 8 * mpl_kind_size(kind));

    mpl_scratch_enumerate(array, sort.spare, sort.free);
    MPL_ON_DEVICE(array, store_values, array->machine.nproc, sort.records, operands.results,
                  operands.values, mpl_kind_size(kind), sort.spare);
}
