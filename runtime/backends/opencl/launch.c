/* Queues kernels, and waits for those that have something to say. */
#include "backends/opencl/program.h"
#include "backends/opencl/state.h"
#include "host/fault.h"
#include "host/numbers.h"
#include "schedule/combine.h"

#include <fenv.h>
#include <string.h>

enum { EXPORT_SLOT = 16, RUN_ON_CPU = 64, LONGEST_RUN_ON_GPU = 16 };

static int64_t sections_of(const MplArray *array)
{
    return mpl_pieces(array->machine.nproc, MPL_REDUCE_SECTION);
}

static MplRange range_of(const MplArray *array, const MplDeviceKernel *kernel)
{
    if (mpl_device.is_processor)
        return (MplRange){sections_of(array), 1};
    if (kernel->flags & MPL_DEVICE_FOLDS)
        return (MplRange){sections_of(array), mpl_device.group};
    return (MplRange){mpl_pieces(array->machine.nproc, kernel->parts * mpl_device.group),
                      mpl_device.group};
}

static int variant_of(const MplArray *array, const MplDeviceKernel *kernel)
{
    int run = mpl_device.is_processor ? RUN_ON_CPU : LONGEST_RUN_ON_GPU;
    bool is_masked = kernel->flags & MPL_DEVICE_READS_SET && array->machine.active != MPL_EVERYONE;
    return (array->machine.nxproc % run ? 0 : MPL_VARIANT_ALIGNED) |
           (is_masked ? MPL_VARIANT_MASKED : 0);
}

static int64_t posts_of(const MplArray *array, const MplDeviceKernel *kernel)
{
    return kernel->export_count + (kernel->flags & MPL_DEVICE_FOLDS
                                       ? sections_of(array) * kernel->kernel.result_count
                                       : 0);
}

static void run(MplArray *array, const MplDeviceKernel *kernel, MplClHandle built,
                const MplBuffer *tables, MplClArgument captures, MplRange range)
{
    MplOnDevice *state = mpl_on_device(array);
    MplClArgument arguments[] = {{sizeof(MplClHandle), (const void *)&state->memory.handle},
                                 {sizeof state->machine, &state->machine},
                                 {sizeof(MplClHandle), (const void *)&tables->handle},
                                 {sizeof(MplClHandle), (const void *)&state->mail.handle},
                                 captures};

    state->machine.active = array->machine.active;
    state->machine.self = kernel;
    state->machine.launch++;
    mpl_device_run(built, arguments, sizeof arguments / sizeof *arguments, range);
}

void mpl_device_call(MplArray *array, const MplDeviceKernel *kernel, int64_t items,
                     const uint64_t words[MPL_OWN_WORDS])
{
    const MplOnDevice *state = mpl_device_prepare(array);

    mpl_mail_reserve(array, 0);
    run(array, kernel, mpl_program_kernel(kernel, MPL_VARIANT_MASKED), &state->scratch,
        (MplClArgument){MPL_OWN_WORDS * sizeof *words, words},
        (MplRange){mpl_max(mpl_pieces(items, mpl_device.group), 1), mpl_device.group});
}

void mpl_device_defer(MplArray *array, const MplKernel *common, const void *captures)
{
    const MplDeviceKernel *kernel = (const MplDeviceKernel *)common;
    MplOnDevice *state = mpl_device_prepare(array);
    size_t count = common->capture_bytes / sizeof(uint64_t) + kernel->table_count;
    uint64_t words[count + 1];

    if (kernel->flags & MPL_DEVICE_ROUNDS && fegetround() != FE_TONEAREST)
        mpl_fail(kernel->site, "an OpenCL device rounds only to nearest, but the program has set "
                               "another mode; compile without --gpu");
    MplClHandle built = mpl_program_kernel(kernel, variant_of(array, kernel));
    words[0] = 0;
    memcpy(words, captures, common->capture_bytes);
    mpl_tables_send(state, kernel, words);
    mpl_mail_reserve(array, posts_of(array, kernel));
    count = count && count <= MPL_MOST_ARGUMENTS ? count : 1;
    run(array, kernel, built, &state->tables, (MplClArgument){count * sizeof *words, words},
        range_of(array, kernel));
    state->may_have_failed |= kernel->check_count > 0;
}

/* The sections are combined from first to last, as on the host. */
static void combine(const MplArray *array, const MplDeviceKernel *kernel, const uint64_t *posts,
                    uint64_t *results)
{
    int count = kernel->kernel.result_count;
    MplTotals totals = {0};

    for (int64_t i = 0; i < sections_of(array); i++)
        mpl_combine(&kernel->kernel, &totals, posts + i * count);
    memcpy(results, totals.values, count * sizeof *results);
}

void mpl_device_launch(MplArray *array, const MplKernel *common, const void *captures,
                       uint64_t *results)
{
    const MplDeviceKernel *kernel = (const MplDeviceKernel *)common;
    const uint32_t *tests;

    mpl_device_defer(array, common, captures);
    if (!common->result_count && !kernel->export_count && !kernel->check_count)
        return;
    const uint64_t *posts = mpl_mail_read(array, posts_of(array, kernel), &tests);
    for (int i = 0; i < kernel->export_count; i++) {
        char *const *end = (char *const *)((const char *)captures + common->capture_bytes);
        memcpy(end[-1] + i * EXPORT_SLOT, &posts[i], sizeof *posts);
    }
    if (kernel->flags & MPL_DEVICE_FOLDS)
        combine(array, kernel, posts + kernel->export_count, results);
    for (int i = 0; i < common->result_count; i++)
        if (kernel->tests >> i & 1)
            results[i] = tests[i] == mpl_on_device(array)->machine.launch;
}
