/* rank and psort: a stable radix sort of the active PEs, a byte at a time from the lowest. A 64-bit
   key is sorted as two halves. Sections of PEs count and place their own records, so that threads
   can share each pass. */
#include "array/arena.h"
#include "array/keys.h"
#include "backends/threads/operations.h"
#include "host/fault.h"
#include "host/numbers.h"
#include "host/vector.h"

#include <stdlib.h>

MPL_PROVIDES(sort);

enum { SECTION = 8192, DIGITS = 256 };

typedef struct Record {
    uint32_t key, pe;
} Record;

typedef struct Sort {
    MplArray *array;
    uint64_t (*key_of)(const void *values, int64_t pe);
    int size;
    const char *values;
    char *results;
    Record *records, *spare;
    int64_t count;
    int shift;                  /* of the half key, or of the digit, in hand */
    uint32_t (*places)[DIGITS]; /* for each section: counts, and then where its records go */
} Sort;

static void load_some_keys(const Sort *sort, int64_t begin, int64_t end)
{
    for (int64_t i = begin; i < mpl_min(end, sort->count); i++)
        sort->records[i].key = sort->key_of(sort->values, sort->records[i].pe) >> sort->shift;
}

/* A range answers for the sections that start in it. */
static void count_some_digits(const Sort *sort, int64_t begin, int64_t end)
{
    const Record *records = sort->records;
    int shift = sort->shift;

    for (int64_t section = mpl_pieces(begin, SECTION); section * SECTION < end; section++) {
        uint32_t *counts = memset(sort->places[section], 0, sizeof *sort->places);
        for (int64_t i = section * SECTION, stop = mpl_min(i + SECTION, sort->count); i < stop; i++)
            counts[records[i].key >> shift & (DIGITS - 1)]++;
    }
}

static void place_some_records(const Sort *sort, int64_t begin, int64_t end)
{
    const Record *records = sort->records;
    Record *spare = sort->spare;
    int shift = sort->shift;

    for (int64_t section = mpl_pieces(begin, SECTION); section * SECTION < end; section++) {
        uint32_t *places = sort->places[section];
        for (int64_t i = section * SECTION, stop = mpl_min(i + SECTION, sort->count); i < stop;
             i++) {
            Record record = records[i];
            spare[places[record.key >> shift & (DIGITS - 1)]++] = record;
        }
    }
}

static void store_some_ranks(const Sort *sort, int64_t begin, int64_t end)
{
    int32_t *ranks = (int32_t *)sort->results;

    for (int64_t i = begin; i < mpl_min(end, sort->count); i++)
        ranks[sort->records[i].pe] = i;
}

/* The spare records name the active PEs in order. */
static void store_some_values(const Sort *sort, int64_t begin, int64_t end)
{
    int64_t size = sort->size;

    for (int64_t i = begin; i < mpl_min(end, sort->count); i++)
        mpl_fill(sort->results + sort->spare[i].pe * size,
                 sort->values + sort->records[i].pe * size, size, 1);
}

MPL_KERNEL(load_keys, Sort, load_some_keys, MPL_KERNEL_UNEVEN)
MPL_KERNEL(count_digits, Sort, count_some_digits, MPL_KERNEL_UNEVEN)
MPL_KERNEL(place_records, Sort, place_some_records, MPL_KERNEL_UNEVEN)
MPL_KERNEL(store_ranks, Sort, store_some_ranks, MPL_KERNEL_UNEVEN)
MPL_KERNEL(store_values, Sort, store_some_values, MPL_KERNEL_UNEVEN)

/* Turns counts into places. Returns false if all records have the same digit. */
static bool assign_places(const Sort *sort)
{
    int64_t sections = mpl_pieces(sort->count, SECTION);
    uint32_t next[DIGITS] = {0};

    for (int64_t section = 0; section < sections; section++)
        for (int digit = 0; digit < DIGITS; digit++)
            next[digit] += sort->places[section][digit];
    for (uint32_t digit = 0, place = 0; digit < DIGITS; digit++) {
        uint32_t count = next[digit];
        if (count == sort->count)
            return false;
        next[digit] = place;
        place += count;
    }
    for (int64_t section = 0; section < sections; section++)
        for (int digit = 0; digit < DIGITS; digit++) {
            uint32_t count = sort->places[section][digit];
            sort->places[section][digit] = next[digit];
            next[digit] += count;
        }
    return true;
}

static void sort_by_half(Sort *sort, int half)
{
    sort->shift = 32 * half;
    load_keys(sort->array, sort);
    for (sort->shift = 0; sort->shift < mpl_min(8 * sort->size, 32); sort->shift += 8) {
        count_digits(sort->array, sort);
        if (!assign_places(sort))
            continue;
        place_records(sort->array, sort);
        Record *sorted = sort->spare;
        sort->spare = sort->records;
        sort->records = sorted;
    }
}

static int64_t list_active(const MplArray *array, Record *records)
{
    const uint64_t *set = mpl_active_bits(array);
    int64_t count = 0, nproc = array->machine.nproc;

    for (int64_t grain = 0; grain < nproc; grain += MPL_GRAIN)
        for (uint64_t active = set[grain / MPL_GRAIN]; active; active &= active - 1)
            records[count++].pe = grain + __builtin_ctzll(active);
    return count;
}

static Sort sort_active(MplArray *array, MplScalar type, MplOperands operands)
{
    Sort sort = {.key_of = mpl_key_type(type).key_of, .size = mpl_key_type(type).size};

    sort.array = array;
    sort.values = mpl_plane(array, operands.values);
    sort.results = mpl_plane(array, operands.results);
    sort.records = mpl_plane(array, mpl_arena_scratch(array, &operands.free, sizeof(Record)));
    sort.spare = mpl_plane(array, mpl_arena_scratch(array, &operands.free, sizeof(Record)));
    sort.places = mpl_resize(NULL, mpl_pieces(array->machine.nproc, SECTION) * sizeof *sort.places);
    sort.count = list_active(array, sort.records);
    for (int half = 0; 4 * half < sort.size; half++)
        sort_by_half(&sort, half);
    free(sort.places);
    return sort;
}

void mpl_threads_rank(MplArray *array, MplScalar type, MplOperands operands)
{
    Sort sort = sort_active(array, type, operands);
    store_ranks(array, &sort);
}

void mpl_threads_sort(MplArray *array, MplScalar type, MplOperands operands)
{
    Sort sort = sort_active(array, type, operands);
    list_active(array, sort.spare);
    store_values(array, &sort);
}
