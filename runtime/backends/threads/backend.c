/* The back end whose PE memory is the host's own, and whose kernels run on its threads. */
#include "backends/threads/operations.h"
#include "host/vector.h"
#include "schedule/launch.h"
#include "schedule/schedule.h"

/* See MPL_NEEDS. */
#pragma weak mpl_threads_scan
#pragma weak mpl_threads_send
#pragma weak mpl_threads_rank
#pragma weak mpl_threads_sort
#pragma weak mpl_threads_enumerate
#pragma weak mpl_threads_move
#pragma weak mpl_threads_xnet_copy

static void make_everyone(MplArray *array)
{
    int64_t nproc = array->machine.nproc;
    uint64_t *bits = mpl_plane(array, MPL_EVERYONE);

    memset(bits, 0xff, nproc / 64 * sizeof *bits);
    if (nproc % 64)
        bits[nproc / 64] = (UINT64_C(1) << nproc % 64) - 1;
}

static int64_t open_array(MplArray *array)
{
    int64_t share = mpl_mapping_open(array);
    if (!share)
        return 0;
    make_everyone(array);
    mpl_schedule_create(array);
    return share;
}

static void fill(MplArray *array, int64_t plane, const void *value, int64_t size)
{
    mpl_fill(mpl_plane(array, plane), value, size, array->machine.nproc);
}

/* The ACU reaches the planes themselves, so there is nothing to copy either way. */
static void *edit(MplArray *array, int64_t plane, int64_t size __attribute__((unused)))
{
    return mpl_plane(array, plane);
}

static const void *view(MplArray *array, int64_t plane, int64_t size)
{
    return edit(array, plane, size);
}

static void *view_part(MplArray *array, int64_t plane, int64_t size,
                       MplStretch pes __attribute__((unused)), bool edits __attribute__((unused)))
{
    return edit(array, plane, size);
}

static void commit(MplArray *array __attribute__((unused)))
{
}

const MplBackendKind mpl_linked_kind = MPL_ON_THREADS;

const MplBackend mpl_linked_backend = {
    .open = open_array,
    .note_growth = mpl_mapping_note_growth,
    .launch = mpl_queue_end,
    .defer = mpl_queue_add,
    .flush = mpl_queue_flush,
    .discard = mpl_queue_discard,
    .is_thin = mpl_sparse_is_thin,
    .copy_back = mpl_sparse_copy_back,
    .copy_stretch = mpl_sparse_copy_stretch,
    .share = mpl_launch_now,
    .get = mpl_words_get,
    .put = mpl_words_put,
    .get_rectangle = mpl_rectangle_get,
    .put_rectangle = mpl_rectangle_put,
    .copy = mpl_words_copy,
    .copy_lattice = mpl_lattice_copy,
    .zero = mpl_mapping_zero,
    .fill = fill,
    .text_length = mpl_words_text_length,
    .view = view,
    .edit = edit,
    .commit = commit,
    .view_part = view_part,
    .scan = mpl_threads_scan,
    .send = mpl_threads_send,
    .rank = mpl_threads_rank,
    .sort = mpl_threads_sort,
    .enumerate = mpl_threads_enumerate,
    .move = mpl_threads_move,
    .xnet_copy = mpl_threads_xnet_copy,
};
