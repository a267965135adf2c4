/* Code under a plural condition is guarded by a test for an empty set. In a kernel, short stretches
   that are harmless without it are better off unguarded. */
#include "analysis/safety.h"
#include "passes/steps.h"

enum { LONGEST_UNGUARDED = 16 };

/* Tests on a PE's position leave whole tiles empty, in a pattern that is easily predicted. */
static bool is_positional(const IrValue *value, int depth)
{
    if (!value || !value->is_plural || value->kind == IR_MACHINE)
        return true;
    const IrInst *def = value->kind == IR_TEMP && depth < 6 ? value->def : NULL;
    return def && ir_op_flags(def->op) & IR_PURE && is_positional(def->a, depth + 1) &&
           is_positional(def->b, depth + 1) && is_positional(def->c, depth + 1);
}

/* In a tile, a test on data is mispredicted often enough to cost more than a short arm. On a
   device any branch does, as it keeps loads apart. */
static bool is_better_unguarded(const Pass *pass, const IrInst *block)
{
    const IrInst *skip = ir_guard_of(block);
    if (!skip)
        return false;
    int length = 0;
    for (const IrInst *inst = skip->next; inst; inst = inst->next) {
        if (!safety_needs_no_guard(inst))
            return false;
        length += ir_is_plural(inst) && inst->op != IR_MOVE;
    }
    return length <= LONGEST_UNGUARDED &&
           (pass->module->backend == MPL_ON_OPENCL || !is_positional(skip->a, 0));
}

static void unguard(const Pass *pass, IrList *list, bool is_in_kernel)
{
    IR_EACH (inst, list) {
        unguard(pass, &inst->body, is_in_kernel || inst->op == IR_KERNEL);
        unguard(pass, &inst->otherwise, is_in_kernel);
        if (is_in_kernel && is_better_unguarded(pass, inst)) {
            ir_remove(&inst->body, inst->body.first);
            ir_splice(list, inst, &inst->body);
            ir_remove(list, inst);
        }
    }
}

void guards_run(Pass *pass, IrFunction *function)
{
    unguard(pass, &function->body, false);
}
