#include "array/array.h"

#include "array/arena.h"
#include "host/numbers.h"
#include "host/zeroed.h"

MplArray mpl_program_array = {.turn = PTHREAD_MUTEX_INITIALIZER};

_Thread_local MplArray *mpl_current __attribute__((tls_model("initial-exec"))) = &mpl_program_array;

MplArray *mpl_array_allocate(void)
{
    MplArray *array = aligned_alloc(_Alignof(MplArray), sizeof *array);
    if (!array)
        return NULL;
    *array = (MplArray){.turn = PTHREAD_MUTEX_INITIALIZER};
    return array;
}

void *mpl_holding_create(MplArray *array, MplHoldingKind kind, size_t size, void (*release)(void *))
{
    array->holdings[kind] = (MplHolding){mpl_zeroed(size), release};
    return array->holdings[kind].data;
}

static void drop_holdings(MplArray *array, MplHoldingKind end)
{
    for (MplHolding *holding = array->holdings; holding < array->holdings + end; holding++) {
        if (holding->data)
            holding->release(holding->data);
        free(holding->data);
        *holding = (MplHolding){0};
    }
}

void mpl_array_drop_holdings(MplArray *array)
{
    drop_holdings(array, MPL_HOLDING_COUNT);
}

void mpl_array_destroy(MplArray *array)
{
    drop_holdings(array, MPL_HOLDING_COUNT);
    pthread_mutex_destroy(&array->turn);
    free(array);
}

static int32_t log2_ceiling(int64_t n)
{
    return n > 1 ? 64 - __builtin_clzll(n - 1) : 0;
}

static void measure_edges(MplMachine *machine)
{
    for (size_t i = 0; i < sizeof machine->room_east; i++) {
        int64_t column = mpl_wrap((int64_t)i - MPL_EDGE, machine->nxproc);
        machine->room_east[i] = (int8_t)mpl_min(machine->nxproc - 1 - column, INT8_MAX);
        machine->room_west[i] = (int8_t)mpl_min(column, INT8_MAX);
    }
}

bool mpl_array_shape(MplArray *array, const MplBackend *backend, int width, int height)
{
    static _Atomic int64_t epochs;
    int32_t nproc = width * height;

    drop_holdings(array, backend == array->backend ? MPL_HOLDING_BACKEND : MPL_HOLDING_COUNT);
    array->backend = backend;
    array->epoch = ++epochs;
    if (!array->first_epoch)
        array->first_epoch = array->epoch;
    array->machine = (MplMachine){
        .nproc = nproc,
        .nxproc = width,
        .nyproc = height,
        .lnproc = log2_ceiling(nproc),
        .lxproc = log2_ceiling(width),
        .lyproc = log2_ceiling(height),
        .stride = mpl_stride(nproc),
        .active = MPL_EVERYONE,
        .call_site = array->machine.call_site,
    };
    measure_edges(&array->machine);
    return mpl_arena_create(array);
}
