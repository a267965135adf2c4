/* A plural counter that starts from a singular value and is stepped by every PE in the loop is the
   same on all that are still there. It gets a singular twin, which the forward pass then puts in
   its place: subscripts stop being gathers, and tests stop being masks.

       i = 0                            s = 0
       loop { ...; i = i + 1 }          loop { i = s; ...; s = s + 1 } */
#include "analysis/reaching.h"
#include "passes/steps.h"

enum { DEEPEST_STEP = 4 };

typedef struct Inducer {
    Pass *pass;
    IrFunction *function;
    IrInst *statement, *loop; /* the loop, with and without the blocks that it starts */
    IrValue *counter;
    Reaching reaching;
    bool has_label;
} Inducer;

static void find_label(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Inducer *inducer = context;
    inducer->has_label |=
        inst->op == IR_LABEL && (!inst->target || inst->target->id < inducer->loop->id);
}

/* The singular value that the counter has on entering the loop, or NULL. */
static IrValue *first_value(const Inducer *inducer)
{
    const IrInst *write = reaching_write(&inducer->reaching, inducer->statement, inducer->counter);
    return write && ir_is_steady(write->a) ? write->a : NULL;
}

/* Whether the value is computed in the loop from the counter and singular values alone. */
static bool follows_counter(const Inducer *inducer, const IrValue *value, int depth)
{
    if (value == inducer->counter || ir_is_steady(value))
        return true;
    IrInst *def = value->kind == IR_TEMP && depth < DEEPEST_STEP ? value->def : NULL;
    if (!def || def->parent != inducer->loop || !(ir_op_flags(def->op) & IR_PURE))
        return false;
    IR_EACH_OPERAND (operand, def)
        if (!follows_counter(inducer, *operand, depth + 1))
            return false;
    return true;
}

static IrValue *recompute(const Inducer *inducer, IrBuilder *builder, IrValue *value, IrValue *twin)
{
    if (value == inducer->counter || !value->is_plural)
        return value->is_plural ? twin : value;
    IrInst copy = *value->def;
    IR_EACH_OPERAND (operand, &copy)
        *operand = recompute(inducer, builder, *operand, twin);
    copy.dst = NULL;
    return copy.op == IR_MOVE ? copy.a : ir_compute(builder, value->type, copy);
}

static void add_twin(const Inducer *inducer, IrList *list, IrInst *write, IrValue *first)
{
    IrModule *module = inducer->pass->module;
    IrList *body = &inducer->loop->body;
    IrBuilder builder = ir_builder_before(module, inducer->function, list, inducer->statement);
    IrValue *twin = ir_variable(&builder, first->type, false, inducer->counter->name);
    ir_write(&builder, twin, first);

    builder = ir_builder_before(module, inducer->function, body, body->first);
    IrValue *present = ir_read(&builder, twin);
    ir_write(&builder, inducer->counter, present);

    builder = ir_builder_before(module, inducer->function, body, write);
    write->a = recompute(inducer, &builder, write->a, present);
    ir_write(&builder, twin, write->a);
    if (write == body->last)
        ir_remove(body, write);
}

static void consider(void *context, IrList *list, IrInst *statement)
{
    Inducer *inducer = context;
    IrInst *loop = statement;
    while (loop->op == IR_BLOCK && loop->body.first)
        loop = loop->body.first;
    if (loop->op != IR_LOOP || !statement->prev)
        return;
    inducer->statement = statement;
    inducer->loop = loop;
    inducer->has_label = false;
    VEC(IrInst *) candidates = {0};
    IR_EACH (write, &loop->body) {
        inducer->counter = write->dst;
        if (write->op == IR_MOVE && write->dst->kind == IR_VARIABLE && write->dst->is_plural &&
            write->a->is_plural && follows_counter(inducer, write->a, 0))
            VEC_PUSH(&inducer->pass->scratch, candidates, write);
    }
    if (candidates.count)
        ir_walk(&loop->body, find_label, inducer);
    VEC_EACH (write, candidates) {
        inducer->counter = (*write)->dst;
        IrValue *first = first_value(inducer);
        if (first && !inducer->has_label &&
            reaching_count_writes(&inducer->reaching, loop, inducer->counter) == 1)
            add_twin(inducer, list, *write, first);
    }
}

void induction_run(Pass *pass, IrFunction *function)
{
    ir_number(function);
    Inducer inducer = {
        .pass = pass, .function = function, .reaching = reaching_compute(&pass->scratch, function)};
    ir_walk(&function->body, consider, &inducer);
}
