#include "passes/kernels/counters.h"

#include <stdlib.h>

/* The constant that `write` adds to its variable's present value, or 0. */
static int64_t step_of(const Reaching *reaching, const IrInst *write)
{
    const IrInst *sum = write->a->kind == IR_TEMP ? write->a->def : NULL;
    if (!sum || (sum->op != IR_ADD && sum->op != IR_SUB && sum->op != IR_OFFSET) ||
        sum->b->kind != IR_CONSTANT)
        return 0;
    /* So small a step cannot fill 64 bits in any loop that ends. */
    enum { LARGEST_STEP = 1 << 12 };
    if (sum->b->integer < -LARGEST_STEP || sum->b->integer > LARGEST_STEP)
        return 0;
    const IrInst *read = ir_defined_by(sum->a, IR_MOVE);
    const IrInst *earlier = reaching_write(reaching, write, write->dst);
    if (!(earlier && earlier->a == sum->a) &&
        !(read && read->a == write->dst &&
          reaching_is_unchanged(reaching, read, write, write->dst)))
        return 0;
    return sum->op == IR_SUB ? -sum->b->integer : sum->b->integer;
}

bool counters_add(Hazards *hazards, const IrInst *write, size_t first_write)
{
    IrValue *variable = write->dst;
    int64_t step = variable->type == IR_I32 || variable->type == IR_I64
                       ? step_of(&hazards->reaching, write)
                       : 0;
    if (!step)
        return false;
    for (size_t i = 0; i < hazards->singular_writes.count; i++) {
        const IrInst *other = hazards->singular_writes.items[i];
        if (other->dst == variable && (i < first_write || other->parent != write->parent))
            return false;
    }
    VEC_EACH (counter, hazards->counters)
        if (counter->variable == variable)
            return counter->goes_down == (step < 0);
    VEC_PUSH(&hazards->pass->scratch, hazards->counters, (Counter){variable, step < 0});
    return hazards->counters.count <= MPL_MAX_RESULTS / 2;
}

/* A counter may wrap round, so a 64-bit variable adds up the lengths of its steps. */
static IrValue *measure_distance(Hazards *hazards, IrBuilder *before, const IrValue *counter)
{
    IrValue *distance = ir_variable(before, IR_I64, false, "distance");
    ir_write(before, distance, ir_zero(before, IR_I64));
    VEC_EACH (entry, hazards->singular_writes) {
        IrInst *write = *entry;
        if (write->dst != counter)
            continue;
        IrBuilder builder = ir_builder_after(before->module, before->function,
                                             ir_list_of(before->function, write), write);
        ir_write(&builder, distance,
                 ir_binary_constant(&builder, IR_ADD, ir_read(&builder, distance),
                                    llabs(step_of(&hazards->reaching, write))));
    }
    return distance;
}

void counters_settle(Hazards *hazards, IrFunction *function, IrList *list, IrInst *kernel)
{
    IrBuilder before = ir_builder_before(hazards->pass->module, function, list, kernel);
    IrBuilder inside = ir_builder_inside(&before, &kernel->body);
    IrBuilder after = ir_builder_after(hazards->pass->module, function, list, kernel);
    VEC_EACH (counter, hazards->counters) {
        IrValue *start = ir_read(&before, counter->variable);
        IrValue *own = ir_read(&inside, measure_distance(hazards, &before, counter->variable));
        IrInst *furthest = ir_emit(
            &inside, (IrInst){.op = IR_REDUCE, .a = own, .combining.combine = MPL_COMBINE_MAX});
        IrValue *distance =
            ir_resize(&after, ir_temp(&inside, furthest, IR_I64, false), start->type, false);
        ir_write(&after, counter->variable,
                 ir_binary(&after, counter->goes_down ? IR_SUB : IR_ADD, start, distance));
    }
}
