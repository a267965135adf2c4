/* rank and psort: a stable radix sort of the active PEs. The record at place i rests on the rank of
   PE i, and each pass posts the records to their new places. */
#include "array/active.h"
#include "array/keys.h"
#include "backends/mpi/collectives/post.h"
#include "backends/mpi/kernels/halos.h"
#include "backends/mpi/operations.h"

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

typedef struct __attribute__((packed)) Record {
    uint64_t key;
    int32_t pe;
} Record;

typedef struct Request {
    MplScalar type;
    MplOperands operands;
    bool wants_values;
} Request;

typedef struct Sort {
    const MplShare *share;
    const uint64_t *holders; /* of records: at first the active PEs, and then `packed` */
    uint64_t *packed;        /* the places that are below the count of records */
    Record *records, *spare;
    int32_t *places;
} Sort;

#define EACH_RECORD(pe, sort) \
    MPL_EACH_MEMBER (pe, (sort)->holders, (sort)->share->pes.begin, (sort)->share->pes.end)

static void pack_holders(Sort *sort, int64_t count)
{
    for (int64_t pe = sort->share->pes.begin; pe < mpl_min(sort->share->pes.end, count); pe++)
        mpl_set_add(sort->packed, pe);
    sort->holders = sort->packed;
}

static void sort_by_digit(Sort *sort, int shift)
{
    int32_t counts[DIGITS] = {0}, next[DIGITS], totals[DIGITS], count = 0, most = 0;

    EACH_RECORD (pe, sort)
        counts[sort->records[pe].key >> shift & (DIGITS - 1)]++;
    mpl_link_sum(counts, DIGITS, next, totals);
    for (int digit = 0; digit < DIGITS; count += totals[digit++]) {
        next[digit] += count;
        most = (int32_t)mpl_max(most, totals[digit]);
    }
    if (most == count && shift)
        return;
    EACH_RECORD (pe, sort)
        sort->places[pe] = next[sort->records[pe].key >> shift & (DIGITS - 1)]++;
    Record *sorted = sort->spare;
    mpl_post_store(sort->share, sort->holders, sort->places, sort->records, sizeof(Record), sorted);
    sort->spare = sort->records;
    sort->records = sorted;
    if (!shift)
        pack_holders(sort, count);
}

/* The records are no longer needed once `places` has their PEs, so their room is used again. */
static void give_results(const Sort *sort, const Request *request, int64_t size)
{
    const MplShare *share = sort->share;

    EACH_RECORD (pe, sort)
        sort->places[pe] = sort->records[pe].pe;
    void *spare = (char *)(sort->spare + share->pes.begin) -
                  share->pes.begin * (request->wants_values ? size : (int64_t)sizeof(int32_t));
    if (!request->wants_values) {
        EACH_RECORD (pe, sort)
            ((int32_t *)spare)[pe] = (int32_t)pe;
        mpl_post_store(share, sort->holders, sort->places, spare, sizeof(int32_t),
                       mpl_share_plane(share, request->operands.results, sizeof(int32_t)));
        return;
    }
    mpl_post_fetch(share, sort->holders, sort->places,
                   mpl_share_plane(share, request->operands.values, size), size, spare);
    mpl_share_enumerate(share, sort->places);
    mpl_post_fetch(share, mpl_share_active(share), sort->places, spare, size,
                   mpl_share_plane(share, request->operands.results, size));
}

static void run_sort(MplShare *share, const void *arguments)
{
    const Request *request = arguments;
    MplKeyType type = mpl_key_type(request->type);
    const void *values = mpl_share_plane(share, request->operands.values, type.size);
    uint64_t mask = type.size < 8 ? (UINT64_C(1) << 8 * type.size) - 1 : UINT64_MAX;
    Sort sort = {share,
                 mpl_share_active(share),
                 mpl_share_scratch(share, MPL_BITS),
                 mpl_share_scratch(share, sizeof(Record)),
                 mpl_share_scratch(share, sizeof(Record)),
                 mpl_share_scratch(share, sizeof(int32_t))};

    mpl_halos_forget(share);
    EACH_RECORD (pe, &sort)
        sort.records[pe] = (Record){type.key_of(values, pe) & mask, (int32_t)pe};
    for (int shift = 0; shift < 8 * type.size; shift += DIGIT_BITS)
        sort_by_digit(&sort, shift);
    give_results(&sort, request, type.size);
    mpl_share_free_scratch(share, sort.packed, MPL_BITS);
    mpl_share_free_scratch(share, sort.records, sizeof(Record));
    mpl_share_free_scratch(share, sort.spare, sizeof(Record));
    mpl_share_free_scratch(share, sort.places, sizeof(int32_t));
}

void mpl_mpi_rank(MplArray *array, MplScalar type, MplOperands operands)
{
    mpl_mpi_order(array, run_sort, &(Request){type, operands, false}, sizeof(Request));
}

void mpl_mpi_sort(MplArray *array, MplScalar type, MplOperands operands)
{
    mpl_mpi_order(array, run_sort, &(Request){type, operands, true}, sizeof(Request));
}
