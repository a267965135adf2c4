/* Copies of planes and of their parts, for what the ACU does PE by PE. */
#include "backends/remote/remote.h"
#include "host/numbers.h"
#include "host/zeroed.h"

typedef struct View {
    struct View *next;
    int64_t plane, size;
    MplStretch pes;
    bool is_part, is_edited, is_outdated;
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

static int64_t bytes_for(int64_t pes, int64_t size)
{
    return size == MPL_BITS ? pes / 8 : pes * size;
}

static bool is_of(const View *view, MplStretch pes)
{
    return view->pes.begin == pes.begin && view->pes.end == pes.end;
}

static void end_other_parts(MplArray *array, View **link, MplStretch pes)
{
    for (View *view; (view = *link);) {
        if (!view->is_part || is_of(view, pes)) {
            link = &view->next;
            continue;
        }
        mpl_remote_commit(array);
        *link = view->next;
        free(view);
    }
}

static View *find(MplArray *array, int64_t plane, int64_t size, MplStretch pes)
{
    for (View *view = first_view(array); view; view = view->next)
        if (view->plane == plane && view->size == size && !view->is_outdated && is_of(view, pes))
            return view;

    View **views = (View **)mpl_holding(array, MPL_HOLDING_VIEWS, sizeof *views, release);
    bool is_part = pes.end - pes.begin < array->machine.nproc;
    if (is_part)
        end_other_parts(array, views, pes);
    View *view =
        mpl_zeroed(sizeof *view + bytes_for(mpl_round_up(pes.end - pes.begin, MPL_GRAIN), size));
    *view = (View){*views, plane, size, pes, .is_part = is_part, .is_outdated = true};
    *views = view;
    mpl_runs_drop(array, plane, mpl_max(size, 1));
    array->backend->read(array, plane, size, pes, view->data);
    view->is_outdated = false;
    return view;
}

void *mpl_remote_view_part(MplArray *array, int64_t plane, int64_t size, MplStretch pes, bool edits)
{
    View *view = find(array, plane, size, pes);
    view->is_edited |= edits;
    return (void *)((intptr_t)view->data - bytes_for(pes.begin, size));
}

const void *mpl_remote_view(MplArray *array, int64_t plane, int64_t size)
{
    return mpl_remote_view_part(array, plane, size, (MplStretch){0, array->machine.nproc}, false);
}

void *mpl_remote_edit(MplArray *array, int64_t plane, int64_t size)
{
    return mpl_remote_view_part(array, plane, size, (MplStretch){0, array->machine.nproc}, true);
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
        array->backend->write(array, view->plane, view->size, view->pes, view->data);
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
