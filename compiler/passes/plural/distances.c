/* Brings xnet distances within the array where they are first known, so that the ACU does it once.
 */
#include "passes/steps.h"

typedef struct Wrapper {
    IrModule *module;
    IrFunction *function;
} Wrapper;

/* The first place at which a temp is known. */
static IrBuilder builder_after(const Wrapper *wrapper, const IrValue *temp)
{
    IrFunction *function = wrapper->function;
    if (!temp->def)
        return ir_builder_before(wrapper->module, function, &function->body, function->body.first);
    return ir_builder_after(wrapper->module, function, ir_list_of(function, temp->def), temp->def);
}

/* Computes a distance again as early as can be, out of the arms and loops around its use. Returns
   it, with `builder` at that place. */
static IrValue *compute_early(const Wrapper *wrapper, IrValue *value, IrBuilder *builder)
{
    const IrInst *def = value->def;
    bool is_simple = def && (def->op == IR_SEXT || def->op == IR_MUL) && def->a->kind == IR_TEMP &&
                     (!def->b || def->b->kind == IR_CONSTANT);
    if (!is_simple) {
        *builder = builder_after(wrapper, value);
        return value;
    }
    IrValue *operand = compute_early(wrapper, def->a, builder);
    return ir_compute(builder, value->type, (IrInst){.op = def->op, .a = operand, .b = def->b});
}

static void wrap_distance(const Wrapper *wrapper, IrValue **distance, IrMachine size)
{
    if ((*distance)->kind != IR_TEMP)
        return;
    IrBuilder builder;
    IrValue *early = compute_early(wrapper, *distance, &builder);
    *distance = ir_binary(&builder, IR_WRAP, early,
                          ir_resize(&builder, ir_machine(&builder, size), IR_I64, false));
}

static void consider(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    if (inst->remote.network == IR_XNET && inst->op != IR_ALL) {
        wrap_distance(context, &inst->remote.east, IR_NXPROC);
        wrap_distance(context, &inst->remote.south, IR_NYPROC);
    }
}

void distances_run(Pass *pass, IrFunction *function)
{
    ir_number(function);
    ir_walk(&function->body, consider, &(Wrapper){pass->module, function});
}
