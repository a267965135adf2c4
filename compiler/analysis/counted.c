#include "analysis/counted.h"

static bool is_simple(const Counted *counted, const IrList *list)
{
    IR_EACH (inst, list) {
        if (inst->op == IR_LOOP || inst->op == IR_GOTO ||
            (inst->op == IR_LABEL && (!inst->target || inst->target->id < counted->loop->id)) ||
            (inst->dst == counted->counter && inst != counted->loop->body.last) ||
            !is_simple(counted, &inst->body) || !is_simple(counted, &inst->otherwise))
            return false;
    }
    return true;
}

static bool only_computes(const IrInst *inst)
{
    if (inst->op == IR_LOAD)
        return !inst->memory.on_pe && !inst->memory.is_volatile;
    return ir_op_flags(inst->op) & IR_PURE && inst->dst->kind == IR_TEMP;
}

bool counted_recognize(IrInst *block, Counted *counted)
{
    IrInst *loop = block->op == IR_BLOCK ? block->body.first : NULL;
    if (!loop || loop != block->body.last || loop->op != IR_LOOP || !loop->body.first)
        return false;
    const IrInst *read = loop->body.first, *write = loop->body.last;
    if (read->op != IR_MOVE || read->a->kind != IR_VARIABLE || read->a->is_plural ||
        read->dst->kind != IR_TEMP || write->op != IR_MOVE || write->dst != read->a)
        return false;
    IrInst *test = read->next;
    while (test && only_computes(test))
        test = test->next;
    if (!test || test->op != IR_IF || test->otherwise.first || !test->body.first ||
        test->body.first->op != IR_EXIT || test->body.first->target != block)
        return false;
    *counted = (Counted){loop, test, read->a, read->dst, write->a};
    return is_simple(counted, &loop->body);
}

bool counted_sets(const Counted *counted, const IrValue *value)
{
    return value && value->kind == IR_TEMP && value->def && value->def->id > counted->loop->id;
}
