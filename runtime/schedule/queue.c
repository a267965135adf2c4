#include "schedule/queue.h"

#include "host/fault.h"
#include "host/numbers.h"
#include "schedule/footprint.h"
#include "schedule/launch.h"
#include "schedule/schedule.h"

#include <string.h>

void mpl_queue_discard(MplArray *array)
{
    MplQueue *queue = &mpl_schedule(array)->queue;
    queue->count = queue->bytes_used = 0;
}

void mpl_queue_flush(MplArray *array)
{
    MplQueue *queue = &mpl_schedule(array)->queue;
    int64_t count = queue->count;

    if (!count)
        return;
    mpl_queue_discard(array);
    mpl_batch_run(array, queue->steps, count);
}

static bool is_power_of_two(int64_t n)
{
    return (n & (n - 1)) == 0;
}

/* A kernel may round its range to whole rows. If these are not whole grains, that takes slack. */
static int64_t reach_in_pes(const MplMachine *machine, int64_t rows)
{
    int64_t width = machine->nxproc;

    if (width % MPL_GRAIN == 0 || is_power_of_two(machine->nproc))
        return mpl_round_up(rows * width, MPL_GRAIN);
    return mpl_round_up((rows + 2) * width + MPL_GRAIN, MPL_GRAIN);
}

static __attribute__((noinline)) void enqueue(MplArray *array, const MplKernel *kernel,
                                              const void *captures, uint64_t *results)
{
    MplQueue *queue = &mpl_schedule(array)->queue;
    int64_t bytes = mpl_round_up(kernel->capture_bytes, MPL_CAPTURE_ALIGN);
    MplFootprint footprint = mpl_footprint(&array->machine, kernel, captures);
    bool is_loner = footprint.rows > MPL_MAX_REACH || bytes > MPL_QUEUE_BYTES ||
                    (footprint.partners &&
                     (footprint.rows || results || !is_power_of_two(array->machine.nproc)));

    if (is_loner || queue->count == MPL_QUEUE_STEPS || queue->bytes_used + bytes > MPL_QUEUE_BYTES)
        mpl_queue_flush(array);
    if (is_loner) {
        mpl_launch_now(array, kernel, captures, results);
        return;
    }
    if (!queue->steps) {
        queue->captures = mpl_resize(queue->captures, MPL_QUEUE_BYTES);
        queue->steps = mpl_resize(NULL, MPL_QUEUE_STEPS * sizeof *queue->steps);
    }
    queue->steps[queue->count++] = (MplStep){
        .kernel = kernel,
        .captures = memcpy(queue->captures + queue->bytes_used, captures, kernel->capture_bytes),
        .named_bytes = footprint.named_bytes,
        .pointed_bytes = footprint.pointed_bytes,
        .reach = reach_in_pes(&array->machine, footprint.rows),
        .span = footprint.partners ? INT64_C(1) << (32 - __builtin_clz(footprint.partners)) : 0,
        .results = results,
    };
    queue->bytes_used += bytes;
}

void mpl_queue_add(MplArray *array, const MplKernel *kernel, const void *captures)
{
    if (array->machine.nproc <= MPL_SMALL_ARRAY && !mpl_schedule(array)->always_splits)
        mpl_launch_now(array, kernel, captures, NULL);
    else
        enqueue(array, kernel, captures, NULL);
}

void mpl_queue_end(MplArray *array, const MplKernel *kernel, const void *captures,
                   uint64_t *results)
{
    if (!mpl_schedule(array)->queue.count) {
        mpl_launch_now(array, kernel, captures, results);
        return;
    }
    enqueue(array, kernel, captures, results);
    mpl_queue_flush(array);
}
