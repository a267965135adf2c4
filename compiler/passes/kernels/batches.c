/* Lets the runtime put kernels off until something looks at their results. It can then take a band
   of rows through many of them while the band is in the cache. A kernel qualifies if it returns
   nothing, and reads other PEs only within a known reach. One with reductions can end a batch. */
#include "ir/kernel.h"
#include "passes/kernels/relays.h"
#include "passes/steps.h"

typedef struct Batcher {
    Pass *pass;
    IrFunction *function;
    bool *defers, *observes; /* by instruction: whether it, or any inside it, does so */
    const bool *is_relay;    /* by object */
    bool has_candidate;
    bool reads_acu_memory; /* some kernel does */
} Batcher;

/* The runtime finds the reach from the map's values, so the ACU must know them. */
static bool has_known_reach(const IrInst *kernel, const IrRemote *map)
{
    if (map->route == IR_ROUTE_BUTTERFLY)
        return ir_precedes_kernel(map->by, kernel);
    if (map->network != IR_XNET)
        return map->network == IR_OWN;
    const IrValue *south = map->south;
    return south->kind == IR_CONSTANT
               ? south->integer >= -MPL_MAX_REACH && south->integer <= MPL_MAX_REACH
               : south->kind == IR_TEMP && ir_precedes_kernel(south, kernel);
}

static bool is_known_before(const IrValue *value, const IrInst *kernel)
{
    return !value->is_plural && ir_precedes_kernel(value, kernel);
}

/* A singular value that holds whenever the check fails, and that the ACU knows; or NULL. */
static IrValue *alarm_of(const IrInst *check, const IrInst *kernel)
{
    if (is_known_before(check->check.fails, kernel))
        return check->check.fails;
    const IrInst *branch = check->parent;
    return branch->op == IR_IF && !branch->otherwise.first && is_known_before(branch->a, kernel)
               ? branch->a
               : NULL;
}

/* Loops are left out as they want their work shared in small pieces, and slots as they change
   their layout from one call to the next. */
static bool can_join(const IrInst *inst)
{
    const IrKernel *kernel = inst->kernel;
    if (kernel->exports.count || kernel->traits & (IR_LOOPS | IR_SERIAL) ||
        (inst->a && ir_kernel_swaps(kernel)))
        return false;
    VEC_EACH (check, kernel->checks)
        if (!alarm_of(*check, inst))
            return false;
    VEC_EACH (access, kernel->accesses) {
        const IrObject *object = access->address.object;
        if ((object && object->storage == IR_OUTGOING) || !has_known_reach(inst, &access->map))
            return false;
    }
    return true;
}

static bool can_end_batch(const IrInst *inst)
{
    return inst->op == IR_KERNEL && inst->kernel->reductions.count && !inst->kernel->checks.count &&
           can_join(inst);
}

static bool calls_relay(const Batcher *batcher, const IrInst *inst)
{
    const IrObject *callee = inst->op == IR_CALL ? ir_callee(inst) : NULL;
    return callee && batcher->is_relay[callee->id];
}

static void choose(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Batcher *batcher = context;
    batcher->has_candidate |= calls_relay(batcher, inst);
    if (inst->op != IR_KERNEL)
        return;
    inst->kernel->is_deferred = !inst->kernel->reductions.count && can_join(inst);
    batcher->has_candidate |= inst->kernel->is_deferred;
    VEC_EACH (access, inst->kernel->accesses)
        batcher->reads_acu_memory |= !access->on_pe && !access->writes;
}

static bool is_observer(const Batcher *batcher, const IrInst *inst)
{
    if (inst->op == IR_KERNEL)
        return !inst->kernel->is_deferred || inst->kernel->reductions.count;
    if (calls_relay(batcher, inst))
        return false;
    return (ir_op_flags(inst->op) & IR_ACU_ONLY && inst->op != IR_GOTO) || ir_is_volatile(inst) ||
           inst->op == IR_CHECK || inst->remote.network != IR_OWN ||
           (inst->op == IR_STORE && batcher->reads_acu_memory);
}

static void summarize(const Batcher *batcher, const IrList *list, int owner)
{
    IR_EACH (inst, list) {
        /* A jump may bring waiting kernels to any label. */
        batcher->defers[inst->id] = inst->op == IR_KERNEL
                                        ? inst->kernel->is_deferred
                                        : inst->op == IR_LABEL || calls_relay(batcher, inst);
        batcher->observes[inst->id] = is_observer(batcher, inst);
        if (inst->op != IR_KERNEL) {
            summarize(batcher, &inst->body, inst->id);
            summarize(batcher, &inst->otherwise, inst->id);
        }
        batcher->defers[owner] |= batcher->defers[inst->id];
        batcher->observes[owner] |= batcher->observes[inst->id];
    }
}

