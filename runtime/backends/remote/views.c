/* Copies of whole planes, for what the ACU does PE by PE. */
#include "backends/remote/remote.h"
#include "host/numbers.h"
#include "host/zeroed.h"

typedef struct View {
    struct View *next;
    int64_t plane, size;
    bool is_edited, is_outdated;
    _Alignas(16) char data[];
} View;

static void release(void *holding)
{
    for (View **views = holding, *view; (view = *views); free(view))
        *views = view->next;
}

static View *first_view(const MplArray *array)
{
    View **views = array->holdings[MPL_HOLDING_VIEWS].data;
    return views ? *views : NULL;
}

static View *find(MplArray *array, int64_t plane, int64_t size)
{
    for (View *view = first_view(array); view; view = view->next)
        if (view->plane == plane && view->size == size && !view->is_outdated)
            return view;

    View **views = (View **)mpl_holding(array, MPL_HOLDING_VIEWS, sizeof *views, release);
    int64_t count = mpl_round_up(array->machine.nproc, MPL_GRAIN);
    View *view = mpl_zeroed(sizeof *view + (size == MPL_BITS ? count / 8 : count * size));
    *view = (View){.next = *views, .plane = plane, .size = size, .is_outdated = true};
    *views = view;
    mpl_runs_drop(array, plane, mpl_max(size, 1));
    array->backend->read(array, plane, size, (MplStretch){0, array->machine.nproc}, view->data);
    view->is_outdated = false;
    return view;
}

const void *mpl_remote_view(MplArray *array, int64_t plane, int64_t size)
{
    return find(array, plane, size)->data;
}

void *mpl_remote_edit(MplArray *array, int64_t plane, int64_t size)
{
    View *view = find(array, plane, size);
    view->is_edited = true;
    return view->data;
}

void mpl_views_outdate(MplArray *array, int64_t offset, int64_t bytes)
{
    for (View *view = first_view(array); view; view = view->next)
        view->is_outdated |=
            view->plane < offset + bytes && offset < view->plane + mpl_max(view->size, 1);
}

void mpl_remote_commit(MplArray *array)
{
    for (View *view = first_view(array); view; view = view->next) {
        if (!view->is_edited)
            continue;
        view->is_edited = false;
        mpl_views_outdate(array, view->plane, view->size);
        mpl_runs_drop(array, view->plane, view->size);
        array->backend->write(array, view->plane, view->size, (MplStretch){0, array->machine.nproc},
                              view->data);
    }
}

void mpl_remote_settle(MplArray *array)
{
    mpl_runs_drop(array, INT32_MIN, UINT32_MAX);
    if (first_view(array))
        release(array->holdings[MPL_HOLDING_VIEWS].data);
}

/* On one thread, as the copies have no lock. */
void mpl_remote_share(MplArray *array, const MplKernel *kernel, const void *captures,
                      uint64_t *results)
{
    kernel->run(array, captures, 0, mpl_round_up(array->machine.nproc, MPL_GRAIN), results);
}
