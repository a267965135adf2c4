#include "schedule/queue.h"

#include "host/numbers.h"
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

static __attribute__((noinline)) void enqueue(MplArray *array, const MplDeferrable *source,
                                              const void *captures, uint32_t partner)
{
    MplQueue *queue = &mpl_schedule(array)->queue;
    int64_t bytes = mpl_round_up(source->capture_bytes, MPL_CAPTURE_ALIGN);
    bool is_loner = bytes > MPL_QUEUE_BYTES ||
                    (partner && (source->reach || !is_power_of_two(array->machine.nproc)));

    if (is_loner || queue->count == MPL_QUEUE_STEPS || queue->bytes_used + bytes > MPL_QUEUE_BYTES)
        mpl_queue_flush(array);
    if (is_loner) {
        mpl_launch_now(array, &source->kernel, captures, NULL);
        return;
    }
    queue->steps[queue->count++] = (MplStep){
        .source = source,
        .captures = memcpy(queue->captures + queue->bytes_used, captures, source->capture_bytes),
        .reach = reach_in_pes(&array->machine, source->reach),
        .span = partner ? INT64_C(1) << (32 - __builtin_clz(partner)) : 0,
    };
    queue->bytes_used += bytes;
}

void mpl_queue_add(MplArray *array, const MplDeferrable *source, const void *captures,
                   uint32_t partner)
{
    if (array->machine.nproc <= MPL_SMALL_ARRAY && !mpl_schedule(array)->always_splits)
        mpl_launch_now(array, &source->kernel, captures, NULL);
    else
        enqueue(array, source, captures, partner);
}
