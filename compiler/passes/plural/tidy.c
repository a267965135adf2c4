/* Simplifies the shape of control flow, in either form of the IR. */
#include "passes/steps.h"

typedef struct Tidy {
    Pass *pass;
    IrFunction *function;
    bool *is_target; /* by instruction */
} Tidy;

static bool has_label(const IrList *list)
{
    IR_EACH (inst, list)
        if (inst->op == IR_LABEL || has_label(&inst->body) || has_label(&inst->otherwise))
            return true;
    return false;
}

/* Removes the jumps to the end of `block` that would get there anyway. One inside `all` stays,
   since it takes waiting PEs along. */
static void drop_final_exits(IrList *list, const IrInst *block)
{
    while (list->last && (list->last->op == IR_EXIT || list->last->op == IR_SKIP) &&
           list->last->target == block)
        ir_remove(list, list->last);
    if (list->last && (list->last->op == IR_IF || list->last->op == IR_BLOCK)) {
        drop_final_exits(&list->last->body, block);
        drop_final_exits(&list->last->otherwise, block);
    }
}

static void drop_unreachable(IrList *list)
{
    IrInst *exit = list->first;
    while (exit && exit->op != IR_EXIT)
        exit = exit->next;
    if (exit && !has_label(&(IrList){exit, list->last})) {
        exit->next = NULL;
        list->last = exit;
    }
}

static void replace_by(IrList *list, IrInst *inst, IrList *replacement)
{
    ir_splice(list, inst, replacement);
    ir_remove(list, inst);
}

static bool is_case_of(const IrInst *inst, const IrInst *jump)
{
    return inst->op == IR_LABEL && inst->target == jump;
}

/* A switch on a constant, whose labels are all its neighbours, becomes its one case. */
static void fold_switch(IrList *list, IrInst *jump)
{
    const IrInst *chosen = jump->target;
    VEC_EACH (entry, jump->cases) {
        uint64_t past_low = (ir_unsigned(jump->a) - (uint64_t)entry->low)
                                << (64 - ir_type_bits(jump->a->type)) >>
                            (64 - ir_type_bits(jump->a->type));
        chosen = past_low <= (uint64_t)entry->high - (uint64_t)entry->low ? entry->label : chosen;
    }
    for (const IrInst *inst = jump->next; inst; inst = inst->next)
        if (inst->op == IR_LABEL ? inst->target != jump
                                 : has_label(&inst->body) || has_label(&inst->otherwise))
            return;
    bool is_skipped = true;
    IR_EACH (inst, (&(IrList){jump, list->last})) {
        if (is_skipped || is_case_of(inst, jump))
            ir_remove(list, inst);
        is_skipped &= inst != chosen;
    }
}

static void prune(IrList *list)
{
    IrInst *jump = list->first;
    while (jump && jump->op != IR_SWITCH)
        jump = jump->next;
    if (jump && jump->a->kind == IR_CONSTANT)
        fold_switch(list, jump);
    IR_EACH (inst, list) {
        prune(&inst->body);
        prune(&inst->otherwise);
        if (inst->op == IR_BLOCK)
            drop_final_exits(&inst->body, inst);
        if (inst->op == IR_IF && inst->a->kind == IR_CONSTANT &&
            !has_label(inst->a->integer ? &inst->otherwise : &inst->body))
            replace_by(list, inst, inst->a->integer ? &inst->body : &inst->otherwise);
    }
    drop_unreachable(list);
}

/* `if (!(singular && plural)) exit` becomes two tests, so that the first needs no mask. */
static void split_exit_test(const Tidy *tidy, IrList *list, IrInst *branch)
{
    const IrInst *exit = branch->body.first, *negation = ir_defined_by(branch->a, IR_XOR);
    if (!exit || exit->op != IR_EXIT || exit->next || branch->otherwise.first || !negation ||
        !ir_is_constant(negation->b, 1))
        return;
    const IrInst *both = ir_defined_by(negation->a, IR_AND);
    if (!both || both->a->is_plural == both->b->is_plural || both->a->kind != IR_TEMP ||
        both->b->kind != IR_TEMP)
        return;
    IrBuilder builder = ir_builder_before(tidy->pass->module, tidy->function, list, branch);
    ir_exit_if(&builder, ir_not(&builder, both->a->is_plural ? both->b : both->a), exit->target);
    branch->a = ir_not(&builder, both->a->is_plural ? both->a : both->b);
}

static void note_target(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    if (inst->target)
        ((Tidy *)context)->is_target[inst->target->id] = true;
}

static void flatten(const Tidy *tidy, IrList *list)
{
    IR_EACH (inst, list) {
        flatten(tidy, &inst->body);
        flatten(tidy, &inst->otherwise);
        if (inst->op == IR_BLOCK && !tidy->is_target[inst->id])
            replace_by(list, inst, &inst->body);
        else if ((inst->op == IR_IF || inst->op == IR_ALL) && !inst->body.first &&
                 !inst->otherwise.first)
            ir_remove(list, inst);
        else if (inst->op == IR_IF)
            split_exit_test(tidy, list, inst);
    }
}

void tidy_run(Pass *pass, IrFunction *function)
{
    prune(&function->body);
    ir_number(function);
    Tidy tidy = {pass, function, ARENA_ARRAY(&pass->scratch, bool, function->inst_count)};
    ir_walk(&function->body, note_target, &tidy);
    flatten(&tidy, &function->body);
}
