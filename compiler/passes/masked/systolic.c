/* A variable that a loop only passes from neighbour to neighbour, as systolic algorithms do, stays
   where it is. The ACU keeps count of how far it would have gone, and the loop can be one kernel.

       loop { use a; a = xnetE[1].a }      loop { use xnetE[far].a; far++ }
                                           a = xnetE[far].a */
#include "analysis/reaching.h"
#include "passes/steps.h"

enum { MOST_PASSED = 32 };

typedef struct Passed {
    IrValue *east, *south; /* variables, once it is chosen; NULL if it never goes that way */
    int statement;         /* the id of the one that the rest is about */
    bool goes_east, goes_south, is_disturbed;
} Passed;

typedef struct Holder {
    Pass *pass;
    IrFunction *function;
    IrInst *statement;
    Passed *variables;
    Reaching reaching;
    IrValueList seen;
    bool is_open, has_call; /* open: some jump enters or leaves it */
} Holder;

/* The fetch, if `write` only moves its variable across the array. */
static const IrInst *hop_of(const Holder *holder, const IrInst *write)
{
    const IrInst *fetch =
        write->op == IR_MOVE && !write->mask ? ir_defined_by(write->a, IR_FETCH) : NULL;
    if (!fetch || fetch->a != write->dst || fetch->remote.network != IR_XNET)
        return NULL;
    return reaching_is_unchanged(&holder->reaching, fetch, write, write->dst) ? fetch : NULL;
}

static Passed *record_of(Holder *holder, IrValue *variable)
{
    Passed *record = &holder->variables[variable->id];
    if (record->statement != holder->statement->id + 1) {
        *record = (Passed){.statement = holder->statement->id + 1};
        VEC_PUSH(&holder->pass->scratch, holder->seen, variable);
    }
    return record;
}

static bool is_candidate(const Holder *holder, const IrValue *value)
{
    return value && value->kind == IR_VARIABLE && value->is_plural &&
           (size_t)value->id < holder->reaching.variable_count;
}

static void survey(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Holder *holder = context;
    const IrInst *statement = holder->statement;
    holder->has_call |= inst->op == IR_CALL;
    holder->is_open |=
        inst->target ? inst->target->id < statement->id || inst->target->id > statement->last_id
                     : inst->op == IR_LABEL;
    if (inst->op == IR_FETCH && inst->remote.network != IR_XNET && is_candidate(holder, inst->a))
        record_of(holder, inst->a)->is_disturbed = true;
    if (!is_candidate(holder, inst->dst))
        return;
    Passed *record = record_of(holder, inst->dst);
    const IrInst *fetch = hop_of(holder, inst);
    record->is_disturbed |= !fetch;
    record->goes_east |= fetch && !ir_is_constant(fetch->remote.east, 0);
    record->goes_south |= fetch && !ir_is_constant(fetch->remote.south, 0);
}

static const Passed *chosen(const Holder *holder, const IrValue *value)
{
    const Passed *record = is_candidate(holder, value) ? &holder->variables[value->id] : NULL;
    return record && record->statement == holder->statement->id + 1 &&
                   (record->east || record->south)
               ? record
               : NULL;
}

static IrValue *further(IrBuilder *builder, IrValue *gone, IrValue *step, IrMachine size)
{
    if (!gone)
        return step;
    IrValue *bound = ir_resize(builder, ir_machine(builder, size), IR_I64, false);
    IrValue *sum = ir_read(builder, gone);
    if (ir_is_constant(step, 0))
        return ir_compute(
            builder, IR_I64,
            (IrInst){.op = IR_WRAP, .a = sum, .b = bound, .arithmetic.is_within = true});
    if (step->kind != IR_CONSTANT && !ir_defined_by(step, IR_WRAP))
        step = ir_binary(builder, IR_WRAP, step, bound);
    sum = ir_binary(builder, IR_ADD, sum, step);
    return ir_binary(builder, IR_WRAP, sum, bound);
}

/* Where the value is that would have been `east` and `south` of here. */
static IrRemote locate(IrBuilder *builder, const Passed *record, IrValue *east, IrValue *south)
{
    IrRemote remote = {.network = IR_XNET};
    remote.east = further(builder, record->east, east, IR_NXPROC);
    remote.south = further(builder, record->south, south, IR_NYPROC);
    return remote;
}

static IrValue *fetch_own(IrBuilder *builder, const Passed *record, IrValue *variable)
{
    IrValue *zero = ir_zero(builder, IR_I64);
    return ir_fetch(builder, variable, locate(builder, record, zero, zero));
}

static void redirect(void *context, IrList *list, IrInst *inst)
{
    const Holder *holder = context;
    IrBuilder builder = ir_builder_before(holder->pass->module, holder->function, list, inst);
    const Passed *record = chosen(holder, inst->dst);
    if (record) {
        const IrRemote *remote = &inst->a->def->remote;
        if (record->east)
            ir_write(&builder, record->east, remote->east);
        if (record->south)
            ir_write(&builder, record->south, remote->south);
        ir_remove(list, inst);
        return;
    }
    IR_EACH_OPERAND (operand, inst) {
        record = chosen(holder, *operand);
        if (record && inst->op == IR_FETCH && operand == &inst->a)
            inst->remote = locate(&builder, record, inst->remote.east, inst->remote.south);
        else if (record)
            *operand = fetch_own(&builder, record, *operand);
    }
}

static IrValue *new_count(IrBuilder *builder, const char *name)
{
    IrValue *count = ir_variable(builder, IR_I64, false, name);
    ir_write(builder, count, ir_zero(builder, IR_I64));
    return count;
}

static void hold_still(Holder *holder, IrList *list, IrInst *statement)
{
    IrModule *module = holder->pass->module;
    IrBuilder before = ir_builder_before(module, holder->function, list, statement);
    IrBuilder after = ir_builder_after(module, holder->function, list, statement);
    int count = 0;
    VEC_EACH (variable, holder->seen) {
        Passed *record = &holder->variables[(*variable)->id];
        if (record->is_disturbed || !(record->goes_east || record->goes_south) ||
            (holder->has_call && ir_is_static_variable(*variable)) || ++count > MOST_PASSED)
            continue;
        record->east = record->goes_east ? new_count(&before, "east") : NULL;
        record->south = record->goes_south ? new_count(&before, "south") : NULL;
        ir_write(&after, *variable, fetch_own(&after, record, *variable));
    }
    if (count)
        ir_walk(&statement->body, redirect, holder);
}

/* The statement is a loop with the block that its exits name. Outer ones come first. */
static void consider(void *context, IrList *list, IrInst *statement)
{
    Holder *holder = context;
    if (statement->op != IR_BLOCK || !statement->body.last || statement->body.last->op != IR_LOOP)
        return;
    holder->statement = statement;
    holder->seen.count = 0;
    holder->is_open = holder->has_call = false;
    ir_walk(&statement->body, survey, holder);
    if (!holder->is_open)
        hold_still(holder, list, statement);
}

void systolic_run(Pass *pass, IrFunction *function)
{
    ir_number(function);
    size_t count = function->variables.count;
    ir_walk(&function->body, consider,
            &(Holder){.pass = pass,
                      .function = function,
                      .variables = ARENA_ARRAY(&pass->scratch, Passed, count),
                      .reaching = reaching_compute(&pass->scratch, function)});
}