/* Whether some kernel may be waiting when the loop goes round. */
static bool ends_waiting(const Batcher *batcher, const IrInst *loop)
{
    for (const IrInst *inst = loop->body.last; inst; inst = inst->prev)
        if (batcher->defers[inst->id] || is_observer(batcher, inst))
            return batcher->defers[inst->id];
    return false;
}

/* Whether the next thing to matter after this kernel is sure to be an observer. */
static bool is_observed_at_once(const Batcher *batcher, const IrInst *kernel)
{
    for (const IrInst *inst = kernel->next; inst; inst = inst->next) {
        if (batcher->defers[inst->id])
            return false;
        if (batcher->observes[inst->id])
            return inst->op != IR_IF && !can_end_batch(inst);
    }
    return !kernel->parent && !batcher->is_relay[batcher->function->object->id];
}

static void flush_before(const Batcher *batcher, IrList *list, IrInst *inst)
{
    IrBuilder builder = ir_builder_before(batcher->pass->module, batcher->function, list, inst);
    ir_emit(&builder, (IrInst){.op = IR_FLUSH});
}

/* A fault cannot wait: the ACU might never catch up. */
static void flush_on_alarms(const Batcher *batcher, IrList *list, IrInst *kernel)
{
    IrBuilder after = ir_builder_after(batcher->pass->module, batcher->function, list, kernel);
    VEC_EACH (check, kernel->kernel->checks) {
        IrInst model = {.op = IR_IF, .a = alarm_of(*check, kernel), .branch.is_rare = true};
        IrBuilder inside = ir_builder_inside(&after, &ir_emit(&after, model)->body);
        ir_emit(&inside, (IrInst){.op = IR_FLUSH});
    }
}

/* Takes and returns whether some kernel may be waiting. */
static bool place_flushes(const Batcher *batcher, IrList *list, bool is_waiting)
{
    IR_EACH (inst, list) {
        bool defers = batcher->defers[inst->id];
        if (is_waiting && can_end_batch(inst)) {
            inst->kernel->is_deferred = true;
            is_waiting = false;
            continue;
        }
        if (is_waiting && !defers && batcher->observes[inst->id] && inst->op != IR_IF) {
            flush_before(batcher, list, inst);
            is_waiting = false;
        }
        if (inst->op == IR_KERNEL) {
            inst->kernel->is_deferred &= is_waiting || !is_observed_at_once(batcher, inst);
            is_waiting = inst->kernel->is_deferred;
            if (is_waiting)
                flush_on_alarms(batcher, list, inst);
            continue;
        }
        bool at_start = is_waiting || (inst->op == IR_LOOP && ends_waiting(batcher, inst));
        bool after_body = place_flushes(batcher, &inst->body, at_start);
        bool after_otherwise = place_flushes(batcher, &inst->otherwise, at_start);
        is_waiting |= defers || after_body || after_otherwise;
    }
    return is_waiting;
}

static void batch_function(Pass *pass, IrFunction *function, const bool *is_relay)
{
    ir_number(function);
    int whole = function->inst_count;
    bool relays = is_relay[function->object->id];
    Batcher batcher = {.pass = pass,
                       .function = function,
                       .defers = ARENA_ARRAY(&pass->scratch, bool, whole + 1),
                       .observes = ARENA_ARRAY(&pass->scratch, bool, whole + 1),
                       .is_relay = is_relay,
                       .has_candidate = relays,
                       .reads_acu_memory = relays};
    ir_walk(&function->body, choose, &batcher);
    summarize(&batcher, &function->body, whole);
    if (batcher.has_candidate && place_flushes(&batcher, &function->body, relays) && !relays)
        flush_before(&batcher, &function->body, NULL);
}

void batches_run(Pass *pass)
{
    const IrModule *module = pass->module;
    if (module->width && module->width * module->height <= MPL_SMALL_ARRAY)
        return;
    const bool *is_relay = relays_find(&pass->scratch, module);
    VEC_EACH (function, module->functions)
        if ((*function)->uses_pes)
            batch_function(pass, *function, is_relay);
}
