/* A batch of kernels exchanges its halos once. Each but the last then runs some way into the
   margins, and so works out for itself what the neighbour would have sent for the next. The share
   and its margins are laid out as a line from 0, which schedule/batch.c takes for an array. */
#include "backends/mpi/kernels/steps.h"

#include "backends/mpi/kernels/far.h"
#include "backends/mpi/kernels/halos.h"
#include "host/numbers.h"
#include "host/zeroed.h"
#include "schedule/footprint.h"
#include "schedule/schedule.h"

#include <setjmp.h>

enum { BUCKETS = 256 };

/* The scheduler keeps a history by a kernel's address, so each has a lasting stand-in. */
typedef struct StandIn {
    MplKernel kernel;
    const MplKernel *original;
    struct StandIn *next;
} StandIn;

typedef struct Runner {
    StandIn *stand_ins[BUCKETS];
    uint64_t *sections; /* the results of each */
    int64_t capacity;
    MplKernelFault fault;
} Runner;

typedef struct Step {
    MplLaunchOrder launch;
    const MplShare *share;
    Runner *runner;
    int64_t origin;    /* the PE at the start of the line */
    MplStretch extent; /* its PEs, which may pass either end of the ring */
} Step;

/* How a kernel can run. */
typedef struct Habits {
    int64_t reach; /* in PEs, either way */
    uint32_t cost;
    bool is_far, is_unplaced;
} Habits;

/* ---- Faults ---- */

typedef struct Net {
    jmp_buf jump;
    Runner *runner;
} Net;

static _Thread_local Net *net;

void mpl_kernel_fault(const void *subject, int32_t fault, int64_t pe, int64_t value)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

    pthread_mutex_lock(&lock);
    mpl_fault_keep_lower(&net->runner->fault,
                         (MplKernelFault){true, fault, mpl_name_of(subject), pe, value});
    pthread_mutex_unlock(&lock);
    _longjmp(net->jump, 1);
}

/* ---- Ranges ---- */

static void run_pes(MplArray *array, const Step *step, int64_t begin, int64_t end)
{
    const MplKernel *kernel = step->launch.kernel;
    const MplShare *share = step->share;

    if (kernel->result_count) {
        for (int64_t pe = mpl_round_up(begin, MPL_REDUCE_SECTION); pe < end;
             pe += MPL_REDUCE_SECTION)
            kernel->run(array, step->launch.captures, pe,
                        mpl_min(pe + MPL_REDUCE_SECTION, share->pes.end),
                        step->runner->sections +
                            (pe - share->pes.begin) / MPL_REDUCE_SECTION * kernel->result_count);
        return;
    }
    for (int64_t count; begin < end; begin += count) {
        int64_t pe = begin + (begin < 0 ? share->ring : begin < share->ring ? 0 : -share->ring);
        count = mpl_min(end - begin, share->ring - pe);
        kernel->run(array, step->launch.captures, pe, pe + count, NULL);
    }
}

static __attribute__((noinline)) void run_over_net(MplArray *array, const Step *step, int64_t begin,
                                                   int64_t end)
{
    Net own;

    own.runner = step->runner;
    net = &own;
    if (!_setjmp(own.jump))
        run_pes(array, step, begin, end);
    net = NULL;
}

static void run_range(MplArray *array, const void *context, int64_t begin, int64_t end,
                      uint64_t *results __attribute__((unused)))
{
    const Step *step = context;

    (step->launch.kernel->flags & MPL_KERNEL_MAY_FAULT ? run_over_net : run_pes)(
        array, step, mpl_max(begin + step->origin, step->extent.begin),
        mpl_min(end + step->origin, step->extent.end));
}

static void release(void *holding)
{
    Runner *runner = holding;

    for (int i = 0; i < BUCKETS; i++)
        for (StandIn *it; (it = runner->stand_ins[i]); free(it))
            runner->stand_ins[i] = it->next;
    free(runner->sections);
}

static const MplKernel *stand_in_for(Runner *runner, const MplKernel *kernel)
{
    StandIn **link = &runner->stand_ins[(uintptr_t)kernel / sizeof *kernel % BUCKETS];

    while (*link && (*link)->original != kernel)
        link = &(*link)->next;
    if (!*link) {
        *link = MPL_ZEROED(StandIn, 1);
        (*link)->original = kernel;
        (*link)->kernel = (MplKernel){
            .run = run_range, .cost = kernel->cost, .flags = kernel->flags & MPL_KERNEL_UNEVEN};
    }
    return &(*link)->kernel;
}

/* ---- Batches ---- */

