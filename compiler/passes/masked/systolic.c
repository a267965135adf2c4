/* A variable that a loop only passes from neighbour to neighbour, as systolic algorithms do, stays
   where it is. The ACU keeps count of how far it would have gone, and the loop can be one kernel.

       loop { use a; a = xnetE[1].a }      loop { use xnetE[far].a; far++ }
                                           a = xnetE[far].a */
#include "passes/steps.h"

enum { MOST_SHIFTED = 32 };

typedef struct Shifted {
    IrValue *east, *south; /* variables, once it is chosen; NULL if it never goes that way */
    int statement;         /* the id of the one that the rest is about */
    bool goes_east, goes_south, is_disturbed;
} Shifted;

typedef struct Shifter {
    Pass *pass;
    IrFunction *function;
    IrInst *statement;
    Shifted *variables;
    size_t variable_count;
    IrValueList seen;
    bool is_open, has_call; /* open: some jump enters or leaves it */
} Shifter;

/* The fetch, if `write` only moves its variable across the array. */
static const IrInst *shift_of(const IrInst *write)
{
    const IrInst *fetch =
        write->op == IR_MOVE && !write->mask ? ir_defined_by(write->a, IR_FETCH) : NULL;
    if (!fetch || fetch->a != write->dst || fetch->remote.network != IR_XNET)
        return NULL;
    for (const IrInst *inst = write->prev; inst && inst->dst && inst->dst != write->dst;
         inst = inst->prev)
        if (inst == fetch)
            return fetch;
    return NULL;
}

static Shifted *record_of(Shifter *shifter, IrValue *variable)
{
    Shifted *record = &shifter->variables[variable->id];
    if (record->statement != shifter->statement->id + 1) {
        *record = (Shifted){.statement = shifter->statement->id + 1};
        VEC_PUSH(&shifter->pass->scratch, shifter->seen, variable);
    }
    return record;
}

static bool is_candidate(const Shifter *shifter, const IrValue *value)
{
    return value && value->kind == IR_VARIABLE && value->is_plural &&
           (size_t)value->id < shifter->variable_count;
}

static void survey(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Shifter *shifter = context;
    const IrInst *statement = shifter->statement;
    shifter->has_call |= inst->op == IR_CALL;
    shifter->is_open |=
        inst->target ? inst->target->id < statement->id || inst->target->id > statement->last_id
                     : inst->op == IR_LABEL;
    if (inst->op == IR_FETCH && inst->remote.network != IR_XNET && is_candidate(shifter, inst->a))
        record_of(shifter, inst->a)->is_disturbed = true;
    if (!is_candidate(shifter, inst->dst))
        return;
    Shifted *record = record_of(shifter, inst->dst);
    const IrInst *fetch = shift_of(inst);
    record->is_disturbed |= !fetch;
    record->goes_east |= fetch && !ir_is_constant(fetch->remote.east, 0);
    record->goes_south |= fetch && !ir_is_constant(fetch->remote.south, 0);
}

static const Shifted *chosen(const Shifter *shifter, const IrValue *value)
{
    const Shifted *record = is_candidate(shifter, value) ? &shifter->variables[value->id] : NULL;
    return record && record->statement == shifter->statement->id + 1 &&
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
        return ir_compute(builder, IR_I64,
                          (IrInst){.op = IR_WRAP, .a = sum, .b = bound, .no_wrap = true});
    if (step->kind != IR_CONSTANT && !ir_defined_by(step, IR_WRAP))
        step = ir_binary(builder, IR_WRAP, step, bound);
    sum = ir_binary(builder, IR_ADD, sum, step);
    return ir_binary(builder, IR_WRAP, sum, bound);
}

/* Where the value is that would have been `east` and `south` of here. */
static IrRemote locate(IrBuilder *builder, const Shifted *record, IrValue *east, IrValue *south)
{
    IrRemote remote = {.network = IR_XNET};
    remote.east = further(builder, record->east, east, IR_NXPROC);
    remote.south = further(builder, record->south, south, IR_NYPROC);
    return remote;
}

static IrValue *fetch_own(IrBuilder *builder, const Shifted *record, IrValue *variable)
{
    IrValue *zero = ir_zero(builder, IR_I64);
    return ir_fetch(builder, variable, locate(builder, record, zero, zero));
}

static void redirect(void *context, IrList *list, IrInst *inst)
{
    const Shifter *shifter = context;
    IrBuilder builder = ir_builder_before(shifter->pass->module, shifter->function, list, inst);
    const Shifted *record = chosen(shifter, inst->dst);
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
        record = chosen(shifter, *operand);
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

static void hold_still(Shifter *shifter, IrList *list, IrInst *statement)
{
    IrModule *module = shifter->pass->module;
    IrBuilder before = ir_builder_before(module, shifter->function, list, statement);
    IrBuilder after = ir_builder_after(module, shifter->function, list, statement);
    int count = 0;
    VEC_EACH (variable, shifter->seen) {
        Shifted *record = &shifter->variables[(*variable)->id];
        if (record->is_disturbed || !(record->goes_east || record->goes_south) ||
            (shifter->has_call && ir_is_static_variable(*variable)) || ++count > MOST_SHIFTED)
            continue;
        record->east = record->goes_east ? new_count(&before, "east") : NULL;
        record->south = record->goes_south ? new_count(&before, "south") : NULL;
        ir_write(&after, *variable, fetch_own(&after, record, *variable));
    }
    if (count)
        ir_walk(&statement->body, redirect, shifter);
}

/* The statement is a loop with the block that its exits name. Outer ones come first. */
static void consider(void *context, IrList *list, IrInst *statement)
{
    Shifter *shifter = context;
    if (statement->op != IR_BLOCK || !statement->body.last || statement->body.last->op != IR_LOOP)
        return;
    shifter->statement = statement;
    shifter->seen.count = 0;
    shifter->is_open = shifter->has_call = false;
    ir_walk(&statement->body, survey, shifter);
    if (!shifter->is_open)
        hold_still(shifter, list, statement);
}

void shifts_run(Pass *pass, IrFunction *function)
{
    ir_number(function);
    size_t count = function->variables.count;
    ir_walk(&function->body, consider,
            &(Shifter){.pass = pass,
                       .function = function,
                       .variables = ARENA_ARRAY(&pass->scratch, Shifted, count),
                       .variable_count = count});
}
