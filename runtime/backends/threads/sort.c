/* rank and psort: a stable radix sort of the active PEs, a byte at a time from the lowest. A 64-bit
   key is sorted as two halves. Blocks of PEs count and place their own records, so that threads can
   share each pass. */
#include "host/vector.h"
#include "library/call.h"
#include "array/families.h"

#include <stdlib.h>

enum { BLOCK = 8192, DIGITS = 256 };

typedef struct Record {
    uint32_t key, pe;
} Record;

typedef struct Sort Sort;

struct Sort {
    uint64_t (*key_of)(const void *values, int64_t pe); /* ordered as unsigned numbers are */
    int size;
    const char *values;
    char *results;
    Record *records, *spare;
    int64_t count;
    int shift;                  /* of the half key, or of the digit, in hand */
    uint32_t (*places)[DIGITS]; /* for each block: counts, and then where its records go */
};

static void load_some_keys(const Sort *sort, int64_t begin, int64_t end)
{
    for (int64_t i = begin; i < mpl_min(end, sort->count); i++)
        sort->records[i].key = sort->key_of(sort->values, sort->records[i].pe) >> sort->shift;
}

/* A range answers for the blocks that start in it. */
static void count_some_digits(const Sort *sort, int64_t begin, int64_t end)
{
    const Record *records = sort->records;
    int shift = sort->shift;

    for (int64_t block = mpl_pieces(begin, BLOCK); block * BLOCK < end; block++) {
        uint32_t *counts = memset(sort->places[block], 0, sizeof *sort->places);
        for (int64_t i = block * BLOCK, stop = mpl_min(i + BLOCK, sort->count); i < stop; i++)
            counts[records[i].key >> shift & (DIGITS - 1)]++;
    }
}

static void place_some_records(const Sort *sort, int64_t begin, int64_t end)
{
    const Record *records = sort->records;
    Record *spare = sort->spare;
    int shift = sort->shift;

    for (int64_t block = mpl_pieces(begin, BLOCK); block * BLOCK < end; block++) {
        uint32_t *places = sort->places[block];
        for (int64_t i = block * BLOCK, stop = mpl_min(i + BLOCK, sort->count); i < stop; i++) {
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
    int64_t blocks = mpl_pieces(sort->count, BLOCK);
    uint32_t next[DIGITS] = {0};

    for (int64_t block = 0; block < blocks; block++)
        for (int digit = 0; digit < DIGITS; digit++)
            next[digit] += sort->places[block][digit];
    for (uint32_t digit = 0, place = 0; digit < DIGITS; digit++) {
        uint32_t count = next[digit];
        if (count == sort->count)
            return false;
        next[digit] = place;
        place += count;
    }
    for (int64_t block = 0; block < blocks; block++)
        for (int digit = 0; digit < DIGITS; digit++) {
            uint32_t count = sort->places[block][digit];
            sort->places[block][digit] = next[digit];
            next[digit] += count;
        }
    return true;
}

static void sort_by_half(Sort *sort, int half)
{
    sort->shift = 32 * half;
    load_keys(sort);
    for (sort->shift = 0; sort->shift < mpl_min(8 * sort->size, 32); sort->shift += 8) {
        count_digits(sort);
        if (!assign_places(sort))
            continue;
        place_records(sort);
        Record *sorted = sort->spare;
        sort->spare = sort->records;
        sort->records = sorted;
    }
}

static int64_t list_active(Record *records)
{
    int64_t count = 0;

    for (int64_t tile = 0; tile < mpl_machine.nproc; tile += MPL_GRAIN)
        for (uint64_t active = mpl_machine.active[tile / MPL_GRAIN]; active; active &= active - 1)
            records[count++].pe = tile + __builtin_ctzll(active);
    return count;
}

static Sort sort_active(MplCall call, uint64_t (*key_of)(const void *, int64_t), int size)
{
    Sort sort = {
        .key_of = key_of, .size = size, .values = call.argument[0], .results = call.result};
    sort.records = mpl_plane(mpl_call_scratch(&call, sizeof(Record)));
    sort.spare = mpl_plane(mpl_call_scratch(&call, sizeof(Record)));
    sort.places = mpl_resize(NULL, mpl_pieces(mpl_machine.nproc, BLOCK) * sizeof *sort.places);
    sort.count = list_active(sort.records);

    for (int half = 0; 4 * half < size; half++)
        sort_by_half(&sort, half);
    free(sort.places);
    return sort;
}

/* The two zeros are equal, and NaNs come last. */
static inline uint64_t floating_key(const void *value, int size, bool is_zero, bool is_nan)
{
    uint64_t bits = 0, sign = UINT64_C(1) << (8 * size - 1);

    memcpy(&bits, value, size);
    return is_nan ? UINT64_MAX : is_zero ? sign : bits & sign ? ~bits : bits | sign;
}

#define DEFINE_SORTS(suffix, T, least, ...) \
    static uint64_t key_of##suffix(const void *values, int64_t pe) \
    { \
        T value = ((const T *)values)[pe], origin = least; \
        if (MPL_IS_FLOATING(T)) \
            return floating_key(&value, sizeof value, value == 0, __builtin_isnan((double)value)); \
        return (uint64_t)value - (uint64_t)origin; \
    } \
\
    MPL_ROUTINE void rank##suffix(void) \
    { \
        Sort sort = sort_active(MPL_CALL(sizeof(int), sizeof(T)), key_of##suffix, sizeof(T)); \
        store_ranks(&sort); \
    } \
\
    MPL_ROUTINE void psort##suffix(void) \
    { \
        Sort sort = sort_active(MPL_CALL(sizeof(T), sizeof(T)), key_of##suffix, sizeof(T)); \
        list_active(sort.spare); \
        store_values(&sort); \
    }

MPL_TYPES(DEFINE_SORTS, )
