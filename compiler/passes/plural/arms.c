/* A plural test whose two short arms only fetch a value for one variable becomes a select. Its arms
   then need no sets of their own.

       if c { v = xnetE[1].a } else { v = b }      v = select c, xnetE[1].a, b */
#include "analysis/safety.h"
#include "passes/steps.h"

/* In operations of the PEs. */
enum { LONGEST_ARM = 2 };

typedef struct Joiner {
    IrModule *module;
    IrFunction *function;
} Joiner;

static bool only_chooses(const IrList *arm)
{
    const IrInst *write = arm->last;
    if (!write || write->op != IR_MOVE || write->dst->kind != IR_VARIABLE ||
        !write->dst->is_plural || write->ignores_mask)
        return false;
    int length = 0;
    for (const IrInst *inst = arm->first; inst != write; inst = inst->next) {
        if (!inst->dst || inst->dst->kind != IR_TEMP || ir_is_volatile(inst) ||
            !safety_needs_no_guard(inst))
            return false;
        length += ir_is_plural(inst) && inst->op != IR_MOVE;
    }
    return length <= LONGEST_ARM;
}

static bool fetches(const IrList *arm)
{
    IR_EACH (inst, arm)
        if (inst->op == IR_FETCH)
            return true;
    return false;
}

/* The second arm runs after the first, and could see through the xnet what that wrote. */
static bool reads(const IrList *arm, const IrValue *variable)
{
    IR_EACH (inst, arm)
        IR_EACH_OPERAND (operand, inst)
            if (*operand == variable)
                return true;
    return false;
}

static void join(void *context, IrList *list, IrInst *inst)
{
    const Joiner *joiner = context;
    if (inst->op != IR_IF || !inst->a->is_plural || !only_chooses(&inst->body) ||
        !only_chooses(&inst->otherwise))
        return;
    IrInst *first = inst->body.last, *second = inst->otherwise.last;
    if (first->dst != second->dst || reads(&inst->otherwise, first->dst) ||
        !(fetches(&inst->body) || fetches(&inst->otherwise)))
        return;
    ir_remove(&inst->body, first);
    ir_remove(&inst->otherwise, second);
    ir_splice(list, inst, &inst->body);
    ir_splice(list, inst, &inst->otherwise);
    IrBuilder builder = ir_builder_before(joiner->module, joiner->function, list, inst);
    ir_write(&builder, first->dst, ir_select(&builder, inst->a, first->a, second->a));
    ir_remove(list, inst);
}

void arms_run(Pass *pass, IrFunction *function)
{
    ir_walk(&function->body, join, &(Joiner){pass->module, function});
}
