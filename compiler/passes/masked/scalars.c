/*     block { skip set; v = xnetE[1].v where set }      for each PE p of the region
                                                             if (set at p) line[n++] = v[east of p]
                                                         for each of those, v[p] = line[i]

   Values that come from outside the block are computed again for the PE where they can be, since
   making them would cost a whole pass. */
#include "passes/masked/scalars.h"
#include "analysis/safety.h"
#include "ir/neighbours.h"

enum { LONGEST_UNGUARDED = 12 };

/* ---- One PE's code ---- */

typedef struct Pair {
    const void *from;
    void *to;
} Pair;

typedef struct Visit {
    Scalars *scalars;
    const Region *part;
    IrBuilder *outside; /* before the loops */
    IrBuilder start;    /* before the PE's copy of the block */
    IrValue *x, *y, *pe;
    VEC(Pair) copies; /* of temps and blocks */
} Visit;

static void *copy_of(const Visit *visit, const void *original)
{
    VEC_EACH (pair, visit->copies)
        if (pair->from == original)
            return pair->to;
    return NULL;
}

static void *note_copy(Visit *visit, const void *original, void *copy)
{
    VEC_PUSH(&visit->scalars->pass->scratch, visit->copies, (Pair){original, copy});
    return copy;
}

static IrRemote at(IrValue *pe)
{
    return (IrRemote){.network = IR_PROC, .pe = pe};
}

static IrValue *fetch_at(IrBuilder *builder, IrValue *value, IrValue *pe)
{
    IrInst *fetch = ir_emit(builder, (IrInst){.op = IR_FETCH, .a = value, .remote = at(pe)});
    return ir_temp(builder, fetch, value->type, false);
}

static void send_to(IrBuilder *builder, IrValue *variable, IrValue *pe, IrValue *value)
{
    ir_emit(builder, (IrInst){.op = IR_SEND, .dst = variable, .a = value, .remote = at(pe)});
}

static IrValue *sum_in_range(IrBuilder *builder, IrValue *a, IrValue *b)
{
    return ir_compute(builder, a->type,
                      (IrInst){.op = IR_ADD, .a = a, .b = b, .arithmetic.no_wrap = true});
}

static IrValue *copy_inst(Visit *visit, IrBuilder *builder, IrInst *inst);

/* The value on the PE in hand. */
static IrValue *scalar_of(Visit *visit, IrBuilder *builder, IrValue *value)
{
    Scalars *scalars = visit->scalars;
    IrValue *copy = copy_of(visit, value);
    if (copy || !value->is_plural)
        return copy ? copy : value;
    if (value->kind == IR_VARIABLE)
        return ir_read(builder, scalars_held(scalars, value)->scalar);
    if (value->kind == IR_MACHINE && value->machine != IR_CALLERS)
        return value->machine == IR_IXPROC   ? visit->x
               : value->machine == IR_IYPROC ? visit->y
               : value->machine == IR_IPROC  ? visit->pe
                                             : ir_integer(builder, IR_I1, 1);
    if (value->kind == IR_TEMP && scalars_can_recompute(scalars, value->def))
        return copy_inst(visit, &visit->start, value->def);
    return note_copy(visit, value, fetch_at(&visit->start, value, visit->pe));
}

static IrValue *step_round(Visit *visit, IrBuilder *builder, IrValue *position, IrValue *distance,
                           IrMachine axis)
{
    if (region_stays_inside(visit->part, distance, axis))
        return sum_in_range(builder, position, ir_integer(builder, IR_I32, distance->integer));
    IrBuilder *early =
        scalars_is_known_outside(visit->scalars, distance) ? visit->outside : builder;
    IrValue *size = ir_machine(builder, axis);
    distance = ir_binary(early, IR_WRAP, scalar_of(visit, builder, distance),
                         ir_resize(early, size, IR_I64, false));
    IrValue *sum = sum_in_range(builder, position, ir_resize(early, distance, IR_I32, false));
    return ir_select(builder, ir_binary(builder, IR_SLT, sum, size), sum,
                     ir_binary(builder, IR_SUB, sum, size));
}

static IrValue *pe_meant(Visit *visit, IrBuilder *builder, const IrRemote *remote)
{
    if (remote->network != IR_XNET)
        return remote->pe ? scalar_of(visit, builder, remote->pe) : visit->pe;
    IrValue *x = step_round(visit, builder, visit->x, remote->east, IR_NXPROC);
    return ir_pe_at(builder, x, step_round(visit, builder, visit->y, remote->south, IR_NYPROC));
}

static IrBuilder where(IrBuilder *builder, IrValue *test)
{
    return ir_builder_inside(builder, &ir_emit(builder, (IrInst){.op = IR_IF, .a = test})->body);
}

