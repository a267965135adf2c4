/* The ACU's loops that fill lines. Each ends a kernel, so they are best run early and together. */
#include "analysis/safety.h"
#include "passes/plural/lines.h"

/* In instructions passed, and in values that a loop uses. */
enum { FURTHEST = 300, MOST_VALUES = 96 };

/* Its address tells these loops from the program's own. */
static const char counter_name[] = "number";

IrBuilder lines_loop_between(IrBuilder *builder, IrValue *first, IrValue *end, IrValue **number)
{
    IrValue *counter = ir_variable(builder, IR_I32, false, counter_name);
    ir_write(builder, counter, first);
    IrInst *block = ir_emit(builder, (IrInst){.op = IR_BLOCK});
    IrBuilder body = ir_builder_inside(builder, &block->body);
    body.list = &ir_emit(&body, (IrInst){.op = IR_LOOP})->body;
    *number = ir_read(&body, counter);
    ir_exit_if(&body, ir_binary(&body, IR_SLE, end, *number), block);
    IrInst step = {
        .op = IR_ADD, .a = *number, .b = ir_integer(&body, IR_I32, 1), .arithmetic.no_wrap = true};
    ir_write(&body, counter, ir_compute(&body, IR_I32, step));
    return body;
}

IrBuilder lines_loop(IrBuilder *builder, const Axis *axis, IrValue **number)
{
    return lines_loop_between(builder, ir_zero(builder, IR_I32), ir_machine(builder, axis->count),
                              number);
}

/* A loop, with the singular work just before it that it needs. */
typedef struct Climber {
    IrInst *first;
    const IrValue *reads[MOST_VALUES], *writes[MOST_VALUES];
    int read_count, write_count;
    bool loads, is_stuck;
    int room;
} Climber;

static bool has(const IrValue *const *values, int count, const IrValue *value)
{
    while (count > 0 && values[count - 1] != value)
        count--;
    return count > 0;
}

static void add(Climber *climber, const IrValue **values, int *count, const IrValue *value)
{
    climber->is_stuck |= *count == MOST_VALUES;
    if (!climber->is_stuck && !has(values, *count, value))
        values[(*count)++] = value;
}

static void take_along(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Climber *climber = context;
    climber->loads |= inst->op == IR_LOAD;
    if (inst->dst && inst->dst->kind == IR_VARIABLE)
        add(climber, climber->writes, &climber->write_count, inst->dst);
    IR_EACH_OPERAND (operand, inst)
        if ((*operand)->kind == IR_TEMP || (*operand)->kind == IR_VARIABLE)
            add(climber, climber->reads, &climber->read_count, *operand);
}

static bool is_in_way(Climber *climber, const IrInst *statement, IrInst *inst)
{
    if (--climber->room < 0 || ir_op_flags(inst->op) & IR_ACU_ONLY || inst->op == IR_LABEL ||
        inst->op == IR_LOOP || (inst->target && inst->target->id < statement->id) ||
        (climber->loads && (inst->op == IR_STORE || inst->op == IR_CHECK)) ||
        has(climber->reads, climber->read_count, inst->dst) ||
        has(climber->writes, climber->write_count, inst->dst))
        return true;
    IR_EACH_OPERAND (operand, inst)
        if (has(climber->writes, climber->write_count, *operand))
            return true;
    IR_EACH (inner, &inst->body)
        if (is_in_way(climber, statement, inner))
            return true;
    IR_EACH (inner, &inst->otherwise)
        if (is_in_way(climber, statement, inner))
            return true;
    return false;
}

/* Singular arithmetic that cannot trap. */
static bool can_come_along(const IrInst *inst)
{
    return ir_op_flags(inst->op) & IR_PURE && inst->dst->kind == IR_TEMP && !inst->dst->is_plural &&
           !safety_may_trap(inst);
}

static void climb(IrList *list, IrInst *block)
{
    Climber climber = {.first = block->prev, .room = FURTHEST};
    take_along(&climber, list, climber.first);
    ir_walk(&block->body, take_along, &climber);
    for (IrInst *above; !climber.is_stuck && (above = climber.first->prev);) {
        if (!is_in_way(&climber, above, above)) {
            ir_remove(list, above);
            ir_insert(list, block->next, above);
        } else if (climber.room > 0 && can_come_along(above)) {
            take_along(&climber, list, climber.first = above);
        } else {
            return;
        }
    }
}

static void hoist_in(IrList *list)
{
    IR_EACH (inst, list) {
        const IrInst *start = inst->op == IR_BLOCK ? inst->prev : NULL;
        if (start && start->dst && start->dst->name == counter_name) {
            climb(list, inst);
        } else {
            hoist_in(&inst->body);
            hoist_in(&inst->otherwise);
        }
    }
}

void line_loops_run(Pass *pass, IrFunction *function)
{
    (void)pass;
    ir_number(function);
    hoist_in(&function->body);
}
