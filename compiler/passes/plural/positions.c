/* A condition that reads a variable tells nothing of where it holds. If the variable is only a
   coordinate or a test of them, the condition gets that expression instead:
       top = iyproc == 0; ... if (top)        top = iyproc == 0; ... if (iyproc == 0) */
#include "analysis/reaching.h"
#include "passes/steps.h"

enum { MOST_STEPS = 24, DEEPEST = 10 };

typedef struct Remaker {
    IrModule *module;
    IrFunction *function;
    Reaching reaching;
    int steps;
} Remaker;

static bool is_simple(const IrInst *inst)
{
    IrOp op = inst->op;
    return op <= IR_SUB || (op >= IR_AND && op <= IR_XOR) || (op >= IR_EQ && op <= IR_ULE) ||
           (op >= IR_TRUNC && op <= IR_SEXT);
}

static IrValue *remake(Remaker *remaker, IrBuilder *builder, const IrInst *user, IrValue *value)
{
    if (ir_is_steady(value) || value->kind == IR_MACHINE)
        return value;
    if (!value->is_plural || ++remaker->steps > MOST_STEPS)
        return NULL;
    const IrInst *def =
        value->kind == IR_VARIABLE ? reaching_write(&remaker->reaching, user, value) : value->def;
    if (!def || !is_simple(def))
        return NULL;
    IrValue *a = remake(remaker, builder, def, def->a);
    if (!a || def->op == IR_MOVE)
        return a;
    IrValue *b = def->b ? remake(remaker, builder, def, def->b) : NULL;
    return def->b && !b ? NULL
                        : ir_compute(builder, value->type, (IrInst){.op = def->op, .a = a, .b = b});
}

static void look_through(Remaker *remaker, IrInst *user, int depth)
{
    IR_EACH_OPERAND (operand, user) {
        IrValue *value = *operand;
        if (!value->is_plural)
            continue;
        if (value->kind == IR_TEMP && depth < DEEPEST && value->def->id && is_simple(value->def))
            look_through(remaker, value->def, depth + 1);
        if (value->kind != IR_VARIABLE)
            continue;
        IrList code = {0};
        IrBuilder builder = ir_builder_before(remaker->module, remaker->function, &code, NULL);
        builder.location = user->location;
        remaker->steps = 0;
        value = remake(remaker, &builder, user, value);
        if (value && value->is_plural) {
            ir_splice(ir_list_of(remaker->function, user), user, &code);
            *operand = value;
        }
    }
}

static void consider(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    if (inst->op == IR_IF)
        look_through(context, inst, 0);
}

void positions_run(Pass *pass, IrFunction *function)
{
    ir_number(function);
    ir_walk(&function->body, consider,
            &(Remaker){pass->module, function, reaching_compute(&pass->scratch, function), 0});
}