static IrValue *copy_access(Visit *visit, IrBuilder *builder, const IrInst *inst)
{
    IrInst model = {.op = inst->op, .memory = inst->memory};
    model.memory.table = (IrTable){0};
    model.memory.address = scalar_of(visit, builder, inst->memory.address);
    if (inst->op == IR_STORE)
        model.memory.value = scalar_of(visit, builder, inst->memory.value);
    if (inst->memory.on_pe)
        model.remote = at(pe_meant(visit, builder, &inst->remote));
    IrValue *result = inst->dst ? ir_variable(builder, inst->dst->type, false, NULL) : NULL;
    IrBuilder masked =
        inst->mask ? where(builder, scalar_of(visit, builder, inst->mask)) : *builder;
    IrInst *copy = ir_emit(&masked, model);
    if (!result)
        return NULL;
    ir_write(&masked, result, ir_temp(&masked, copy, result->type, false));
    return ir_read(builder, result);
}

static void copy_store(Visit *visit, IrBuilder *builder, const IrInst *store)
{
    VEC_EACH (postponed, visit->scalars->postponed) {
        if (postponed->access.inst != store)
            continue;
        IrValue *is_active =
            store->mask ? scalar_of(visit, builder, store->mask) : ir_integer(builder, IR_I1, 1);
        ir_write(builder, postponed->value, scalar_of(visit, builder, store->memory.value));
        ir_write(builder, postponed->is_made, ir_resize(builder, is_active, IR_I8, false));
        return;
    }
    copy_access(visit, builder, store);
}

static void copy_write(Visit *visit, IrBuilder *builder, const IrInst *write)
{
    IrValue *value = scalar_of(visit, builder, write->a), *variable = write->dst;
    if (variable->is_plural)
        variable = scalars_held(visit->scalars, variable)->scalar;
    if (write->mask) {
        IrValue *is_active = scalar_of(visit, builder, write->mask);
        value = ir_select(builder, is_active, ir_read(builder, value), ir_read(builder, variable));
    }
    ir_write(builder, variable, value);
}

/* For an instruction that sets a temp. */
static IrValue *copy_inst(Visit *visit, IrBuilder *builder, IrInst *inst)
{
    IrValue *copy;
    if (inst->op == IR_FETCH) {
        copy = fetch_at(builder, inst->a, pe_meant(visit, builder, &inst->remote));
    } else if (inst->op == IR_LOAD) {
        copy = copy_access(visit, builder, inst);
    } else {
        IrInst model = {.op = inst->op,
                        .a = inst->a,
                        .b = inst->b,
                        .c = inst->c,
                        .arithmetic = inst->arithmetic};
        IR_EACH_OPERAND (operand, &model)
            *operand = scalar_of(visit, builder, *operand);
        copy = ir_compute(builder, inst->dst->type, model);
    }
    return note_copy(visit, inst->dst, copy);
}

/* A test on data is mispredicted often enough to cost more than a short arm. */
static bool is_better_unguarded(const IrInst *block)
{
    const IrInst *skip = ir_guard_of(block);
    if (!skip || block->last_id - block->id > LONGEST_UNGUARDED)
        return false;
    for (const IrInst *inst = skip->next; inst; inst = inst->next)
        if (ir_is_access(inst) || !(safety_needs_no_guard(inst) || is_better_unguarded(inst)) ||
            (inst->dst && !safety_is_total(inst)))
            return false;
    return true;
}

static void copy_list(Visit *visit, IrBuilder *builder, const IrList *list)
{
    IR_EACH (inst, list) {
        builder->location = inst->location;
        if (inst->op == IR_STORE) {
            copy_store(visit, builder, inst);
        } else if (inst->dst && inst->dst->kind == IR_VARIABLE) {
            copy_write(visit, builder, inst);
        } else if (inst->dst) {
            copy_inst(visit, builder, inst);
        } else if (is_better_unguarded(inst)) {
            copy_list(visit, builder, &(IrList){inst->body.first->next, inst->body.last});
        } else if (inst->op == IR_SKIP) {
            ir_exit_if(builder, ir_not(builder, scalar_of(visit, builder, inst->a)),
                       copy_of(visit, inst->target));
        } else {
            IrInst model = {.op = inst->op,
                            .a = inst->a ? scalar_of(visit, builder, inst->a) : NULL};
            model.target = inst->target ? copy_of(visit, inst->target) : NULL;
            IrInst *copy = note_copy(visit, inst, ir_emit(builder, model));
            IrBuilder inside = ir_builder_inside(builder, &copy->body);
            copy_list(visit, &inside, &inst->body);
            inside.list = &copy->otherwise;
            copy_list(visit, &inside, &inst->otherwise);
        }
    }
}

