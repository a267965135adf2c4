/* The warning about PEs whose stores to one place in ACU memory undo each other. */
#include "abi/check.h"
#include "array/arena.h"
#include "array/pieces.h"
#include "check/report.h"
#include "host/zeroed.h"

enum { FIRST_BITS = 6, LARGEST_SCALAR = 16 };

/* The last PE to store to an address. */
typedef struct __attribute__((packed)) Entry {
    const char *address;
    int32_t pe_after; /* its number plus one, or 0 if the entry is unused */
} Entry;

typedef struct Stores {
    int64_t values, size;
    bool accumulates;
    Entry *table; /* a hash table by address, at most half full */
    int bits;
    int64_t count;
} Stores;

static Entry *entry_for(const Stores *stores, const char *address)
{
    uint64_t i = (uintptr_t)address * UINT64_C(0x9e3779b97f4a7c15) >> (64 - stores->bits);

    while (stores->table[i].pe_after && stores->table[i].address != address)
        i = (i + 1) & ((UINT64_C(1) << stores->bits) - 1);
    return &stores->table[i];
}

static void grow(Stores *stores)
{
    Entry *old = stores->table;

    stores->table = MPL_ZEROED(Entry, INT64_C(1) << ++stores->bits);
    for (const Entry *entry = old; entry < old + (INT64_C(1) << (stores->bits - 1)); entry++)
        if (entry->pe_after)
            *entry_for(stores, entry->address) = *entry;
    free(old);
}

/* Storing what a later PE stores too loses nothing, unless each was meant to add to the last. */
static bool is_lost(const Stores *stores, MplStretch pes, Entry earlier, int64_t later)
{
    const char *values = mpl_piece_view(pes, stores->values, stores->size);
    int64_t pe = earlier.pe_after - 1;
    char value[LARGEST_SCALAR];

    if (pe >= pes.begin)
        memcpy(value, values + pe * stores->size, stores->size);
    else
        MPL_ON_PES(read, stores->values, stores->size, (MplStretch){pe, pe + 1}, value);
    return memcmp(value, stores->accumulates ? earlier.address : values + later * stores->size,
                  stores->size) != 0;
}

static MplPhrase describe(const Stores *stores, int64_t pe, int64_t later)
{
    return mpl_phrase(
        "singular stores collide: %s and %s %s", mpl_pe_phrase(pe).text, mpl_pe_phrase(later).text,
        stores->accumulates
            ? "update one element, and only the highest PE's update counts; combine "
              "them with a reduction, or with sendwithAdd32 and its kin"
            : "store different values to one element, and only the highest PE's stays");
}

/* Returns whether it has warned. */
static bool survey(Stores *stores, MplPiece piece, int64_t plane, MplWarning *warning)
{
    const char *const *addresses =
        (const char *const *)mpl_piece_view(piece.pes, plane, sizeof(char *));

    MPL_EACH_ACTIVE_IN (pe, piece) {
        Entry *entry = entry_for(stores, addresses[pe]);
        if (entry->pe_after && is_lost(stores, piece.pes, *entry, pe)) {
            mpl_warn_once(warning, describe(stores, entry->pe_after - 1, pe));
            return true;
        }
        stores->count += !entry->pe_after;
        *entry = (Entry){addresses[pe], (int32_t)pe + 1};
        if (stores->count >> (stores->bits - 1))
            grow(stores);
    }
    return false;
}

void mpl_checker_shared_store(int64_t addresses, int64_t values, int64_t size, int32_t accumulates)
{
    static MplWarning warning;
    if (mpl_has_warned(&warning))
        return;
    Stores stores = {values, size, accumulates, MPL_ZEROED(Entry, 1 << FIRST_BITS), FIRST_BITS, 0};

    MPL_EACH_PIECE (piece)
        if (survey(&stores, piece, addresses, &warning))
            break;
    free(stores.table);
}
