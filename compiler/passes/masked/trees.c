/* The first turns of a tree along the rows stay within groups of a few PEs. If rows are whole
   groups, those turns are peeled off, and done in registers by the kernel before the loop.

       for (d = 1; d < nxproc; d *= 2)        if (nxproc % 8 == 0) {
           if ((ixproc & 2 * d - 1) == 0)         v += slide v, 1 where ...; the same for 2 and 4
               v += xnetE[d].v;                   d = 8
                                              }
                                              and the loop goes on from there */
#include "analysis/reaching.h"
#include "analysis/safety.h"
#include "passes/steps.h"

enum { LARGEST_TURN = 80, MOST_TURNS = 3, MOST_COUNTERS = 4 };
enum { WHOLE_GROUP = (1 << IR_SLIDE_GROUP) - 1 };

/* The singular variables that the loop steps, and their values between two turns. */
typedef struct Counters {
    IrValue *variables[MOST_COUNTERS], *values[MOST_COUNTERS];
    int count;
} Counters;

typedef struct Peeler {
    Pass *pass;
    IrFunction *function;
    Reaching reaching;
    IrInst *statement;
    IrValue *copies[LARGEST_TURN]; /* by instruction of the loop, in this turn */
    unsigned places[LARGEST_TURN]; /* for a set: the places in a group where it may hold */
    IrBuilder before, turn;        /* for singular work, and for plural */
    Counters counters;
    IrValue *goes_on; /* rows are whole groups, and no test has ended the loop */
    bool has_slide;
} Peeler;

/* Where an operand's facts are, or -1 if the loop does not set it. */
static int index_of(const Peeler *peeler, const IrValue *value)
{
    const IrInst *statement = peeler->statement, *def = value->kind == IR_TEMP ? value->def : NULL;
    return def && def->id > statement->id && def->id <= statement->last_id ? def->id - statement->id
                                                                           : -1;
}

static IrValue **counter_of(Peeler *peeler, IrValue *variable)
{
    Counters *counters = &peeler->counters;
    for (int i = 0; i < counters->count; i++)
        if (counters->variables[i] == variable)
            return &counters->values[i];
    return NULL;
}

static IrValue *copy_of(Peeler *peeler, IrValue *value)
{
    IrValue **counter = counter_of(peeler, value);
    int index = index_of(peeler, value);
    return counter ? *counter : index < 0 ? value : peeler->copies[index];
}

static unsigned places_of(const Peeler *peeler, const IrValue *set)
{
    int index = index_of(peeler, set);
    return index < 0 ? WHOLE_GROUP : peeler->places[index];
}

static bool is_small(const IrValue *value)
{
    return value->kind == IR_CONSTANT && value->integer >= 0 && value->integer <= IR_SLIDE_GROUP;
}

/* What a copied value is at one place of every group; or -1 if it differs between groups. */
static int64_t periodic_value(const IrValue *value, int place)
{
    const IrInst *def = value->kind == IR_TEMP && value->type == IR_I32 ? value->def : NULL;
    if (!def || (def->op != IR_AND && def->op != IR_SREM && def->op != IR_UREM) ||
        !is_small(def->b))
        return -1;
    int64_t period = def->b->integer + (def->op == IR_AND);
    const IrInst *sum = ir_defined_by(def->a, IR_ADD);
    const IrValue *position = sum && is_small(sum->b) ? sum->a : def->a;
    if (!period || IR_SLIDE_GROUP % period || position->kind != IR_MACHINE ||
        (position->machine != IR_IXPROC && position->machine != IR_IPROC))
        return -1;
    return (place + (sum ? sum->b->integer : 0)) % period;
}

/* A comparison that depends only on the place becomes a bit of a constant, which folds. */
static IrValue *copy_comparison(Peeler *peeler, const IrInst *model, unsigned *places)
{
    if (model->b->kind != IR_CONSTANT || periodic_value(model->a, 0) < 0)
        return NULL;
    *places = 0;
    for (int place = 0; place < IR_SLIDE_GROUP; place++)
        if ((periodic_value(model->a, place) == model->b->integer) == (model->op == IR_EQ))
            *places |= 1U << place;
    IrBuilder *turn = &peeler->turn;
    IrValue *place =
        ir_binary_constant(turn, IR_AND, ir_machine(turn, IR_IPROC), IR_SLIDE_GROUP - 1);
    IrValue *bits = ir_binary(turn, IR_LSHR, ir_integer(turn, IR_I32, *places), place);
    return ir_binary_constant(turn, IR_NE, ir_binary_constant(turn, IR_AND, bits, 1), 0);
}