static IrValue *bring(Visit *visit, IrValue *value)
{
    IrValue *copy = copy_of(visit, value);
    if (copy || value->kind != IR_TEMP || !value->is_plural ||
        scalars_is_inside(visit->scalars, value->def) ||
        !scalars_can_recompute(visit->scalars, value->def))
        return copy ? copy : value;
    IrInst model = *value->def;
    IR_EACH_OPERAND (operand, &model)
        *operand = bring(visit, *operand);
    return note_copy(visit, value,
                     ir_temp(&visit->start, ir_emit(&visit->start, model), value->type, true));
}

static void bring_operands(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    IR_EACH_OPERAND (operand, inst)
        if (inst->op != IR_FETCH)
            *operand = bring(context, *operand);
}

void scalars_bring_tests(Scalars *scalars, IrBuilder *builder)
{
    ir_walk(&scalars->block->body, bring_operands, &(Visit){.scalars = scalars, .start = *builder});
}

/* ---- The loops ---- */

/* The PEs whose new values wait in the lines. */
typedef struct Waiting {
    IrValue *count, *numbers;
} Waiting;

static IrValue *at_most(IrBuilder *builder, IrValue *value, int64_t most)
{
    IrValue *limit = ir_integer(builder, value->type, most);
    value = ir_select(builder, ir_binary(builder, IR_SLT, value, limit), value, limit);
    return ir_resize(builder, value, IR_I32, false);
}

/* Returns a builder for the body, and the counter's value there as an IR_I32. */
static IrBuilder count_over(IrBuilder *builder, Interval interval, IrValue *step, IrValue **index)
{
    if (!interval.end) {
        *index = ir_resize(builder, interval.first, IR_I32, false);
        return *builder;
    }
    IrValue *is_some = ir_binary(builder, IR_SLT, interval.first, interval.end);
    IrValue *end = ir_resize(builder, interval.end, IR_I32, false);
    IrValue *counter = ir_variable(builder, IR_I32, false, NULL);
    ir_write(builder, counter, ir_resize(builder, interval.first, IR_I32, false));
    step = step ? at_most(builder, step, MPL_MAX_PES) : ir_integer(builder, IR_I32, 1);

    IrBuilder body = where(builder, is_some);
    IrInst *block = ir_emit(&body, (IrInst){.op = IR_BLOCK});
    body.list = &block->body;
    body.list = &ir_emit(&body, (IrInst){.op = IR_LOOP})->body;
    *index = ir_read(&body, counter);
    ir_exit_if(&body, ir_binary(&body, IR_SLE, end, *index), block);
    ir_write(&body, counter, sum_in_range(&body, *index, step));
    return body;
}

static void put_back(const Scalars *scalars, IrBuilder *builder, IrValue *pe, Waiting waiting)
{
    IrValue *place = NULL;
    if (waiting.count) {
        IrValue *count = ir_read(builder, waiting.count);
        ir_write(builder, waiting.count, ir_binary_constant(builder, IR_ADD, count, 1));
        place = ir_resize(builder, count, IR_I32, false);
        send_to(builder, waiting.numbers, place, pe);
    }
    VEC_EACH (postponed, scalars->postponed) {
        send_to(builder, postponed->values, place, ir_read(builder, postponed->value));
        send_to(builder, postponed->marks, place, ir_read(builder, postponed->is_made));
    }
    VEC_EACH (held, scalars->held)
        if (scalars_puts_back(scalars, held))
            send_to(builder, held->line ? held->line : held->variable, held->line ? place : pe,
                    ir_read(builder, held->scalar));
}

/* A PE belongs to the first part whose test it passes. */
static IrValue *belongs(Visit *visit)
{
    const Region *part = visit->part;
    IrBuilder *builder = &visit->start;
    IrValue *holds = scalar_of(visit, builder, ir_guard_of(visit->scalars->block)->a);
    for (const Region *other = visit->scalars->cover->parts; part->test && other <= part; other++) {
        IrValue *passes = scalar_of(visit, builder, other->test);
        holds = ir_binary(builder, IR_AND, holds, other == part ? passes : ir_not(builder, passes));
    }
    return holds;
}

/* From here on, the PE in hand is in the set. */
static void assume(Visit *visit, const IrValue *set)
{
    VEC_EACH (pair, visit->copies)
        if (pair->from == set)
            pair->to = ir_integer(&visit->start, IR_I1, 1);
}

