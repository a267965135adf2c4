/* The queue of kernels that compiled code has put off. */
#include "host/numbers.h"
#include "schedule/batch.h"
#include "schedule/launch.h"

#include <string.h>

enum { MOST_STEPS = 64, CAPTURE_BYTES = 16 << 10, CAPTURE_ALIGN = 16 };

static struct {
    int64_t count, bytes_used;
    MplStep steps[MOST_STEPS];
    _Alignas(CAPTURE_ALIGN) char captures[CAPTURE_BYTES];
} queue;

void mpl_discard(void)
{
    queue.count = queue.bytes_used = 0;
}

void mpl_flush(void)
{
    int64_t count = queue.count;

    if (!count)
        return;
    mpl_discard();
    mpl_batch_run(queue.steps, count);
}

static bool is_power_of_two(int64_t n)
{
    return (n & (n - 1)) == 0;
}

/* A kernel may round its range to whole rows. If these are not whole tiles, that takes slack. */
static int64_t reach_in_pes(int64_t rows)
{
    int64_t width = mpl_machine.nxproc;

    if (width % MPL_GRAIN == 0 || is_power_of_two(mpl_machine.nproc))
        return mpl_round_up(rows * width, MPL_GRAIN);
    return mpl_round_up((rows + 2) * width + MPL_GRAIN, MPL_GRAIN);
}

static __attribute__((noinline)) void enqueue(MplDeferrable *source, const void *captures,
                                              uint32_t partner)
{
    int64_t bytes = mpl_round_up(source->capture_bytes, CAPTURE_ALIGN);
    bool is_loner = bytes > CAPTURE_BYTES ||
                    (partner && (source->reach || !is_power_of_two(mpl_machine.nproc)));

    if (is_loner || queue.count == MOST_STEPS || queue.bytes_used + bytes > CAPTURE_BYTES)
        mpl_flush();
    if (is_loner) {
        mpl_launch(&source->kernel, captures, NULL);
        return;
    }
    queue.steps[queue.count++] = (MplStep){
        .source = source,
        .captures = memcpy(queue.captures + queue.bytes_used, captures, source->capture_bytes),
        .reach = reach_in_pes(source->reach),
        .block = partner ? INT64_C(1) << (32 - __builtin_clz(partner)) : 0,
    };
    queue.bytes_used += bytes;
}

void mpl_defer(MplDeferrable *source, const void *captures, uint32_t partner)
{
    if (mpl_machine.nproc <= MPL_SMALL_ARRAY && !mpl_launch_always_splits())
        mpl_launch(&source->kernel, captures, NULL);
    else
        enqueue(source, captures, partner);
}
