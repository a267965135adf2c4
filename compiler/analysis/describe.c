/* Gathers the effects of each kernel's operations into its record. */
#include "analysis/domains.h"
#include "analysis/effects.h"
#include "analysis/liveness.h"

/* The last kernel that met a temp or variable, and its place in that kernel's list. */
typedef struct Seen {
    const IrInst *kernel;
    size_t index;
} Seen;

typedef struct Describer {
    Arena *arena;
    Liveness liveness;
    Seen *temps, *variables;
    IrInst **makers;   /* by temp: the kernel that sets it */
    bool *is_consumed; /* by temp: something outside its kernel reads it */
    IrInst *kernel;
    bool is_closed;
} Describer;

/* Where the walk of a kernel is. Fills and spills for the list may go next to `statement`, or if
   that is NULL, next to the instruction itself. */
typedef struct Spot {
    IrInst *statement;
    const IrInst *loop;
} Spot;

static bool is_new(Seen *seen, const IrInst *kernel, size_t index)
{
    if (seen->kernel == kernel)
        return false;
    *seen = (Seen){kernel, index};
    return true;
}

static void add_once(Arena *arena, IrObjectList *list, IrObject *object)
{
    VEC_EACH (known, *list)
        if (*known == object)
            return;
    VEC_PUSH(arena, *list, object);
}

static void note_object(Describer *describer, IrObject *object)
{
    IrKernel *record = describer->kernel->kernel;
    IrWhereabouts whereabouts = object ? ir_whereabouts(object) : IR_FIXED;
    record->uses_frame |= whereabouts == IR_IN_FRAME;
    if (whereabouts == IR_CAPTURED)
        add_once(describer->arena, &record->objects, object);
}

static void note_access(Describer *describer, IrAccess access)
{
    VEC_PUSH(describer->arena, describer->kernel->kernel->accesses, access);
    if (access.holder || access.inst->memory.table.row ||
        (describer->is_closed && access.map.network != IR_OWN))
        note_object(describer, access.address.object);
    if (describer->is_closed && !access.on_pe && access.inst->memory.object) {
        note_object(describer, access.inst->memory.object);
        add_once(describer->arena, &describer->kernel->kernel->tables, access.inst->memory.object);
    }
}

static IrAccess own_plane(IrInst *inst, IrValue *temp, bool writes)
{
    return (IrAccess){.inst = inst,
                      .holder = temp,
                      .address.object = temp->plane,
                      .bytes = ir_type_size(temp->type),
                      .writes = writes,
                      .on_pe = true};
}

/* Something outside the kernel that made the temp, if one did, reads it. */
static void consume(Describer *describer, IrValue *temp)
{
    IrInst *maker = describer->makers[temp->id];
    if (!maker || describer->is_consumed[temp->id])
        return;
    describer->is_consumed[temp->id] = true;
    if (!temp->is_plural && temp->def->op != IR_REDUCE)
        VEC_PUSH(describer->arena, maker->kernel->exports, temp);
}

static void note_outside_temp(Describer *describer, IrInst *inst, IrValue *temp)
{
    IrInst *kernel = describer->kernel;
    if (!temp->is_plural)
        temp = ir_capture_root(temp, &(int64_t){0});
    if (temp->kind == IR_ADDRESS) {
        note_object(describer, temp->object);
    } else if (is_new(&describer->temps[temp->id], kernel, 0)) {
        consume(describer, temp);
        if (temp->is_plural)
            note_access(describer, own_plane(inst, temp, false));
        else
            VEC_PUSH(describer->arena, kernel->kernel->captures, temp);
    }
}

static IrUse *use_of(Describer *describer, IrValue *variable)
{
    IrInst *kernel = describer->kernel;
    IrKernel *record = kernel->kernel;
    Seen *seen = &describer->variables[variable->id];
    if (is_new(seen, kernel, record->uses.count)) {
        const Liveness *liveness = &describer->liveness;
        VEC_PUSH(describer->arena, record->uses,
                 (IrUse){.variable = variable,
                         .is_live_before = liveness_has(liveness->before[kernel->id], variable),
                         .is_live_after = liveness_has(liveness->after[kernel->id], variable)});
        if (!variable->is_plural)
            VEC_PUSH(describer->arena, record->captures, variable);
    }
    return &record->uses.items[seen->index];
}

static void note_variable(Describer *describer, IrInst *statement, IrValue *variable, bool writes)
{
    IrUse *use = use_of(describer, variable);
    use->first = use->first ? use->first : statement;
    while (use->first->parent != describer->kernel && use->first->parent->last_id < statement->id)
        ir_use_lift(use);
    while (statement->parent != use->first->parent)
        statement = statement->parent;
    if (writes)
        use->last_write = statement;
}

