/* Plural loads from ACU memory whose addresses lie close together. All of that memory goes to the
   ranks, rather than every address to the ACU. */
#include "array/active.h"
#include "backends/mpi/kernels/halos.h"
#include "backends/mpi/operations.h"
#include "backends/remote/remote.h"
#include "host/fault.h"
#include "host/vector.h"

#include <stdlib.h>

enum { WIDEST_SPAN = 4 << 20 };

typedef struct Gather {
    int64_t values, addresses, size;
    uint64_t start; /* the address of `bytes` on the ACU */
    char bytes[];
} Gather;

static void run_gather(MplShare *share, const void *arguments)
{
    const Gather *gather = arguments;
    const uint64_t *addresses = mpl_share_plane(share, gather->addresses, sizeof *addresses);
    char *values = mpl_share_plane(share, gather->values, gather->size);

    mpl_halos_forget(share);
    MPL_EACH_MEMBER (pe, mpl_share_active(share), share->pes.begin, share->pes.end)
        mpl_fill(values + pe * gather->size, gather->bytes + (addresses[pe] - gather->start),
                 gather->size, 1);
}

bool mpl_mpi_gather_near(MplArray *array, int64_t values, int64_t addresses, int64_t size)
{
    MplBounds bounds = mpl_mpi_bounds(array, addresses, sizeof(void *));
    if (bounds.low > bounds.high)
        return true;
    if (bounds.high - bounds.low > (uint64_t)mpl_min(WIDEST_SPAN, array->machine.nproc * size))
        return false;

    int64_t bytes = (int64_t)(bounds.high - bounds.low) + size;
    if (!mpl_is_readable((const void *)bounds.low, bytes))
        return false;
    Gather *gather = mpl_resize(NULL, sizeof *gather + bytes);
    *gather = (Gather){values, addresses, size, bounds.low};

    memcpy(gather->bytes, (const void *)bounds.low, bytes);
    mpl_mpi_order(array, run_gather, gather, (int64_t)sizeof *gather + bytes);
    free(gather);
    return true;
}
