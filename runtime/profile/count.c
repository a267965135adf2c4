#include "profile/count.h"

#include "array/cluster.h"
#include "library/call.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static MplRecord record;
static MplUnit *units;
static int64_t stack_bytes;
static int64_t shape_number; /* counts the shapes that have been recorded */

/* The record is of one array: the first to do plural work. Until then, threads take the lock. */
static _Atomic int64_t subject; /* its first epoch */
static pthread_mutex_t subject_lock = PTHREAD_MUTEX_INITIALIZER;
static int64_t recorded_array;
static atomic_bool has_other_arrays;

static bool is_subject(void)
{
    if (atomic_load_explicit(&subject, memory_order_acquire) == mpl_current->first_epoch)
        return true;
    if (!subject) {
        pthread_mutex_lock(&subject_lock);
        atomic_compare_exchange_strong(&subject, &(int64_t){0}, mpl_current->first_epoch);
        pthread_mutex_unlock(&subject_lock);
    }
    if (subject != mpl_current->first_epoch && !has_other_arrays)
        has_other_arrays = true;
    return subject == mpl_current->first_epoch;
}

void mpl_count_unit(MplUnit *unit)
{
    unit->next = units;
    units = unit;
}

static void drop_record(void)
{
    mpl_tallies_free(&record.tallies);
    mpl_activity_free(&record.activity);
    mpl_timeline_free(&record.timeline);
    mpl_ports_free(record.ports);
    mpl_films_free(&record.films);
    for (MplUnit *unit = units; unit; unit = unit->next)
        for (MplBatch *batch = unit->batches; batch < unit->batches + unit->batch_count; batch++)
            batch->runs = batch->active = 0;
}

/* Costs and pictures depend on the shape, so a new one starts the record afresh. */
static void follow_shape(void)
{
    MplShape shape = {mpl_machine()->nxproc, mpl_machine()->nyproc};
    bool is_same_array = recorded_array == mpl_current->first_epoch;
    if (is_same_array && shape.width == record.shape.width && shape.height == record.shape.height)
        return;
    if (shape_number++ > 0) {
        drop_record();
        has_other_arrays |= !is_same_array;
    }
    recorded_array = mpl_current->first_epoch;
    bool was_reshaped = is_same_array && shape_number > 1;
    record = (MplRecord){.shape = shape,
                         .was_reshaped = was_reshaped,
                         .activity = mpl_activity_new(),
                         .timeline = mpl_timeline_new(shape)};
}

static void note_memory(int64_t more_stack)
{
    record.peak_bytes =
        mpl_max(record.peak_bytes, mpl_current->arena.allocated + stack_bytes + more_stack);
}

/* Whole clocks, so that their sums do not depend on how items are batched. */
static int64_t weigh(MplWork work, MplCounts counts)
{
    MplClocks clocks = {0};
    if (work.is_plural)
        mpl_cost_add(&clocks, MPL_WEIGHING_MODEL, record.shape, work, counts);
    return llround(mpl_cost_total(&clocks));
}

static MplItem *item_of(const MplUnit *unit, const MplBatch *batch, int32_t i)
{
    return &unit->items[unit->order[batch->first + i]];
}

static void weigh_batch(const MplUnit *unit, MplBatch *batch)
{
    batch->weighed_for = shape_number;
    batch->clocks = batch->stack_change = batch->stack_peak = 0;
    for (int32_t i = 0; i < batch->count; i++) {
        MplItem *item = item_of(unit, batch, i);
        item->clocks = weigh(item->work, (MplCounts){.runs = 1});
        batch->clocks += item->clocks;
        batch->stack_change += item->stack;
        batch->stack_peak = mpl_max(batch->stack_peak, batch->stack_change);
    }
}

static void run_batch(MplUnit *unit, MplBatch *batch)
{
    follow_shape();
    if (batch->weighed_for != shape_number)
        weigh_batch(unit, batch);
    note_memory(batch->stack_peak);
    stack_bytes += batch->stack_change;

    int64_t active = mpl_activity_add(&record.activity, batch->clocks);
    batch->runs++;
    batch->active += active;
    if (mpl_timeline_has_room(&record.timeline, batch->clocks)) {
        mpl_timeline_add(&record.timeline, batch->clocks, active, NULL, 0);
        return;
    }
    for (int32_t i = 0; i < batch->count; i++) {
        const MplItem *item = item_of(unit, batch, i);
        mpl_timeline_add(&record.timeline, item->clocks, active, &unit->sources[item->file],
                         item->line);
    }
}

static bool has_plural_work(const MplUnit *unit, const MplBatch *batch)
{
    for (int32_t i = 0; i < batch->count; i++)
        if (item_of(unit, batch, i)->work.is_plural || item_of(unit, batch, i)->stack)
            return true;
    return false;
}

