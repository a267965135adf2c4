/* Dead code, without regard to order: a value is needed if any needed instruction reads it. That
   holds under plural control too, where singular code runs down both arms of an if. */
#include "passes/steps.h"

typedef struct Need {
    bool *temps, *variables;
    bool changed;
} Need;

static bool *flag_of(const Need *need, const IrValue *value)
{
    if (value->kind == IR_TEMP)
        return &need->temps[value->id];
    return value->kind == IR_VARIABLE ? &need->variables[value->id] : NULL;
}

static bool is_needed(const Need *need, const IrInst *inst)
{
    return !(ir_is_removable(inst) || inst->op == IR_SEND) || *flag_of(need, inst->dst) ||
           ir_is_static_variable(inst->dst);
}

static void mark(Need *need, IrList *list)
{
    IR_EACH_REVERSE (inst, list) {
        mark(need, &inst->otherwise);
        mark(need, &inst->body);
        if (!is_needed(need, inst))
            continue;
        IR_EACH_OPERAND (operand, inst) {
            bool *flag = flag_of(need, *operand);
            if (flag && !*flag) {
                *flag = true;
                need->changed |= (*operand)->kind == IR_VARIABLE;
            }
        }
    }
}

static void sweep(void *context, IrList *list, IrInst *inst)
{
    if (!is_needed(context, inst))
        ir_remove(list, inst);
}

void dead_run(Pass *pass, IrFunction *function)
{
    Need need = {ARENA_ARRAY(&pass->scratch, bool, function->temp_count),
                 ARENA_ARRAY(&pass->scratch, bool, function->variables.count), true};
    if (function->result.value)
        *flag_of(&need, function->result.value) = true;
    while (need.changed) {
        need.changed = false;
        mark(&need, &function->body);
    }
    ir_walk(&function->body, sweep, &need);

    size_t kept = 0;
    VEC_EACH (entry, function->variables) {
        IrValue *variable = *entry;
        if (need.variables[variable->id] || ir_is_static_variable(variable)) {
            variable->id = (int)kept;
            function->variables.items[kept++] = variable;
        }
    }
    function->variables.count = kept;
}
