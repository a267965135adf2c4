/* The warning about PEs whose stores to one place in ACU memory undo each other. */
#include "abi/check.h"
#include "array/active.h"
#include "array/arena.h"
#include "check/report.h"
#include "host/fault.h"

#include <stdlib.h>
#include <string.h>

typedef struct Stores {
    const char *const *addresses;
    const char *values;
    int64_t size;
    bool accumulates;
} Stores;

/* Storing what a later PE stores too loses nothing, unless each was meant to add to the last. */
static bool is_lost(const Stores *stores, int64_t pe, int64_t later)
{
    const char *value = stores->values + pe * stores->size;
    const char *harmless =
        stores->accumulates ? stores->addresses[pe] : stores->values + later * stores->size;
    return memcmp(value, harmless, stores->size) != 0;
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

void mpl_checker_shared_store(int64_t addresses, int64_t values, int64_t size, int32_t accumulates)
{
    static MplWarning warning;
    if (mpl_has_warned(&warning))
        return;
    Stores stores = {MPL_ON_PES(view, addresses, sizeof(char *)), MPL_ON_PES(view, values, size),
                     size, accumulates};

    /* A hash table by address, at most half full, of the last PE to store there. */
    int bits = mpl_machine()->lnproc + 1;
    size_t bytes = sizeof(int32_t) << bits;
    int32_t *table = memset(mpl_resize(NULL, bytes), -1, bytes);

    MPL_EACH_ACTIVE (pe) {
        uint64_t i = (uintptr_t)stores.addresses[pe] * UINT64_C(0x9e3779b97f4a7c15) >> (64 - bits);
        while (table[i] >= 0 && stores.addresses[table[i]] != stores.addresses[pe])
            i = (i + 1) & ((UINT64_C(1) << bits) - 1);
        if (table[i] >= 0 && is_lost(&stores, table[i], pe)) {
            mpl_warn_once(&warning, describe(&stores, table[i], pe));
            break;
        }
        table[i] = (int32_t)pe;
    }
    free(table);
}
