/* The kernels that the ACU has put off. They go out as one order. */
#include "abi/check.h"
#include "backends/mpi/kernels/steps.h"
#include "backends/mpi/operations.h"
#include "backends/remote/remote.h"
#include "host/fault.h"
#include "host/numbers.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGN = 16, MOST_BYTES = 1 << 20 };

/* The order's arguments. After them, each launch is a Name, its captures and its tables. */
typedef struct Batch {
    _Alignas(ALIGN) int count;
    MplOutcome *outcome;
} Batch;

typedef struct Name {
    _Alignas(ALIGN) MplName kernel;
} Name;

typedef struct Queue {
    char *data; /* with room for the Batch */
    int64_t bytes, capacity;
    int count;
} Queue;

static void release(void *holding)
{
    free(((Queue *)holding)->data);
}

static Queue *queue_of(MplArray *array)
{
    return mpl_holding(array, MPL_HOLDING_STEPS, sizeof(Queue), release);
}

/* From the captures to a table, or to the end if that is `table_count`. */
static int64_t offset_of(const MplKernel *kernel, int64_t table)
{
    int64_t offset = mpl_round_up(kernel->capture_bytes, ALIGN);

    while (table--)
        offset += mpl_round_up(((const MplRankKernel *)kernel)->tables[table].bytes, ALIGN);
    return offset;
}

static int64_t bytes_of(const MplKernel *kernel)
{
    return (int64_t)sizeof(Name) + offset_of(kernel, ((const MplRankKernel *)kernel)->table_count);
}

static void pack_launch(char *captures, const MplRankKernel *kernel, const void *mailbox)
{
    memcpy(captures, mailbox, kernel->kernel.capture_bytes);
    for (int64_t i = 0; i < kernel->table_count; i++)
        memcpy(captures + offset_of(&kernel->kernel, i),
               *(const char **)(captures + kernel->tables[i].capture), kernel->tables[i].bytes);
}

static MplLaunchOrder unpack_launch(Name *name)
{
    const MplRankKernel *kernel = mpl_named(name->kernel);
    char *captures = (char *)(name + 1);

    for (int64_t i = 0; i < kernel->table_count; i++)
        *(char **)(captures + kernel->tables[i].capture) = captures + offset_of(&kernel->kernel, i);
    return (MplLaunchOrder){&kernel->kernel, captures};
}

static void run_batch(MplShare *share, const void *arguments)
{
    const Batch *batch = arguments;
    char *next = (char *)(batch + 1);
    MplLaunchOrder launches[MPL_MOST_STEPS];

    for (int i = 0; i < batch->count; next += bytes_of(launches[i++].kernel))
        launches[i] = unpack_launch((Name *)next);
    MplOutcome outcome = mpl_steps_run(share, launches, batch->count);
    if (mpl_world.rank == 0)
        *batch->outcome = outcome;
}

static MplTotals send_out(MplArray *array)
{
    Queue *queue = queue_of(array);
    MplOutcome outcome;

    *(Batch *)queue->data = (Batch){queue->count, &outcome};
    queue->count = 0;
    mpl_order(array, run_batch, queue->data, queue->bytes);

    MplKernelFault fault = outcome.fault;
    if (fault.is_set && fault.fault == MPL_FAULT_OF_CHECKER)
        mpl_checker_fail(mpl_named(fault.subject), fault.pe, fault.value);
    if (fault.is_set)
        mpl_fault(mpl_named(fault.subject), fault.fault, fault.pe, fault.value);
    return outcome.totals;
}

void mpl_mpi_flush(MplArray *array)
{
    if (queue_of(array)->count)
        send_out(array);
}

void mpl_mpi_discard(MplArray *array)
{
    queue_of(array)->count = 0;
}

void mpl_mpi_defer(MplArray *array, const MplKernel *kernel, const void *captures)
{
    Queue *queue = queue_of(array);
    Name name = {mpl_name_of(kernel)};

    mpl_remote_settle(array);
    if (queue->count == MPL_MOST_STEPS || queue->bytes > MOST_BYTES)
        mpl_mpi_flush(array);
    int64_t start = queue->count ? queue->bytes : (int64_t)sizeof(Batch);
    queue->bytes = start + bytes_of(kernel);
    if (queue->bytes > queue->capacity) {
        queue->capacity = 2 * queue->bytes;
        queue->data = mpl_resize(queue->data, queue->capacity);
    }
    memcpy(queue->data + start, &name, sizeof name);
    pack_launch(queue->data + start + sizeof name, (const MplRankKernel *)kernel, captures);
    queue->count++;
}

void mpl_mpi_launch(MplArray *array, const MplKernel *kernel, const void *captures,
                    uint64_t *results)
{
    mpl_mpi_defer(array, kernel, captures);
    MplTotals totals = send_out(array);
    if (kernel->result_count)
        memcpy(results, totals.values, kernel->result_count * sizeof *results);
}

void mpl_mpi_order(MplArray *array, MplOrder *order, const void *arguments, int64_t bytes)
{
    mpl_remote_settle(array);
    mpl_mpi_flush(array);
    mpl_order(array, order, arguments, bytes);
}
