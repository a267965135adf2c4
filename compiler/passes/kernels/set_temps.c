/* `&&` and `||` leave their results in variables, by masked writes. Where a kernel has lost the
   guards round those, the sets become plain logic on temps, which the back end keeps in registers.

       v = move a; v = move b where m; use v        t = m & b | ~m & a; v = move t; use t */
#include "passes/steps.h"

/* What a variable holds, if `run` is the present one. */
typedef struct Known {
    IrValue *temp;
    int run;
} Known;

typedef struct Forwarder {
    Pass *pass;
    IrFunction *function;
    Known *variables;
    int run; /* of instructions without control flow */
} Forwarder;

static bool is_set(const IrValue *value, IrValueKind kind)
{
    return value && value->kind == kind && value->type == IR_I1 && value->is_plural;
}

static IrValue *known(const Forwarder *forwarder, const IrValue *value)
{
    const Known *entry = is_set(value, IR_VARIABLE) ? &forwarder->variables[value->id] : NULL;
    return entry && entry->run == forwarder->run ? entry->temp : NULL;
}

static void note_write(Forwarder *forwarder, IrList *list, IrInst *write)
{
    IrValue *old = known(forwarder, write->dst);
    if (write->op == IR_MOVE && write->mask && old) {
        IrBuilder builder =
            ir_builder_before(forwarder->pass->module, forwarder->function, list, write);
        IrValue *kept = ir_binary(&builder, IR_AND, ir_not(&builder, write->mask), old);
        write->a =
            ir_binary(&builder, IR_OR, ir_binary(&builder, IR_AND, write->mask, write->a), kept);
        write->mask = NULL;
    }
    bool is_whole = write->op == IR_MOVE && !write->mask && is_set(write->a, IR_TEMP);
    forwarder->variables[write->dst->id] = (Known){is_whole ? write->a : NULL, forwarder->run};
}

static void forward_list(Forwarder *forwarder, IrList *list, bool is_in_kernel)
{
    forwarder->run++;
    IR_EACH (inst, list) {
        if (is_in_kernel && inst->op != IR_FETCH) {
            IR_EACH_OPERAND (operand, inst)
                *operand = known(forwarder, *operand) ? known(forwarder, *operand) : *operand;
            if (is_set(inst->dst, IR_VARIABLE))
                note_write(forwarder, list, inst);
        }
        if (ir_op_flags(inst->op) & IR_NESTS || inst->op == IR_LABEL) {
            forward_list(forwarder, &inst->body, is_in_kernel || inst->op == IR_KERNEL);
            forward_list(forwarder, &inst->otherwise, is_in_kernel);
        }
    }
    forwarder->run++;
}

void set_temps_run(Pass *pass, IrFunction *function)
{
    Known *variables = ARENA_ARRAY(&pass->scratch, Known, function->variables.count);
    forward_list(&(Forwarder){pass, function, variables, 0}, &function->body, false);
}
