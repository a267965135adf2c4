/* The back end that spreads an array's PEs over the ranks of an MPI job. */
#include "backends/mpi/operations.h"
#include "backends/remote/remote.h"

MPL_PROVIDES(scan);
MPL_PROVIDES(send);
MPL_PROVIDES(sort);
MPL_PROVIDES(enumerate);
MPL_PROVIDES(move);
MPL_PROVIDES(xnet_copy);

static int64_t open_array(MplArray *array)
{
    const MplShare *share = mpl_order_shares(array);
    if (!share)
        return 0;
    array->arena.is_short_of_addresses = share->array.arena.is_short_of_addresses;
    return share->array.arena.heap_top;
}

/* Every rank has agreed to the whole arena already. */
static void note_growth(MplArray *array __attribute__((unused)))
{
}

static void meet(MplShare *share __attribute__((unused)),
                 const void *arguments __attribute__((unused)))
{
    mpl_link_least(0);
}

static void finish(MplArray *array)
{
    mpl_mpi_order(array, meet, "", 0);
}

const MplBackendKind mpl_linked_kind = MPL_ON_MPI;

#pragma GCC diagnostic ignored "-Woverride-init" /* for `put` */

const MplBackend mpl_linked_backend = {
    MPL_REMOTE_OPERATIONS,
    .open = open_array,
    .note_growth = note_growth,
    .launch = mpl_mpi_launch,
    .defer = mpl_mpi_defer,
    .flush = mpl_mpi_flush,
    .discard = mpl_mpi_discard,
    .put = mpl_mpi_put,
    .copy = mpl_mpi_copy,
    .zero = mpl_mpi_zero,
    .fill = mpl_mpi_fill,
    .scan = mpl_mpi_scan,
    .send = mpl_mpi_send,
    .rank = mpl_mpi_rank,
    .sort = mpl_mpi_sort,
    .enumerate = mpl_mpi_enumerate,
    .move = mpl_mpi_move,
    .xnet_copy = mpl_mpi_xnet_copy,
    .read = mpl_mpi_read,
    .write = mpl_mpi_write,
    .copy_planes = mpl_mpi_copy_planes,
    .deliver = mpl_mpi_deliver,
    .finish = finish,
    .bounds = mpl_mpi_bounds,
    .first_active = mpl_mpi_first_active,
    .gather_near = mpl_mpi_gather_near,
};