static Habits habits_of(const MplShare *share, MplLaunchOrder launch)
{
    Habits habits = {.cost = launch.kernel->cost};

    for (int i = 0; i < launch.kernel->access_count; i++) {
        MplTouch touch = mpl_touch_of(share, &launch.kernel->accesses[i], launch.captures);
        habits.is_unplaced |=
            touch.flags & MPL_ACCESS_UNPLACED && !(touch.flags & MPL_ACCESS_ON_ACU);
        if (mpl_touch_is_far(share, &touch)) {
            habits.is_far = true;
            continue;
        }
        MplMargins margins = mpl_touch_margins(share, &touch, (MplMargins){0});
        habits.reach = mpl_max(habits.reach, mpl_max(margins.before, margins.after));
    }
    return habits;
}

/* How many of the kernels make the next batch. */
static int batch_length(const MplShare *share, const Habits *habits, int count)
{
    int64_t margin = 0, limit = share->deepest_batch;
    int length = 0;

    for (; length < count && !habits[length].is_far && !habits[length].is_unplaced; length++) {
        margin += habits[length].reach;
        if (margin > limit && share->ranks > 1)
            break;
        limit = mpl_min(limit, mpl_share_margin_worth(share, habits[length].cost));
    }
    return length ? length : 1;
}

static MplStep schedule_step(const Step *step, int64_t reach, int64_t reach_before)
{
    const MplMachine *machine = &step->share->array.machine;
    MplFootprint footprint = mpl_footprint(machine, step->launch.kernel, step->launch.captures);
    int64_t unit = machine->nxproc % MPL_GRAIN ? MPL_GRAIN : machine->nxproc;

    /* A range runs the whole sections that start in it, so it must trail by one more. */
    if (step->launch.kernel->result_count)
        reach = mpl_max(reach, reach_before) + MPL_REDUCE_SECTION + machine->nxproc;
    return (MplStep){.kernel = stand_in_for(step->runner, step->launch.kernel),
                     .captures = step,
                     .named_bytes = footprint.named_bytes,
                     .pointed_bytes = footprint.pointed_bytes,
                     .reach = mpl_pieces(reach, unit) * unit};
}

static void run_batch(MplShare *share, Runner *runner, const MplLaunchOrder *launches,
                      const Habits *habits, int count)
{
    Step steps[MPL_MOST_STEPS];
    MplStep scheduled[MPL_MOST_STEPS];
    MplStretch line = share->pes;

    for (int i = count - 1; i >= 0; i--) {
        MplMargins margins = mpl_halos_plan(share, launches[i].kernel, launches[i].captures);
        MplStretch extent = {share->pes.begin - margins.before, share->pes.end + margins.after};
        steps[i] = (Step){launches[i], share, runner, .extent = extent};
        line = (MplStretch){mpl_min(line.begin, extent.begin), mpl_max(line.end, extent.end)};
    }
    mpl_halos_exchange(share);
    if (habits->is_far)
        mpl_far_borrow(share, launches->kernel, launches->captures);
    for (int i = 0; i < count; i++) {
        steps[i].origin = line.begin;
        scheduled[i] = schedule_step(&steps[i], habits[i].reach, i ? scheduled[i - 1].reach : 0);
        mpl_halos_note_writes(share, launches[i].kernel, launches[i].captures);
    }
    mpl_schedule(&share->array)->end = line.end - line.begin;
    mpl_batch_run(&share->array, scheduled, count);
    if (habits->is_far)
        mpl_far_return(share, launches->kernel, launches->captures);
}

static void reserve_sections(const MplShare *share, Runner *runner, const MplKernel *kernel)
{
    int64_t count =
        mpl_pieces(share->pes.end - share->pes.begin, MPL_REDUCE_SECTION) * kernel->result_count;

    if (count > runner->capacity) {
        runner->capacity = count;
        runner->sections = mpl_resize(runner->sections, count * sizeof *runner->sections);
    }
}

MplOutcome mpl_steps_run(MplShare *share, const MplLaunchOrder *launches, int count)
{
    Runner *runner = mpl_holding(&share->array, MPL_HOLDING_STEPS, sizeof *runner, release);
    const MplKernel *last = launches[count - 1].kernel;
    Habits habits[MPL_MOST_STEPS];
    bool may_fault = false;

    if (mpl_world.rank >= share->ranks)
        return (MplOutcome){0};
    runner->fault.is_set = false;
    reserve_sections(share, runner, last);
    for (int i = 0; i < count; i++) {
        habits[i] = habits_of(share, launches[i]);
        may_fault |= launches[i].kernel->flags & MPL_KERNEL_MAY_FAULT;
    }
    for (int done = 0, length; done < count; done += length) {
        length = batch_length(share, habits + done, count - done);
        run_batch(share, runner, launches + done, habits + done, length);
    }
    return mpl_outcome_gather(share, last, runner->sections, may_fault ? &runner->fault : NULL);
}
