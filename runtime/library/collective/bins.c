/* What compiled code calls for reduceBins. Floating values go into the bins one by one, as their
   order fixes the rounding. For integers, each range of PEs fills tables of its own, which it then
   combines with the bins. */
#include "host/vector.h"
#include "library/call.h"

enum {
    WAYS = 4,            /* tables that take PEs by turns, so that equal indices need not wait */
    PES_A_BIN = 8,       /* with fewer, a table costs more than it saves */
    TABLE_BYTES = 16384, /* for all the ways, beyond which there is one */
};

typedef struct Tally Tally;

typedef struct BinType {
    void (*clear)(void *table, int64_t count);
    /* Takes the active PEs of a range. The ways lie `pitch` bins apart. */
    void (*take)(const Tally *, void *table, int64_t pitch, int64_t begin, int64_t end);
    void (*merge)(void *bins, const void *table, int64_t count);
    int64_t size;
    bool is_floating;
} BinType;

struct Tally {
    const BinType *type;
    void *bins;
    int64_t count, index_size;
    const void *indices, *values; /* if there are no values, all PEs have the one at `common` */
    const void *common;
    const uint64_t *active;
    MplStretch pes;        /* for which those three are at hand */
    pthread_mutex_t *lock; /* on the bins */
};

static void tally_range(const Tally *tally, int64_t begin, int64_t end)
{
    const BinType *type = tally->type;
    int64_t bytes = tally->count * type->size, ways = WAYS * bytes > TABLE_BYTES ? 1 : WAYS;

    begin = mpl_max(begin, tally->pes.begin);
    end = mpl_min(end, mpl_round_up(tally->pes.end, MPL_GRAIN));
    if (type->is_floating || end - begin < ways * tally->count * PES_A_BIN) {
        pthread_mutex_lock(tally->lock);
        type->take(tally, tally->bins, 0, begin, end);
        pthread_mutex_unlock(tally->lock);
        return;
    }
    char *tables = mpl_tile_memory(ways * bytes);
    type->clear(tables, ways * tally->count);
    type->take(tally, tables, ways > 1 ? tally->count : 0, begin, end);
    pthread_mutex_lock(tally->lock);
    for (int64_t way = 0; way < ways; way++)
        type->merge(tally->bins, tables + way * bytes, tally->count);
    pthread_mutex_unlock(tally->lock);
}

MPL_KERNEL(tally_shared, Tally, tally_range, 0)
MPL_KERNEL(tally_in_order, Tally, tally_range, MPL_KERNEL_SERIAL)

static void reduce_bins(Tally tally, int64_t indices, int64_t values)
{
    pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

    if (!tally.bins)
        mpl_fail(mpl_call_site(), "reduceBins was given a null pointer for its bins");
    tally.count = mpl_clamp(tally.count, 0, INT64_C(1) << 8 * tally.index_size);
    tally.lock = &lock;
    MPL_EACH_PIECE (piece) {
        tally.pes = piece.pes;
        tally.active = piece.active;
        tally.indices = mpl_piece_view(piece.pes, indices, tally.index_size);
        tally.values = values ? mpl_piece_view(piece.pes, values, tally.type->size) : NULL;
        if (tally.type->is_floating ||
            tally.count * PES_A_BIN * WAYS > piece.pes.end - piece.pes.begin)
            tally_in_order(mpl_current, &tally);
        else
            tally_shared(mpl_current, &tally);
    }
}

MPL_INLINE uint32_t index_at(const void *indices, bool is_narrow, int64_t pe)
{
    return is_narrow ? ((const uint8_t *)indices)[pe] : ((const uint32_t *)indices)[pe];
}

/* Whole grains get a loop for each kind of index and of value. */
/* clang-format off */
#define DEFINE_TAKE(name, T, OPERATOR) \
    MPL_INLINE void take_all##name(const Tally *tally, T *const ways[WAYS], int64_t begin, \
                                   int64_t end, bool is_narrow, bool is_common) \
    { \
        const void *indices = tally->indices; \
        const T *values = tally->values, common = *(const T *)tally->common; \
        for (int64_t pe = begin; pe < end; pe += WAYS) \
            _Pragma("GCC unroll 4") for (int i = 0; i < WAYS; i++) { \
                T *bin = ways[i] + index_at(indices, is_narrow, pe + i); \
                *bin = OPERATOR(*bin, is_common ? common : values[pe + i]); \
            } \
    } \
\
    static void take##name(const Tally *tally, void *table, int64_t pitch, int64_t begin, \
                           int64_t end) \
    { \
        T *first = table; \
        T *const ways[WAYS] = {first, first + pitch, first + 2 * pitch, first + 3 * pitch}; \
        const T *values = tally->values, *common = tally->common; \
        bool is_narrow = tally->index_size == 1; \
        for (int64_t stop; begin < end; begin = stop + MPL_GRAIN) { \
            stop = mpl_next_absent(tally->active, begin, end) & -MPL_GRAIN; \
            if (is_narrow && values) \
                take_all##name(tally, ways, begin, stop, true, false); \
            else if (is_narrow) \
                take_all##name(tally, ways, begin, stop, true, true); \
            else if (values) \
                take_all##name(tally, ways, begin, stop, false, false); \
            else \
                take_all##name(tally, ways, begin, stop, false, true); \
            for (uint64_t some = stop < end ? tally->active[stop / MPL_GRAIN] : 0; some; \
                 some &= some - 1) { \
                int64_t pe = stop + __builtin_ctzll(some); \
                T *bin = first + index_at(tally->indices, is_narrow, pe); \
                *bin = OPERATOR(*bin, values ? values[pe] : *common); \
            } \
        } \
    }
/* clang-format on */

#define DEFINE_BINS(name, T, OPERATOR, identity) \
    DEFINE_TAKE(name, T, OPERATOR) \
\
    static void clear##name(void *table, int64_t count) \
    { \
        mpl_fill(table, &(T){identity}, sizeof(T), count); \
    } \
\
    static void merge##name(void *bins, const void *table, int64_t count) \
    { \
        for (int64_t i = 0; i < count; i++) \
            ((T *)bins)[i] = OPERATOR(((T *)bins)[i], ((const T *)table)[i]); \
    } \
\
    void mpl_bins_##name(void *bins, int count, int64_t indices, int index_size, int64_t values, \
                         __typeof__((T)0 + 0) common) \
    { \
        static const BinType type = {clear##name, take##name, merge##name, sizeof(T), \
                                     MPL_IS_FLOATING(T)}; \
        reduce_bins((Tally){&type, bins, count, index_size, .common = &(T){(T)common}}, indices, \
                    values); \
    }

MPL_COMBINATIONS(DEFINE_BINS)
