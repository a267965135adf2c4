/* Hands compiled code's kernels to the array's back end. */
#include "array/backend.h"

#include "host/attempt.h"

void mpl_launch(MplArray *array, const MplKernel *kernel, const void *captures, uint64_t *results)
{
    mpl_poll();
    array->backend->launch(array, kernel, captures, results);
}

void mpl_defer(MplArray *array, const MplKernel *kernel, const void *captures)
{
    mpl_poll();
    array->backend->defer(array, kernel, captures);
}

void mpl_flush(MplArray *array)
{
    array->backend->flush(array);
}

int64_t mpl_set_if_thin(MplArray *array, int64_t set)
{
    if (set == MPL_EVERYONE || !array->backend->is_thin(array, set))
        return MPL_EVERYONE;
    array->backend->flush(array);
    return set;
}

void mpl_copy_back(MplArray *array, int64_t to, int64_t from, int64_t size, int64_t set)
{
    array->backend->flush(array);
    array->backend->copy_back(array, set, to, from, size);
}

void mpl_copy_rows(MplArray *array, int64_t to, int64_t from, int64_t size, int64_t first,
                   int64_t end)
{
    int64_t width = array->machine.nxproc;
    if (first < end)
        array->backend->copy_stretch(array, (MplStretch){first * width, end * width}, to, from,
                                     size);
}

void mpl_discard(MplArray *array)
{
    if (array->arena.heap_top) /* it has been opened */
        array->backend->discard(array);
}
