/* Hands compiled code's kernels to the array's back end. */
#include "array/backend.h"

void mpl_launch(MplArray *array, const MplKernel *kernel, const void *captures, uint64_t *results)
{
    array->backend->launch(array, kernel, captures, results);
}

void mpl_defer(MplArray *array, const MplKernel *kernel, const void *captures)
{
    array->backend->defer(array, kernel, captures);
}

void mpl_flush(MplArray *array)
{
    array->backend->flush(array);
}

void mpl_discard(MplArray *array)
{
    if (array->backend)
        array->backend->discard(array);
}
