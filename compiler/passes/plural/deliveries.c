/* Keeps what a broadcast delivers out of planes, by bringing its lines to where they are used. */
#include "ir/neighbours.h"
#include "passes/plural/lines.h"

/* In instructions, and in levels of an expression. */
enum { FURTHEST = 400, DEEPEST = 6 };

IrValue *deliveries_line_of(const IrInst *move)
{
    const IrInst *fetch = move->op == IR_MOVE && move->dst->kind == IR_VARIABLE
                              ? ir_defined_by(move->a, IR_FETCH)
                              : NULL;
    return fetch && fetch->ignores_mask && fetch->parent == move->parent ? fetch->a : NULL;
}

bool deliveries_is_plain(const Delivery *delivery)
{
    int unmoved = 0;
    IR_EACH (inst, &delivery->branch->body) {
        if (inst->op != IR_FETCH && (!deliveries_line_of(inst) || inst->ignores_mask))
            return false;
        unmoved += inst->op == IR_FETCH ? 1 : -1;
    }
    return unmoved == 0;
}

typedef struct Forwarder {
    IrModule *module;
    IrFunction *function;
    Reaching reaching;
    const Delivery *delivery;
    IrValue *variable, *line;
} Forwarder;

static bool is_same(const IrValue *a, const IrValue *b)
{
    if (a->kind != b->kind || a->type != b->type || !ir_type_is_integer(a->type))
        return false;
    return a->kind == IR_CONSTANT  ? a->integer == b->integer
           : a->kind == IR_MACHINE ? a->machine == b->machine
                                   : a == b && a->kind == IR_TEMP;
}

/* Whether it is a constant, or a counter that starts at one and goes up, and not below zero. */
static bool is_natural(const Forwarder *forwarder, const IrValue *value)
{
    const IrInst *read = ir_defined_by(value, IR_MOVE);
    if (!read || read->a->kind != IR_VARIABLE || ir_is_static_variable(read->a))
        return value->kind == IR_CONSTANT && value->integer >= 0;
    const IrInstList *writes = &forwarder->reaching.writes[read->a->id];
    for (size_t i = 0; i < writes->count; i++) {
        const IrValue *step = writes->items[i]->a;
        const IrInst *sum = ir_defined_by(step, IR_ADD);
        const IrInst *old = sum && sum->arithmetic.no_wrap ? ir_defined_by(sum->a, IR_MOVE) : NULL;
        step = old && old->a == read->a ? sum->b : step;
        if (i > DEEPEST || step->kind != IR_CONSTANT || step->integer < 0)
            return false;
    }
    return true;
}

/* Whether `fact` says that `place` is at most a coordinate that is below `length`. */
static bool bounds(const Forwarder *forwarder, const IrInst *fact, const IrValue *place,
                   const IrValue *length)
{
    IrBuilder builder = {.module = forwarder->module};
    const Axis *axis = forwarder->delivery->axis;
    return (fact->op == IR_SLT || fact->op == IR_SLE) && is_same(fact->a, place) &&
           is_same(fact->b, ir_machine(&builder, axis->place)) &&
           is_same(length, ir_machine(&builder, axis->length)) && is_natural(forwarder, place);
}

static bool implies(const Forwarder *forwarder, const IrValue *known, const IrValue *wanted,
                    int depth)
{
    if (ir_is_constant(wanted, 1))
        return true;
    const IrInst *fact = known->kind == IR_TEMP ? known->def : NULL;
    const IrInst *goal = wanted->kind == IR_TEMP ? wanted->def : NULL;
    if (!fact || !goal || depth > DEEPEST)
        return false;
    if (goal->op == IR_AND)
        return implies(forwarder, known, goal->a, depth + 1) &&
               implies(forwarder, known, goal->b, depth + 1);
    if (goal->op == IR_OR)
        return implies(forwarder, known, goal->a, depth + 1);
    if (fact->op == IR_AND)
        return implies(forwarder, fact->a, wanted, depth + 1) ||
               implies(forwarder, fact->b, wanted, depth + 1);
    if (goal->op == IR_ULT && bounds(forwarder, fact, goal->a, goal->b))
        return true;
    bool is_test = goal->op >= IR_EQ && goal->op <= IR_ULE;
    return is_test && (fact->op == goal->op || (fact->op == IR_SLT && goal->op == IR_NE)) &&
           is_same(fact->a, goal->a) && is_same(fact->b, goal->b);
}

static bool sees_delivery(const Forwarder *forwarder, const IrInst *inst, const IrValue *operand)
{
    const IrInst *branch = forwarder->delivery->branch;
    const IrInst end = {.id = branch->last_id, .parent = branch->parent};
    return operand == forwarder->variable &&
           reaching_is_unchanged(&forwarder->reaching, &end, inst, operand);
}

static void forward_to(const Forwarder *forwarder, IrList *list, IrInst *inst)
{
    const Axis *axis = forwarder->delivery->axis;
    IrBuilder builder = ir_builder_before(forwarder->module, forwarder->function, list, inst);
    if (inst->op != IR_FETCH) {
        IR_EACH_OPERAND (operand, inst)
            if (sees_delivery(forwarder, inst, *operand))
                *operand = lines_fetch(&builder, forwarder->line, axis);
    } else if (inst->remote.network == IR_PROC && sees_delivery(forwarder, inst, inst->a) &&
               ir_is_constant(forwarder->delivery->branch->a, 1)) {
        inst->a = forwarder->line;
        inst->remote.pe = (axis == &lines_rows ? ir_row_of : ir_column_of)(&builder, inst->remote);
    }
}

/* `received` says that all the active PEs did. */
static void forward_from(const Forwarder *forwarder, IrList *list, IrInst *first, bool received)
{
    const IrInst *branch = forwarder->delivery->branch;
    for (IrInst *inst = first; inst && inst->id < branch->last_id + FURTHEST; inst = inst->next) {
        if (received)
            forward_to(forwarder, list, inst);
        if (inst->op == IR_ALL)
            continue;
        forward_from(forwarder, &inst->body, inst->body.first,
                     received || (inst->op == IR_IF && implies(forwarder, inst->a, branch->a, 0)));
        forward_from(forwarder, &inst->otherwise, inst->otherwise.first, received);
    }
}

void deliveries_forward(Pass *pass, IrFunction *function, const DeliveryList *deliveries)
{
    ir_number(function);
    Forwarder forwarder = {.module = pass->module,
                           .function = function,
                           .reaching = reaching_compute(&pass->scratch, function)};
    VEC_EACH (delivery, *deliveries) {
        IrInst *branch = delivery->branch;
        forwarder.delivery = delivery;
        if (!deliveries_is_plain(delivery))
            continue;
        IR_EACH (move, &branch->body) {
            forwarder.variable = move->dst;
            if ((forwarder.line = deliveries_line_of(move)))
                forward_from(&forwarder, ir_list_of(function, branch), branch->next,
                             ir_is_constant(branch->a, 1));
        }
    }
}
