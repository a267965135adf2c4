/* A loop that does nothing but repeat one kernel is turned into a count and a single launch. The
   runtime can then take a band of rows through several steps while the band is in the cache.

       loop { if (done) exit; kernel; i++ }      loop { if (done) exit; steps++; i++ }
                                                 if (steps) kernel steps */
#include "passes/liveness.h"

typedef struct Repeater {
    Pass *pass;
    IrFunction *function;
    Liveness liveness;

    /* The loop in question. Entries that equal its id are about it. */
    IrInst *loop, *kernel;
    int *written_by_acu, *written_by_kernel; /* by variable */
    IrValue **copies;                        /* by temp: its twin after the loop */
    bool fits;
} Repeater;

static bool is_set_in(const IrValue *value, const IrInst *holder)
{
    return value->kind == IR_TEMP && value->def && value->def->id > holder->id &&
           value->def->id <= holder->last_id;
}

static bool is_quiet(const IrInst *inst)
{
    return ir_op_flags(inst->op) & IR_PURE ||
           (inst->op == IR_LOAD && !inst->on_pe && !inst->is_volatile);
}

/* Finds the kernel, if the rest of the loop only decides when to stop. */
static bool find_kernel(Repeater *repeater, const IrInst *block)
{
    bool has_exit = false;
    repeater->kernel = NULL;
    IR_EACH (inst, &repeater->loop->body) {
        const IrInst *then = inst->body.first;
        if (inst->op == IR_KERNEL && !repeater->kernel) {
            repeater->kernel = inst;
            continue;
        }
        bool exits = inst->op == IR_IF && !inst->otherwise.first && then && then->op == IR_EXIT &&
                     then->target == block;
        if (!exits && !is_quiet(inst))
            return false;
        has_exit |= exits;
        IR_EACH_OPERAND (operand, inst)
            if (repeater->kernel && is_set_in(*operand, repeater->kernel))
                return false;
        if (inst->dst && inst->dst->kind == IR_VARIABLE)
            repeater->written_by_acu[inst->dst->id] = repeater->loop->id;
    }
    return repeater->kernel && has_exit;
}

static bool is_same_each_time(const Repeater *repeater, const IrValue *value, int depth)
{
    if (value->kind == IR_VARIABLE)
        return repeater->written_by_acu[value->id] != repeater->loop->id;
    if (!is_set_in(value, repeater->loop) || is_set_in(value, repeater->kernel))
        return true;
    IR_EACH_OPERAND (operand, value->def)
        if (depth > 8 || !is_same_each_time(repeater, *operand, depth + 1))
            return false;
    return true;
}

static void note_write(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Repeater *repeater = context;
    if (!inst->dst || inst->dst->kind != IR_VARIABLE)
        return;
    repeater->written_by_kernel[inst->dst->id] = repeater->loop->id;
    repeater->fits &= inst->dst->is_plural ||
                      !liveness_has(repeater->liveness.after[repeater->kernel->id], inst->dst);
}

/* A step may depend on the one before only within a known number of rows. */
static void check_step(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Repeater *repeater = context;
    bool scatters = inst->op == IR_SEND ||
                    (inst->op == IR_STORE && (!inst->on_pe || inst->remote.network != IR_OWN));
    repeater->fits &= !scatters && inst->op != IR_REDUCE;
    IR_EACH_OPERAND (operand, inst)
        repeater->fits &= is_same_each_time(repeater, *operand, 0);
    if (inst->op != IR_FETCH || inst->a->kind != IR_VARIABLE ||
        repeater->written_by_kernel[inst->a->id] != repeater->loop->id)
        return;
    const IrValue *south = inst->remote.south;
    repeater->fits &= south && south->kind == IR_CONSTANT && south->integer >= -MPL_MAX_REACH &&
                      south->integer <= MPL_MAX_REACH;
    if (repeater->fits) {
        int reach = (int)(south->integer < 0 ? -south->integer : south->integer);
        repeater->kernel->reach = reach > repeater->kernel->reach ? reach : repeater->kernel->reach;
    }
}

typedef struct Mover {
    Repeater *repeater;
    IrBuilder builder;
} Mover;

/* Computes again, after the loop, the operands that the loop computed for the kernel. */
static void copy_operands(void *context, IrList *list, IrInst *inst)
{
    Mover *mover = context;
    Repeater *repeater = mover->repeater;
    IR_EACH_OPERAND (operand, inst) {
        const IrValue *temp = *operand;
        if (!is_set_in(temp, repeater->loop) || is_set_in(temp, repeater->kernel))
            continue;
        if (!repeater->copies[temp->id]) {
            IrInst twin = *temp->def;
            copy_operands(context, list, &twin);
            twin.id = 0;
            repeater->copies[temp->id] =
                ir_temp(&mover->builder, ir_emit(&mover->builder, twin), temp->type, false);
        }
        *operand = repeater->copies[temp->id];
    }
}

static void move_kernel_out(Repeater *repeater, IrList *list, IrInst *block)
{
    IrModule *module = repeater->pass->module;
    IrInst *kernel = repeater->kernel;
    IrBuilder builder = ir_builder_before(module, repeater->function, list, block);
    IrValue *steps = ir_variable(&builder, IR_I64, false, "steps");
    ir_write(&builder, steps, ir_zero(&builder, IR_I64));

    builder = ir_builder_before(module, repeater->function, &repeater->loop->body, kernel);
    ir_write(&builder, steps, ir_binary_constant(&builder, IR_ADD, ir_read(&builder, steps), 1));
    ir_remove(&repeater->loop->body, kernel);

    builder = ir_builder_after(module, repeater->function, list, block);
    kernel->a = ir_read(&builder, steps);
    IrInst *some = ir_emit(
        &builder, (IrInst){.op = IR_IF, .a = ir_binary_constant(&builder, IR_NE, kernel->a, 0)});
    ir_walk(&kernel->body, copy_operands,
            &(Mover){repeater, ir_builder_inside(&builder, &some->body)});
    ir_insert(&some->body, NULL, kernel);
}

static void consider(void *context, IrList *list, IrInst *block)
{
    Repeater *repeater = context;
    repeater->loop = block->body.first;
    if (block->op != IR_BLOCK || !repeater->loop || repeater->loop != block->body.last ||
        repeater->loop->op != IR_LOOP || !find_kernel(repeater, block))
        return;
    repeater->fits = true;
    ir_walk(&repeater->kernel->body, note_write, repeater);
    ir_walk(&repeater->kernel->body, check_step, repeater);
    if (repeater->fits)
        move_kernel_out(repeater, list, block);
}

void repeats_run(Pass *pass, IrFunction *function)
{
    Arena *arena = &pass->scratch;
    Repeater repeater = {
        .pass = pass,
        .function = function,
        .liveness = liveness_compute(pass, function, LIVENESS_OF_ARRAY),
        .written_by_acu = ARENA_ARRAY(arena, int, function->variables.count),
        .written_by_kernel = ARENA_ARRAY(arena, int, function->variables.count),
        .copies = ARENA_ARRAY(arena, IrValue *, function->temp_count),
    };
    ir_walk(&function->body, consider, &repeater);
}