void mpl_profile_run(MplUnit *unit, int64_t number)
{
    MplBatch *batch = &unit->batches[number];

    if (!subject && !has_plural_work(unit, batch)) {
        pthread_mutex_lock(&subject_lock);
        bool is_open = !subject;
        if (is_open)
            run_batch(unit, batch);
        pthread_mutex_unlock(&subject_lock);
        if (is_open)
            return;
    }
    if (is_subject())
        run_batch(unit, batch);
}

static void run_once(const MplUnit *unit, MplItem item, int64_t bytes, MplCounts counts)
{
    const MplSource *source = &unit->sources[item.file];
    item.work.bytes = (int32_t)mpl_clamp(bytes, 0, INT32_MAX);
    counts.runs = 1;
    int64_t clocks = weigh(item.work, counts);
    counts.active = mpl_activity_add(&record.activity, clocks);
    mpl_timeline_add(&record.timeline, clocks, counts.active, source, item.line);
    mpl_tallies_add(&record.tallies, (MplTally){source, item.line, item.work, counts});
}

static int64_t count_active(void)
{
    return mpl_activity_add(&record.activity, 0);
}

void mpl_profile_sized(MplUnit *unit, int64_t number, int64_t bytes, int64_t amount)
{
    if (!is_subject())
        return;
    MplItem item = unit->items[number];
    MplCounts counts = {0};
    follow_shape();
    int64_t side = mpl_max(record.shape.width, record.shape.height);
    if (item.work.operation == MPL_OP_TABLE)
        counts.rounds = mpl_clamp(amount, 1, count_active());
    else
        item.work.distance = (int32_t)llabs(mpl_clamp(amount, -side, side));
    run_once(unit, item, bytes, counts);
}

void mpl_profile_routed(MplUnit *unit, int64_t number, int64_t bytes)
{
    MplCall call = MPL_CALL(MPL_SINGULAR, MPL_SINGULAR, MPL_SINGULAR, MPL_SINGULAR, sizeof(int));
    if (!is_subject())
        return;
    follow_shape();
    if (!record.ports)
        record.ports = mpl_ports_new();
    int64_t rounds = mpl_ports_route(record.ports, mpl_call_view_all(&call, 3));
    run_once(unit, unit->items[number], bytes,
             (MplCounts){.rounds = rounds, .jammed = mpl_max(rounds - MPL_CLUSTER_PES, 0)});
}

int64_t mpl_profile_get_stack(void)
{
    return is_subject() ? stack_bytes : 0;
}

void mpl_profile_set_stack(int64_t bytes)
{
    if (!is_subject())
        return;
    follow_shape();
    stack_bytes = bytes;
    note_memory(0);
}

/* <mpl/profile.h> declares it. */
void mpl_profile_frame(const char *name)
{
    MplCall call = MPL_CALL(MPL_SINGULAR, MPL_SINGULAR, sizeof(float));
    if (!is_subject())
        return;
    follow_shape();
    mpl_films_add(&record.films, record.timeline.picture, name ? name : "",
                  mpl_call_view_all(&call, 1));
}

static void tally_batch(const MplUnit *unit, const MplBatch *batch)
{
    for (int32_t i = 0; i < batch->count && batch->runs; i++) {
        const MplItem *item = item_of(unit, batch, i);
        MplCounts counts = {.runs = batch->runs, .active = item->work.is_plural * batch->active};
        if (item->work.operation != MPL_OP_NONE)
            mpl_tallies_add(&record.tallies,
                            (MplTally){&unit->sources[item->file], item->line, item->work, counts});
    }
}

/* Whether a later object file has the same variable. */
static bool is_repeated(const MplUnit *unit, const char *name)
{
    while (name && (unit = unit->next))
        for (int64_t i = 0; i < unit->static_count; i++)
            if (unit->statics[i].name && strcmp(unit->statics[i].name, name) == 0)
                return true;
    return false;
}

const MplRecord *mpl_count_finish(void)
{
    if (!shape_number)
        follow_shape();
    if (recorded_array == mpl_current->first_epoch)
        note_memory(0);
    record.has_other_arrays = has_other_arrays;
    if (record.ports)
        mpl_ports_add_up(record.ports);
    for (const MplUnit *unit = units; unit; unit = unit->next) {
        for (int64_t i = 0; i < unit->batch_count; i++)
            tally_batch(unit, &unit->batches[i]);
        for (int64_t i = 0; i < unit->static_count; i++)
            if (!is_repeated(unit, unit->statics[i].name))
                record.peak_bytes += unit->statics[i].bytes;
    }
    return &record;
}
