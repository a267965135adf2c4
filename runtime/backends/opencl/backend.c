/* The back end whose PEs are on an OpenCL device. */
#include "backends/opencl/collectives.h"
#include "host/numbers.h"

#include <stdlib.h>

MPL_PROVIDES(scan);
MPL_PROVIDES(send);
MPL_PROVIDES(sort);
MPL_PROVIDES(enumerate);
MPL_PROVIDES(move);
MPL_PROVIDES(xnet_copy);

enum { LARGEST_SHARE = INT32_MAX - 4095 };

static void release(void *holding)
{
    MplOnDevice *state = holding;

    mpl_buffer_free(&state->memory);
    mpl_buffer_free(&state->tables);
    mpl_buffer_free(&state->mail);
    mpl_buffer_free(&state->scratch);
    mpl_tables_forget(state);
    free(state->posts);
    *state = (MplOnDevice){0};
}

/* The prelude divides by nxproc as pe * reciprocal >> shift, which is exact for any PE.
 */
static MplDeviceMachine describe(const MplMachine *machine)
{
    uint64_t scale = UINT64_C(1) << (31 + machine->lxproc);
    return (MplDeviceMachine){machine->nproc,
                              machine->nxproc,
                              machine->nyproc,
                              machine->lnproc,
                              machine->lxproc,
                              machine->lyproc,
                              .reciprocal = (scale + machine->nxproc - 1) / machine->nxproc,
                              .shift = 31 + machine->lxproc,
                              .stride = machine->stride};
}

static int64_t open_array(MplArray *array)
{
    mpl_device_open();
    MplOnDevice *state = mpl_holding(array, MPL_HOLDING_BACKEND, sizeof *state, release);
    int64_t room =
        mpl_min(mpl_device.memory / array->machine.stride, LARGEST_SHARE - MPL_FIRST_OBJECT);

    release(state);
    state->machine = describe(&array->machine);
    return room < MPL_FRAME_ALIGN ? 0 : MPL_FIRST_OBJECT + (room & -MPL_FRAME_ALIGN);
}

static void do_nothing(MplArray *array __attribute__((unused)))
{
}

static void finish(MplArray *array)
{
    mpl_mail_check(array);
    mpl_device_wait();
}

const MplBackendKind mpl_linked_kind = MPL_ON_OPENCL;

/* No kernel here skips any PEs, so there is nothing to copy back. */
const MplBackend mpl_linked_backend = {
    MPL_REMOTE_OPERATIONS,
    .open = open_array,
    .limit_note =
        "; the limit is the device's memory, so choose a smaller array or another MPL_DEVICE",
    .note_growth = do_nothing,
    .launch = mpl_device_launch,
    .defer = mpl_device_defer,
    .flush = mpl_mail_check,
    .discard = do_nothing,
    .copy = mpl_device_copy,
    .copy_lattice = mpl_device_copy_lattice,
    .zero = mpl_device_zero,
    .fill = mpl_device_fill,
    .scan = mpl_device_scan,
    .send = mpl_device_send,
    .rank = mpl_device_rank,
    .sort = mpl_device_sort,
    .enumerate = mpl_device_enumerate,
    .move = mpl_device_move,
    .xnet_copy = mpl_device_xnet_copy,
    .read = mpl_device_read,
    .write = mpl_device_write,
    .copy_planes = mpl_device_copy_planes,
    .deliver = mpl_device_deliver,
    .finish = finish,
    .bounds = mpl_device_bounds,
    .first_active = mpl_device_first_active,
    .gather_near = mpl_device_gather,
};
