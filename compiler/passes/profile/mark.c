#include "analysis/address.h"
#include "ir/profile.h"
#include "passes/profile/profile.h"

/* In bytes. A local variable up to this size is taken to live in registers. */
enum { LARGEST_IN_REGISTERS = 16 };

typedef struct Marking {
    Pass *pass;
    IrFunction *function;
    IrValue *frame_bytes, *frame_top; /* at entry, if the function has arrays of run-time size */
} Marking;

static bool is_source_variable(const IrObject *object)
{
    return object->storage == IR_LOCAL && object->name && !object->is_typed;
}

/* A plural subscript of a singular array: the ACU has to go through the elements. */
static void mark_table(IrBuilder *builder, const IrInst *access, int64_t size)
{
    IrValue *address = ir_unary(builder, IR_PTOI, IR_I64, access->memory.address);
    IrValue *highest = ir_profile_extreme(builder, MPL_COMBINE_MAX, address);
    IrValue *span =
        ir_binary(builder, IR_SUB, highest, ir_profile_extreme(builder, MPL_COMBINE_MIN, address));
    ir_profile_sized(
        builder, (MplWork){MPL_OP_TABLE, .is_plural = true}, ir_integer(builder, IR_I64, size),
        ir_binary_constant(builder, IR_ADD, ir_binary_constant(builder, IR_UDIV, span, size), 1));
}

/* Slots, temporaries and the zeroing of new variables are mplc's own work, not the program's. */
static void mark_access(IrBuilder *builder, const IrInst *access)
{
    IrAddress address = address_of(access->memory.address);
    const IrObject *object = address.object;
    bool is_automatic = object && object->storage != IR_STATIC;
    IrType type = address_access_type(access);
    MplWork work = {MPL_OP_LOAD,
                    .is_plural = access->memory.on_pe && access->remote.network != IR_PROC,
                    .is_floating = ir_type_is_floating(type), .bytes = (int32_t)ir_type_size(type)};

    if (access->ignores_mask || (is_automatic && !is_source_variable(object)))
        return;
    if (access->memory.address->is_plural && !access->memory.on_pe) {
        mark_table(builder, access, work.bytes);
        return;
    }
    if (access->memory.address->is_plural)
        work.operation = MPL_OP_INDEXED_LOAD;
    else if (is_automatic && !address.stride && object->size <= LARGEST_IN_REGISTERS)
        return;
    else if (is_automatic)
        work.operation = MPL_OP_LOCAL_LOAD;
    work.operation += access->op == IR_STORE;
    ir_profile_mark(builder, work);
}

static IrValue *stack_bytes(IrBuilder *builder)
{
    return ir_temp(builder, ir_runtime_call(builder, "mpl_profile_get_stack", NULL, 0), IR_I64,
                   false);
}

static void set_stack_bytes(IrBuilder *builder, IrValue *bytes)
{
    ir_runtime_call(builder, "mpl_profile_set_stack", &bytes, 1);
}

static IrValue *stack_top(IrBuilder *builder)
{
    return ir_temp(builder, ir_emit(builder, (IrInst){.op = IR_STACK_GET, .stack.on_pe = true}),
                   IR_I64, false);
}

static void mark_inst(void *context, IrList *list, IrInst *inst)
{
    const Marking *marking = context;
    IrBuilder before = ir_builder_before(marking->pass->module, marking->function, list, inst);
    IrBuilder after = ir_builder_after(marking->pass->module, marking->function, list, inst);

    ir_profile_follow_pause(marking->pass->module, list, inst);
    if (inst->op == IR_LOAD || inst->op == IR_STORE) {
        mark_access(&before, inst);
    } else if (inst->op == IR_IF || inst->op == IR_SWITCH) {
        ir_profile_mark(&before, (MplWork){MPL_OP_BRANCH, .is_plural = inst->a->is_plural});
    } else if (inst->op == IR_ALLOCATE && inst->stack.on_pe) {
        IrValue *growth = ir_binary(&after, IR_SUB, stack_top(&after), marking->frame_top);
        set_stack_bytes(&after, ir_binary(&after, IR_ADD, marking->frame_bytes, growth));
    } else if (ir_callee(inst) && ir_callee(inst)->returns_twice) {
        set_stack_bytes(&after, stack_bytes(&before));
    }
}

static void mark_function(Pass *pass, IrFunction *function)
{
    IrBuilder start = ir_builder_before(pass->module, function, &function->body, NULL), end = start;
    Marking marking = {.pass = pass, .function = function};
    int64_t bytes = 0;
    VEC_EACH (local, function->locals)
        bytes += (*local)->is_plural && is_source_variable(*local) ? (*local)->size : 0;

    start.before = function->body.first;
    if (bytes)
        ir_profile_mark_stack(&start, bytes);
    if (function->moves_pe_stack) {
        marking.frame_bytes = stack_bytes(&start);
        marking.frame_top = stack_top(&start);
        set_stack_bytes(&end, marking.frame_bytes);
    }
    if (bytes)
        ir_profile_mark_stack(&end, -bytes);
    ir_walk(&function->body, mark_inst, &marking);
}

/* block { loop { M; test; ...; step } }  becomes  M; block { loop { test; ...; step; M } }
   The test's marker can then merge with the body's, and the loop starts as the passes expect. */
static void rotate_loop(void *context, IrList *list, IrInst *block)
{
    const Marking *marking = context;
    IrModule *module = marking->pass->module;
    IrInst *loop = block->op == IR_BLOCK ? block->body.first : NULL;
    IrInst *marker = loop && loop->op == IR_LOOP ? loop->body.first : NULL;
    const IrBatch *batch = marker ? ir_profile_batch(module, marker) : NULL;
    if (!batch)
        return;
    IrBuilder entry = ir_builder_before(module, marking->function, list, block);
    ir_profile_mark_batch(&entry, *batch);
    ir_remove(&loop->body, marker);
    ir_insert(&loop->body, NULL, marker);
}

static void note_statics(IrModule *module)
{
    VEC_EACH (object, module->globals) {
        if (!(*object)->is_plural || !(*object)->is_defined)
            continue;
        IrObject *copy = ARENA_NEW(module->arena, IrObject);
        *copy = **object;
        VEC_PUSH(module->arena, module->profile->statics, copy);
    }
}

void profile_mark(Pass *pass)
{
    note_statics(pass->module);
    VEC_EACH (function, pass->module->functions) {
        mark_function(pass, *function);
        profile_merge(pass, *function);
        ir_walk(&(*function)->body, rotate_loop, &(Marking){.pass = pass, .function = *function});
        profile_merge(pass, *function);
    }
}
