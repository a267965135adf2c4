#include "ir/verify.h"

#include "ir/kernel.h"

typedef struct Verifier {
    Arena scratch;
    const IrFunction *function;
    IrStage stage;
    bool *in_scope;             /* by temp */
    const IrInst **captured_by; /* by temp, and then by variable */
    const IrInst **listed_by;   /* by instruction: the kernel whose record names it */
    const char *problem;
    const IrInst *culprit;
} Verifier;

static void require(Verifier *verifier, const IrInst *inst, bool holds, const char *rule)
{
    if (!holds && !verifier->problem) {
        verifier->problem = rule;
        verifier->culprit = inst;
    }
}

static bool has_ancestor(const IrInst *inst, const IrInst *ancestor)
{
    return ancestor->id < inst->id && inst->id <= ancestor->last_id;
}

static void verify_operands(Verifier *verifier, IrInst *inst)
{
    IR_EACH_OPERAND (slot, inst) {
        const IrValue *value = *slot;
        if (value->kind == IR_TEMP)
            require(verifier, inst, verifier->in_scope[value->id], "a temp is used out of scope");
        if (value->kind == IR_VARIABLE)
            require(verifier, inst, verifier->function->variables.items[value->id] == value,
                    "a variable belongs to another function");
        if (ir_op_flags(inst->op) & IR_PURE && value->is_plural)
            require(verifier, inst, inst->dst->is_plural, "plural data flows into singular");
    }
    if (inst->mask)
        require(verifier, inst, inst->mask->type == IR_I1 && inst->mask->is_plural,
                "a mask is not a set of PEs");
}

static void verify_types(Verifier *verifier, const IrInst *inst)
{
    IrOp op = inst->op;
    bool fits = true;
    if (op == IR_MOVE || op == IR_FETCH || op == IR_SEND || op == IR_FNEG || op == IR_REDUCE ||
        op == IR_SCAN)
        fits = inst->dst->type == inst->a->type;
    else if (op >= IR_ADD && op <= IR_FDIV)
        fits = inst->dst->type == inst->a->type && inst->a->type == inst->b->type &&
               ir_type_is_floating(inst->a->type) == (op >= IR_FADD);
    else if (op >= IR_EQ && op <= IR_FLE)
        fits = inst->dst->type == IR_I1 && inst->a->type == inst->b->type;
    else if (op == IR_SELECT)
        fits = inst->a->type == IR_I1 && inst->b->type == inst->c->type;
    else if (op == IR_TRUNC)
        fits = inst->dst->type < inst->a->type;
    else if (op == IR_ZEXT || op == IR_SEXT)
        fits = inst->dst->type > inst->a->type;
    else if (op == IR_LOAD || op == IR_STORE)
        fits = inst->memory.address->type == (inst->memory.on_pe ? IR_I64 : IR_PTR);
    else if (op == IR_IF || op == IR_SKIP || op == IR_CHECK)
        fits = (op == IR_CHECK ? inst->check.fails : inst->a)->type == IR_I1;
    require(verifier, inst, fits, "the operands' types do not fit");
}

/* Only temps and variables have planes. */
static bool can_have_plane(const IrValue *value)
{
    return value->is_plural && value->kind != IR_MACHINE;
}

static void verify_places(Verifier *verifier, const IrInst *inst, const IrInst *kernel)
{
    IrOp op = inst->op;
    bool is_remote = inst->remote.network != IR_OWN;
    bool asks_member = op == IR_FETCH && inst->remote.network == IR_PROC &&
                       inst->a->kind == IR_MACHINE && inst->a->machine == IR_CALLERS;
    if (op == IR_FETCH || op == IR_SEND)
        require(verifier, inst,
                asks_member || (is_remote && can_have_plane(op == IR_SEND ? inst->dst : inst->a)),
                "a fetch or a send needs a network and a plural value");
    else if (is_remote)
        require(verifier, inst, op == IR_ALL || (ir_is_access(inst) && inst->memory.on_pe),
                "the operation cannot use a network");
    if (op == IR_SEND || op == IR_FILL || op == IR_SPILL) {
        const IrValue *value = op == IR_SEND ? inst->dst : inst->a;
        require(verifier, inst, value->kind == IR_VARIABLE && value->is_plural,
                "the operation needs a plural variable");
    }
    if (op == IR_KERNEL)
        require(verifier, inst, !kernel && verifier->stage >= IR_STAGE_FUSED,
                "a kernel comes too early, or is inside another");
}

static void verify_stage(Verifier *verifier, const IrInst *inst, const IrInst *kernel)
{
    bool is_plural_control =
        inst->op == IR_ALL || inst->op == IR_LEAVERS || (inst->op == IR_IF && inst->a->is_plural);
    if (verifier->stage == IR_STAGE_PLURAL)
        require(verifier, inst, !inst->mask && inst->op != IR_SKIP, "a mask comes too early");
    else
        require(verifier, inst, !is_plural_control, "plural control is left over");
    if (kernel) {
        require(verifier, inst, !(ir_op_flags(inst->op) & IR_ACU_ONLY), "ACU work is in a kernel");
        require(verifier, inst, !inst->target || has_ancestor(inst->target, kernel),
                "a jump leaves its kernel");
    } else if (verifier->stage >= IR_STAGE_FUSED) {
        require(verifier, inst, inst->op == IR_KERNEL || !ir_is_plural(inst),
                "plural work is outside a kernel");
    }
}