static bool is_everyone(const IrValue *value)
{
    return value->kind == IR_MACHINE && value->machine == IR_EVERYONE;
}

/* The turns only write variables, for which it does not matter what lies past the last PE. */
static IrValue *copy_plural(Peeler *peeler, const IrInst *inst, IrInst model, unsigned *places)
{
    IrValue *copy = NULL;
    if (inst->op == IR_AND && inst->dst->type == IR_I1) {
        *places = places_of(peeler, inst->a) & places_of(peeler, inst->b);
        copy =
            is_everyone(model.a) && model.b->kind == IR_TEMP && model.b->is_plural ? model.b : NULL;
    } else if (inst->op == IR_EQ || inst->op == IR_NE) {
        copy = copy_comparison(peeler, &model, places);
    }
    return copy ? copy
                : ir_temp(&peeler->turn, ir_emit(&peeler->turn, model), inst->dst->type, true);
}

/* A row has a group at least, so a short distance need not be wrapped. */
static bool is_fixed_step(const IrValue *distance, const IrModule *module, int64_t *east)
{
    const IrInst *wrap = ir_defined_by(distance, IR_WRAP);
    distance = wrap ? wrap->a : distance;
    *east = distance->kind == IR_CONSTANT ? distance->integer : 0;
    if (module->width && *east > module->width - IR_SLIDE_GROUP && *east >= IR_SLIDE_GROUP)
        *east -= module->width;
    return distance->kind == IR_CONSTANT;
}

static IrValue *copy_fetch(Peeler *peeler, const IrInst *model, unsigned active)
{
    int64_t east;
    if (model->remote.network != IR_XNET || !ir_is_constant(model->remote.south, 0) ||
        !is_fixed_step(model->remote.east, peeler->pass->module, &east))
        return NULL;
    for (int place = 0; place < IR_SLIDE_GROUP; place++)
        if (active >> place & 1 && (east < -place || east >= IR_SLIDE_GROUP - place))
            return NULL;
    IrBuilder *turn = &peeler->turn;
    IrInst slide = {
        .op = IR_SLIDE, .a = model->a, .b = ir_integer(turn, IR_I32, east & (IR_SLIDE_GROUP - 1))};
    peeler->has_slide = true;
    return ir_temp(turn, ir_emit(turn, slide), model->a->type, true);
}

/* It is done whether or not the loop would get that far. */
static IrValue *copy_singular(Peeler *peeler, const IrInst *inst, IrInst model)
{
    if (model.op == IR_MOVE)
        return ir_read(&peeler->before, model.a);
    model.arithmetic.no_wrap = false;
    IrValue *copy = ir_compute(&peeler->before, inst->dst->type, model);
    return copy->kind == IR_TEMP && copy->def && !safety_is_total(copy->def) ? NULL : copy;
}

static bool copy_test(Peeler *peeler, const IrInst *inst, IrValue *test)
{
    const IrInst *exit = inst->body.first;
    if (!exit || exit->op != IR_EXIT || exit->target != peeler->statement || inst->otherwise.first)
        return false;
    IrBuilder *before = &peeler->before;
    peeler->goes_on = ir_binary(before, IR_AND, peeler->goes_on, ir_not(before, test));
    return true;
}

static bool copy_write(Peeler *peeler, IrInst model, bool is_guarded)
{
    if (model.dst->is_plural)
        return model.dst->type != IR_I1 && ir_emit(&peeler->turn, model);
    *counter_of(peeler, model.dst) = ir_read(&peeler->before, model.a);
    return !is_guarded;
}

