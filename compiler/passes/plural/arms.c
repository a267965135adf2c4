/* A plural test whose two short arms only fetch a value for one variable becomes a select. Its arms
   then need no sets of their own.

       if c { v = xnetE[1].a } else { v = b }      v = select c, xnetE[1].a, b

   A test of a coordinate is decided in a row's interior, where the other arm then vanishes. So its
   arms may be longer, and may hold such selects themselves. */
#include "analysis/safety.h"
#include "passes/steps.h"

/* In operations of the PEs. */
enum { LONGEST_ARM = 2, LONGEST_AT_EDGE = 4 };

typedef struct Joiner {
    IrModule *module;
    IrFunction *function;
    int *mentions; /* by variable, or more than there are */
} Joiner;

static void count_mentions(void *mentions, IrList *list, IrInst *inst)
{
    (void)list;
    if (inst->dst && inst->dst->kind == IR_VARIABLE)
        ((int *)mentions)[inst->dst->id]++;
    IR_EACH_OPERAND (operand, inst)
        if ((*operand)->kind == IR_VARIABLE)
            ((int *)mentions)[(*operand)->id]++;
}

static bool is_edge(const IrValue *test)
{
    const IrInst *def = test->kind == IR_TEMP ? test->def : NULL;
    return def && def->op >= IR_EQ && def->op <= IR_SLE &&
           ((def->a->kind == IR_MACHINE && !def->b->is_plural) ||
            (def->b->kind == IR_MACHINE && !def->a->is_plural));
}

/* Whether it gives the arm's last write its value, through a variable that has no other use. */
static bool hands_on(const Joiner *joiner, const IrInst *inst, const IrInst *write)
{
    return inst->op == IR_MOVE && inst->dst == write->a && !ir_is_static_variable(inst->dst) &&
           joiner->mentions[inst->dst->id] == 2;
}

static bool only_chooses(const Joiner *joiner, const IrList *arm, bool is_at_edge)
{
    const IrInst *write = arm->last;
    if (!write || write->op != IR_MOVE || write->dst->kind != IR_VARIABLE ||
        !write->dst->is_plural || write->ignores_mask)
        return false;
    int length = 0;
    for (const IrInst *inst = arm->first; inst != write; inst = inst->next) {
        if (!inst->dst || ir_is_volatile(inst) || !safety_needs_no_guard(inst) ||
            (inst->dst->kind != IR_TEMP && !(is_at_edge && hands_on(joiner, inst, write))))
            return false;
        length += ir_is_plural(inst) && inst->op != IR_MOVE;
    }
    return length <= (is_at_edge ? LONGEST_AT_EDGE : LONGEST_ARM);
}

static bool fetches(const IrList *arm, bool is_at_edge)
{
    IR_EACH (inst, arm)
        if (inst->op == IR_FETCH || (is_at_edge && inst->remote.network == IR_XNET))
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

static void join(const Joiner *joiner, IrList *list, IrInst *inst)
{
    bool is_at_edge = is_edge(inst->a);
    if (!only_chooses(joiner, &inst->body, is_at_edge) ||
        !only_chooses(joiner, &inst->otherwise, is_at_edge))
        return;
    IrInst *first = inst->body.last, *second = inst->otherwise.last;
    if (first->dst != second->dst || reads(&inst->otherwise, first->dst) ||
        !(fetches(&inst->body, is_at_edge) || fetches(&inst->otherwise, is_at_edge)))
        return;
    ir_remove(&inst->body, first);
    ir_remove(&inst->otherwise, second);
    ir_splice(list, inst, &inst->body);
    ir_splice(list, inst, &inst->otherwise);
    IrBuilder builder = ir_builder_before(joiner->module, joiner->function, list, inst);
    ir_write(&builder, first->dst, ir_select(&builder, inst->a, first->a, second->a));
    ir_remove(list, inst);
    joiner->mentions[first->dst->id]--;
}

static void join_all(const Joiner *joiner, IrList *list)
{
    IR_EACH (inst, list) {
        join_all(joiner, &inst->body);
        join_all(joiner, &inst->otherwise);
        if (inst->op == IR_IF && inst->a->is_plural)
            join(joiner, list, inst);
    }
}

void arms_run(Pass *pass, IrFunction *function)
{
    ir_number(function);
    Joiner joiner = {pass->module, function,
                     ARENA_ARRAY(&pass->scratch, int, function->variables.count)};
    ir_walk(&function->body, count_mentions, joiner.mentions);
    join_all(&joiner, &function->body);
}