static const IrInst **capturer_of(const Verifier *verifier, const IrValue *value)
{
    int first = value->kind == IR_TEMP ? 0 : verifier->function->temp_count;
    return &verifier->captured_by[first + value->id];
}

static void open_record(Verifier *verifier, const IrInst *inst)
{
    const IrKernel *kernel = inst->kernel;
    require(verifier, inst, kernel, "a kernel has no record");
    if (!kernel)
        return;
    VEC_EACH (capture, kernel->captures)
        *capturer_of(verifier, *capture) = inst;
    VEC_EACH (access, kernel->accesses)
        verifier->listed_by[access->inst->id] = inst;
    VEC_EACH (reduction, kernel->reductions)
        verifier->listed_by[(*reduction)->id] = inst;
    VEC_EACH (check, kernel->checks)
        verifier->listed_by[(*check)->id] = inst;
}

static void verify_described(Verifier *verifier, IrInst *inst, const IrInst *kernel)
{
    IrOp op = inst->op;
    if (ir_is_access(inst) || op == IR_FETCH || op == IR_SEND || op == IR_FILL || op == IR_SPILL ||
        op == IR_REDUCE || op == IR_CHECK)
        require(verifier, inst, verifier->listed_by[inst->id] == kernel,
                "an effect is missing from the kernel's record");
    IR_EACH_OPERAND (slot, inst) {
        IrValue *value = *slot;
        if (value->is_plural || (value->kind == IR_TEMP && !ir_precedes_kernel(value, kernel)))
            continue;
        value = ir_capture_root(value, &(int64_t){0});
        if (value->kind == IR_TEMP || value->kind == IR_VARIABLE)
            require(verifier, inst, *capturer_of(verifier, value) == kernel,
                    "a capture is missing from the kernel's record");
    }
}

static void leave_scope(Verifier *verifier, const IrList *list)
{
    IR_EACH (inst, list) {
        if (inst->dst && inst->dst->kind == IR_TEMP)
            verifier->in_scope[inst->dst->id] = false;
        if (inst->op == IR_KERNEL)
            leave_scope(verifier, &inst->body);
    }
}

static void verify_list(Verifier *verifier, const IrList *list, const IrInst *kernel)
{
    IR_EACH (inst, list) {
        require(verifier, inst, inst->next ? inst->next->prev == inst : list->last == inst,
                "a list is broken");
        verify_operands(verifier, inst);
        verify_types(verifier, inst);
        verify_places(verifier, inst, kernel);
        verify_stage(verifier, inst, kernel);
        if (verifier->stage >= IR_STAGE_DESCRIBED && inst->op == IR_KERNEL)
            open_record(verifier, inst);
        else if (verifier->stage >= IR_STAGE_DESCRIBED && kernel)
            verify_described(verifier, inst, kernel);
        if (inst->op == IR_EXIT || inst->op == IR_SKIP || inst->op == IR_LEAVERS)
            require(verifier, inst, has_ancestor(inst, inst->target), "an exit has no block");
        if (inst->dst && inst->dst->kind == IR_TEMP) {
            require(verifier, inst, inst->dst->def == inst, "a temp is set in two places");
            verifier->in_scope[inst->dst->id] = true;
        } else if (inst->dst) {
            require(verifier, inst, inst->op == IR_MOVE || inst->op == IR_SEND,
                    "only a move or a send may write a variable");
        }
        verify_list(verifier, &inst->body, inst->op == IR_KERNEL ? inst : kernel);
        if (inst->op != IR_KERNEL)
            leave_scope(verifier, &inst->body);
        verify_list(verifier, &inst->otherwise, kernel);
        leave_scope(verifier, &inst->otherwise);
    }
}

const char *ir_broken_rule(IrFunction *function, IrStage stage, const IrInst **culprit)
{
    Verifier verifier = {.function = function, .stage = stage};
    verifier.in_scope = ARENA_ARRAY(&verifier.scratch, bool, function->temp_count);
    VEC_EACH (parameter, function->parameters)
        verifier.in_scope[parameter->value->id] = true;
    if (function->result.aggregate)
        verifier.in_scope[function->result.value->id] = true;
    ir_number(function);
    if (stage >= IR_STAGE_DESCRIBED) {
        verifier.captured_by = ARENA_ARRAY(&verifier.scratch, const IrInst *,
                                           function->temp_count + function->variables.count);
        verifier.listed_by = ARENA_ARRAY(&verifier.scratch, const IrInst *, function->inst_count);
    }
    verify_list(&verifier, &function->body, NULL);
    arena_free(&verifier.scratch);
    *culprit = verifier.culprit;
    return verifier.problem;
}

const char *ir_verify(Arena *arena, IrFunction *function, IrStage stage)
{
    const IrInst *culprit;
    const char *rule = ir_broken_rule(function, stage, &culprit);
    return rule ? arena_printf(arena, "%s, at `%s` on line %d of %s", rule, ir_op_name(culprit->op),
                               culprit->location.line, function->object->name)
                : NULL;
}