static void note_operand(Describer *describer, IrInst *statement, IrInst *inst, IrValue **slot)
{
    IrValue *value = *slot;
    bool is_remote = slot == (inst->op == IR_FETCH  ? &inst->a
                              : inst->op == IR_SEND ? &inst->dst
                                                    : NULL);
    if (value->kind == IR_ADDRESS) {
        note_object(describer, value->object);
    } else if (value->kind == IR_VARIABLE && is_remote) {
        use_of(describer, value)->is_remote = true;
    } else if (value->kind == IR_VARIABLE) {
        note_variable(describer, statement, value, slot == &inst->dst);
    } else if (value->kind == IR_TEMP && slot == &inst->dst) {
        describer->makers[value->id] = describer->kernel;
        if (value->plane)
            note_access(describer, own_plane(inst, value, true));
    } else if (value->kind == IR_TEMP && is_remote) {
        consume(describer, value);
    } else if (value->kind == IR_TEMP && ir_precedes_kernel(value, describer->kernel)) {
        note_outside_temp(describer, inst, value);
    }
}

/* A block that a tile either skips at once or runs through. Fills and spills may go inside it. */
static bool is_plain_guard(const IrInst *block, const IrList *list)
{
    IR_EACH (inst, list)
        if ((inst->target == block && inst != block->body.first) || inst->op == IR_LABEL ||
            !is_plain_guard(block, &inst->body) || !is_plain_guard(block, &inst->otherwise))
            return false;
    return true;
}

static void note_list(Describer *describer, IrList *list, Spot spot)
{
    IrKernel *record = describer->kernel->kernel;
    IR_EACH (inst, list) {
        Spot inner = {spot.statement ? spot.statement : inst,
                      spot.loop || inst->op != IR_LOOP ? spot.loop : inst};
        IR_EACH_OPERAND (operand, inst)
            note_operand(describer, inner.statement, inst, operand);
        if (inst->dst)
            note_operand(describer, inner.statement, inst, &inst->dst);
        IrAccess access;
        if (effects_access(inst, spot.loop, &access))
            note_access(describer, access);
        record->traits |= effects_traits(inst, spot.loop);
        if (inst->op == IR_REDUCE)
            VEC_PUSH(describer->arena, record->reductions, inst);
        if (inst->op == IR_CHECK)
            VEC_PUSH(describer->arena, record->checks, inst);

        if (!spot.statement && inst->op == IR_BLOCK && is_plain_guard(inst, &inst->body))
            inner.statement = NULL;
        note_list(describer, &inst->body, inner);
        note_list(describer, &inst->otherwise, inner);
    }
}

static void describe_list(Describer *describer, IrList *list)
{
    IR_EACH (inst, list) {
        if (inst->op != IR_KERNEL) {
            IR_EACH_OPERAND (operand, inst)
                if ((*operand)->kind == IR_TEMP)
                    consume(describer, *operand);
            describe_list(describer, &inst->body);
            describe_list(describer, &inst->otherwise);
            continue;
        }
        describer->kernel = inst;
        const IrKernel *old = inst->kernel;
        inst->kernel = ARENA_NEW(describer->arena, IrKernel);
        if (old)
            *inst->kernel = (IrKernel){.is_deferred = old->is_deferred,
                                       .prefetches = old->prefetches,
                                       .is_sparse = old->is_sparse};
        IR_EACH_OPERAND (operand, inst)
            note_operand(describer, inst, inst, operand);
        note_list(describer, &inst->body, (Spot){0});
        VEC_EACH (use, inst->kernel->uses)
            if (!use->variable->is_plural && use->last_write && use->is_live_after)
                VEC_PUSH(describer->arena, inst->kernel->exports, use->variable);
    }
}

void effects_describe(Arena *scratch, IrModule *module, IrFunction *function)
{
    Describer describer = {
        .arena = module->arena,
        .is_closed = module->backend != MPL_ON_THREADS,
        .liveness = liveness_compute(scratch, function, LIVENESS_OF_ARRAY),
        .temps = ARENA_ARRAY(scratch, Seen, function->temp_count),
        .variables = ARENA_ARRAY(scratch, Seen, function->variables.count),
        .makers = ARENA_ARRAY(scratch, IrInst *, function->temp_count),
        .is_consumed = ARENA_ARRAY(scratch, bool, function->temp_count),
    };
    describe_list(&describer, &function->body);
    domains_find(scratch, module, function, &describer.liveness, describer.is_consumed);
}
