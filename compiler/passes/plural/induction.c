/* A plural counter that starts from a singular value and is stepped by every PE in the loop is the
   same on all that are still there. It gets a singular shadow, which the forward pass then puts in
   its place: subscripts stop being gathers, and tests stop being masks.

       i = 0                            s = 0
       loop { ...; i = i + 1 }          loop { i = s; ...; s = s + 1 } */
#include "passes/steps.h"

enum { DEEPEST_STEP = 4, FURTHEST_START = 200 };

typedef struct Shadower {
    Pass *pass;
    IrFunction *function;
    IrInst *statement, *loop; /* the loop, with and without the blocks that it starts */
    IrValue *counter;
    int *writes, *written_in; /* by variable: how often, in the loop of that id */
    bool has_label;
} Shadower;

static void count_write(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Shadower *shadower = context;
    shadower->has_label |=
        inst->op == IR_LABEL && (!inst->target || inst->target->id < shadower->loop->id);
    if (!inst->dst || inst->dst->kind != IR_VARIABLE)
        return;
    int id = inst->dst->id;
    shadower->writes[id] =
        shadower->written_in[id] == shadower->loop->id ? shadower->writes[id] + 1 : 1;
    shadower->written_in[id] = shadower->loop->id;
}

/* The singular value that the counter has on entering the loop, or NULL. */
static IrValue *first_value(const Shadower *shadower)
{
    const IrInst *inst = shadower->statement;
    for (int distance = 0; distance < FURTHEST_START; distance++) {
        inst = inst->prev;
        if (!inst || ir_op_flags(inst->op) & IR_NESTS || inst->op == IR_LABEL)
            return NULL;
        if (inst->dst == shadower->counter)
            return inst->op == IR_MOVE && !inst->a->is_plural && inst->a->kind != IR_VARIABLE
                       ? inst->a
                       : NULL;
    }
    return NULL;
}

/* Whether the value is computed in the loop from the counter and singular values alone. */
static bool follows_counter(const Shadower *shadower, const IrValue *value, int depth)
{
    if (value == shadower->counter || (!value->is_plural && value->kind != IR_VARIABLE))
        return true;
    IrInst *def = value->kind == IR_TEMP && depth < DEEPEST_STEP ? value->def : NULL;
    if (!def || def->parent != shadower->loop || !(ir_op_flags(def->op) & IR_PURE))
        return false;
    IR_EACH_OPERAND (operand, def)
        if (!follows_counter(shadower, *operand, depth + 1))
            return false;
    return true;
}

static IrValue *recompute(const Shadower *shadower, IrBuilder *builder, IrValue *value,
                          IrValue *shadow)
{
    if (value == shadower->counter || !value->is_plural)
        return value->is_plural ? shadow : value;
    IrInst twin = *value->def;
    IR_EACH_OPERAND (operand, &twin)
        *operand = recompute(shadower, builder, *operand, shadow);
    twin.dst = NULL;
    return twin.op == IR_MOVE ? twin.a : ir_compute(builder, value->type, twin);
}

static void add_shadow(const Shadower *shadower, IrList *list, IrInst *write, IrValue *first)
{
    IrModule *module = shadower->pass->module;
    IrList *body = &shadower->loop->body;
    IrBuilder builder = ir_builder_before(module, shadower->function, list, shadower->statement);
    IrValue *shadow = ir_variable(&builder, first->type, false, shadower->counter->name);
    ir_write(&builder, shadow, first);

    builder = ir_builder_before(module, shadower->function, body, body->first);
    IrValue *present = ir_read(&builder, shadow);
    ir_write(&builder, shadower->counter, present);

    builder = ir_builder_before(module, shadower->function, body, write);
    write->a = recompute(shadower, &builder, write->a, present);
    ir_write(&builder, shadow, write->a);
    if (write == body->last)
        ir_remove(body, write);
}

static void consider(void *context, IrList *list, IrInst *statement)
{
    Shadower *shadower = context;
    IrInst *loop = statement;
    while (loop->op == IR_BLOCK && loop->body.first)
        loop = loop->body.first;
    if (loop->op != IR_LOOP || !statement->prev)
        return;
    shadower->statement = statement;
    shadower->loop = loop;
    shadower->has_label = false;
    VEC(IrInst *) candidates = {0};
    IR_EACH (write, &loop->body) {
        shadower->counter = write->dst;
        if (write->op == IR_MOVE && write->dst->kind == IR_VARIABLE && write->dst->is_plural &&
            write->a->is_plural && follows_counter(shadower, write->a, 0))
            VEC_PUSH(&shadower->pass->scratch, candidates, write);
    }
    if (candidates.count)
        ir_walk(&loop->body, count_write, shadower);
    VEC_EACH (write, candidates) {
        shadower->counter = (*write)->dst;
        IrValue *first = first_value(shadower);
        if (first && !shadower->has_label && shadower->writes[shadower->counter->id] == 1)
            add_shadow(shadower, list, *write, first);
    }
}

void shadows_run(Pass *pass, IrFunction *function)
{
    ir_number(function);
    /* Each write may bring one new variable. */
    size_t count = function->variables.count + (size_t)function->inst_count;
    Shadower shadower = {.pass = pass,
                         .function = function,
                         .writes = ARENA_ARRAY(&pass->scratch, int, count),
                         .written_in = ARENA_ARRAY(&pass->scratch, int, count)};
    for (size_t i = 0; i < count; i++)
        shadower.written_in[i] = -1;
    ir_walk(&function->body, consider, &shadower);
}