static void visit_part(Scalars *scalars, IrBuilder *outside, const Region *part, Waiting waiting)
{
    Interval rows = region_rows(outside, part);
    IrBuilder before = *outside;
    before.before = ir_emit(outside, (IrInst){.op = IR_BLOCK});
    Visit visit = {.scalars = scalars, .part = part, .outside = &before};
    IrBuilder in_row = count_over(outside, rows, part->y_step, &visit.y);
    Interval columns = region_columns(&in_row, part, ir_resize(&in_row, visit.y, IR_I64, true));
    IrBuilder body = count_over(&in_row, columns, part->x_step, &visit.x);
    visit.pe = ir_pe_at(&body, visit.x, visit.y);
    for (int i = 0; i < part->fact_count && region_is_exact(part); i++)
        note_copy(&visit, part->facts[i].test, ir_integer(&body, IR_I1, part->facts[i].holds));
    VEC_EACH (held, scalars->held)
        ir_write(&body, held->scalar, fetch_at(&body, held->variable, visit.pe));
    VEC_EACH (postponed, scalars->postponed)
        ir_write(&body, postponed->is_made, ir_zero(&body, IR_I8));

    IrInst *branch = ir_emit(&body, (IrInst){.op = IR_IF});
    visit.start = body;
    visit.start.before = branch;
    branch->a = belongs(&visit);
    assume(&visit, ir_guard_of(scalars->block)->a);
    IrBuilder inside = ir_builder_inside(&body, &branch->body);
    IrInst *block = note_copy(&visit, scalars->block, ir_emit(&inside, (IrInst){.op = IR_BLOCK}));
    IrBuilder copy = ir_builder_inside(&inside, &block->body);
    copy_list(&visit, &copy, &scalars->block->body);
    put_back(scalars, &inside, visit.pe, waiting);
}

static void empty_lines(const Scalars *scalars, IrBuilder *builder, Waiting waiting)
{
    IrValue *place;
    Interval all = {ir_zero(builder, IR_I64), ir_read(builder, waiting.count)};
    IrBuilder body = count_over(builder, all, NULL, &place);
    IrValue *pe = fetch_at(&body, waiting.numbers, place);
    VEC_EACH (held, scalars->held)
        if (held->line)
            send_to(&body, held->variable, pe, fetch_at(&body, held->line, place));
    VEC_EACH (postponed, scalars->postponed) {
        const IrAddress *address = &postponed->access.address;
        IrBuilder made = where(
            &body, ir_binary_constant(&body, IR_NE, fetch_at(&body, postponed->marks, place), 0));
        IrMemory memory = postponed->access.inst->memory;
        memory.address = ir_binary_constant(&made, IR_OFFSET, address->root, address->from_root);
        memory.value = fetch_at(&made, postponed->values, place);
        ir_emit(&made, (IrInst){.op = IR_STORE, .memory = memory, .remote = at(pe)});
    }
}

/* The first `*taken` of the function's lines are in use. */
static IrValue *take_line(const Scalars *scalars, IrBuilder *builder, IrType type, size_t *taken)
{
    IrValueList *lines = scalars->lines;
    size_t i = *taken;
    while (i < lines->count && lines->items[i]->type != type)
        i++;
    if (i == lines->count)
        VEC_PUSH(&scalars->pass->scratch, *lines, ir_variable(builder, type, true, "line"));
    IrValue *line = lines->items[i];
    lines->items[i] = lines->items[*taken];
    return lines->items[(*taken)++] = line;
}

void scalars_emit(Scalars *scalars, IrBuilder *builder)
{
    size_t taken = 0;
    Waiting waiting = {0};
    if (scalars->needs_lines) {
        waiting.count = ir_variable(builder, IR_I64, false, "waiting");
        waiting.numbers = take_line(scalars, builder, IR_I32, &taken);
        ir_write(builder, waiting.count, ir_zero(builder, IR_I64));
    }
    VEC_EACH (held, scalars->held) {
        const IrValue *variable = held->variable;
        held->scalar = ir_variable(builder, variable->type, false, variable->name);
        if (held->is_shared && scalars_puts_back(scalars, held))
            held->line = take_line(scalars, builder, variable->type, &taken);
    }
    VEC_EACH (postponed, scalars->postponed) {
        IrType type = postponed->access.inst->memory.value->type;
        postponed->value = ir_variable(builder, type, false, NULL);
        postponed->values = take_line(scalars, builder, type, &taken);
        postponed->is_made = ir_variable(builder, IR_I8, false, NULL);
        postponed->marks = take_line(scalars, builder, IR_I8, &taken);
    }
    for (int i = 0; i < scalars->cover->count; i++)
        visit_part(scalars, builder, &scalars->cover->parts[i], waiting);
    if (waiting.count)
        empty_lines(scalars, builder, waiting);
}
