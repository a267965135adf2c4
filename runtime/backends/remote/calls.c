/* Hands to the array's back end what code with closed kernels asks of it. */
#include "array/entry.h"
#include "backends/remote/remote.h"

void mpl_copy_planes(MplArray *array, int64_t to, int64_t from, int64_t bytes)
{
    array->backend->copy_planes(array, to, from, bytes);
}

void mpl_zero_planes(MplArray *array, int64_t offset, int64_t bytes)
{
    array->backend->zero(array, offset, bytes);
}

void mpl_deliver(int64_t inbox, int64_t flags, int64_t values, int64_t destinations, int64_t size)
{
    MPL_ON_PES(deliver, (MplDelivery){inbox, flags, values, destinations, size});
}

/* A thread outside all plural work may not have the turn, and has nothing of its own to time. */
void mpl_finish(void)
{
    if (mpl_entry_site())
        MPL_ON_PES(finish);
}