/* `guard` is the set of the block around it, or NULL. Returns whether it can be peeled. */
static bool copy_inst(Peeler *peeler, IrInst *inst, const IrValue *guard)
{
    const IrInst *skip = ir_guard_of(inst);
    if (skip) {
        for (IrInst *inner = skip->next; inner; inner = inner->next)
            if (!copy_inst(peeler, inner, skip->a))
                return false;
        return !inst->block.widens;
    }
    if (!(ir_op_flags(inst->op) & IR_PURE) && inst->op != IR_FETCH && inst->op != IR_CHECK &&
        inst->op != IR_IF)
        return false;
    IrInst model = *inst;
    IR_EACH_OPERAND (operand, &model)
        *operand = copy_of(peeler, *operand);
    peeler->turn.location = inst->location;
    if (inst->op == IR_CHECK)
        return ir_is_constant(model.check.fails, 0);
    if (inst->op == IR_IF)
        return !guard && copy_test(peeler, inst, model.a);
    if (inst->dst->kind == IR_VARIABLE)
        return copy_write(peeler, model, guard);
    int index = index_of(peeler, inst->dst);
    peeler->places[index] = WHOLE_GROUP;
    peeler->copies[index] =
        inst->op == IR_FETCH   ? copy_fetch(peeler, &model, guard ? places_of(peeler, guard) : ~0U)
        : inst->dst->is_plural ? copy_plural(peeler, inst, model, &peeler->places[index])
                               : copy_singular(peeler, inst, model);
    return peeler->copies[index];
}

/* Adds one turn to `turns`, if it can. */
static bool peel_turn(Peeler *peeler, IrList *turns)
{
    IrList turn = {0};
    Counters counters = peeler->counters;
    IrValue *goes_on = peeler->goes_on;
    peeler->turn = ir_builder_inside(&peeler->before, &turn);
    peeler->has_slide = false;
    IrInst *inst = peeler->statement->body.first->body.first;
    while (inst && copy_inst(peeler, inst, NULL))
        inst = inst->next;
    if (!inst && peeler->has_slide) {
        ir_splice(turns, NULL, &turn);
        return true;
    }
    peeler->counters = counters;
    peeler->goes_on = goes_on;
    return false;
}

/* Whether the loop fetches, and all its singular variables start as constants. */
static bool find_counters(Peeler *peeler, const IrList *list, bool *fetches)
{
    Counters *counters = &peeler->counters;
    IR_EACH (inst, list) {
        IrValue *variable = inst->dst;
        *fetches |= inst->op == IR_FETCH;
        if (!find_counters(peeler, &inst->body, fetches))
            return false;
        if (!variable || variable->kind != IR_VARIABLE || variable->is_plural ||
            counter_of(peeler, variable))
            continue;
        const IrInst *start = reaching_write(&peeler->reaching, peeler->statement, variable);
        if (!start || start->a->kind != IR_CONSTANT || counters->count == MOST_COUNTERS)
            return false;
        counters->variables[counters->count] = variable;
        counters->values[counters->count++] = start->a;
    }
    return true;
}

static void peel(Peeler *peeler, IrList *list, IrInst *statement)
{
    IrList start = {0}, turns = {0};
    IrBuilder *before = &peeler->before;
    *before = ir_builder_before(peeler->pass->module, peeler->function, list, statement);
    *before = ir_builder_inside(before, &start);
    IrValue *odd =
        ir_binary_constant(before, IR_AND, ir_machine(before, IR_NXPROC), IR_SLIDE_GROUP - 1);
    peeler->goes_on = ir_binary_constant(before, IR_EQ, odd, 0);
    for (int turn = 0; turn < MOST_TURNS && peel_turn(peeler, &turns);)
        turn++;
    if (!turns.first || ir_is_constant(peeler->goes_on, 0))
        return;
    const Counters *counters = &peeler->counters;
    for (int i = 0; i < counters->count; i++) {
        IrValue *first = ir_read(before, counters->variables[i]);
        ir_write(before, counters->variables[i],
                 ir_select(before, peeler->goes_on, counters->values[i], first));
    }
    ir_emit(before, (IrInst){.op = IR_IF, .a = peeler->goes_on, .body = turns});
    ir_splice(list, statement, &start);
}

/* The statement is a loop with the block that its exits name. */
static void consider(void *context, IrList *list, IrInst *statement)
{
    Peeler *peeler = context;
    const IrInst *loop = statement->body.first;
    if (statement->op != IR_BLOCK || !loop || loop->op != IR_LOOP || loop->next ||
        statement->last_id - statement->id >= LARGEST_TURN)
        return;
    bool fetches = false;
    peeler->statement = statement;
    peeler->counters.count = 0;
    if (find_counters(peeler, &loop->body, &fetches) && fetches)
        peel(peeler, list, statement);
}

void trees_run(Pass *pass, IrFunction *function)
{
    ir_number(function);
    ir_walk(&function->body, consider,
            &(Peeler){.pass = pass,
                      .function = function,
                      .reaching = reaching_compute(&pass->scratch, function)});
}
