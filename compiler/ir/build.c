#include "ir/build.h"

#include "ir/fold.h"

IrBuilder ir_builder_before(IrModule *module, IrFunction *function, IrList *list, IrInst *inst)
{
    return (IrBuilder){module, function, list, inst, inst ? inst->location : function->location};
}

IrBuilder ir_builder_after(IrModule *module, IrFunction *function, IrList *list, IrInst *inst)
{
    return (IrBuilder){module, function, list, inst->next, inst->location};
}

IrBuilder ir_builder_inside(const IrBuilder *builder, IrList *list)
{
    return (IrBuilder){builder->module, builder->function, list, NULL, builder->location};
}

static IrValue *value_new(IrBuilder *builder, IrValueKind kind, IrType type, bool is_plural)
{
    IrValue *value = ARENA_NEW(builder->module->arena, IrValue);
    value->kind = kind;
    value->type = type;
    value->is_plural = is_plural;
    return value;
}

IrValue *ir_integer(IrBuilder *builder, IrType type, int64_t integer)
{
    IrValue *value = value_new(builder, IR_CONSTANT, type, false);
    int spare = 64 - ir_type_bits(type);
    value->integer = type == IR_I1 ? integer & 1 : (int64_t)((uint64_t)integer << spare) >> spare;
    return value;
}

IrValue *ir_floating(IrBuilder *builder, IrType type, Real floating)
{
    IrValue *value = value_new(builder, IR_CONSTANT, type, false);
    value->floating = floating;
    return value;
}

IrValue *ir_zero(IrBuilder *builder, IrType type)
{
    return ir_type_is_floating(type) ? ir_floating(builder, type, 0) : ir_integer(builder, type, 0);
}

IrValue *ir_address(IrBuilder *builder, IrObject *object)
{
    IrValue *value = value_new(builder, IR_ADDRESS, object->is_plural ? IR_I64 : IR_PTR, false);
    value->object = object;
    return value;
}

static int64_t ceiling_log2(int64_t n)
{
    return n <= 1 ? 0 : 64 - __builtin_clzll((uint64_t)n - 1);
}

/* The value under --shape, or -1 if it is not a constant. */
static int64_t fixed_machine_value(const IrModule *module, IrMachine machine)
{
    int64_t count = (int64_t)module->width * module->height;
    switch (machine) {
    case IR_NPROC: return count;
    case IR_NXPROC: return module->width;
    case IR_NYPROC: return module->height;
    case IR_LNPROC: return ceiling_log2(count);
    case IR_LXPROC: return ceiling_log2(module->width);
    case IR_LYPROC: return ceiling_log2(module->height);
    case IR_STRIDE: return mpl_stride(count);
    default: return -1;
    }
}

IrValue *ir_machine(IrBuilder *builder, IrMachine machine)
{
    static const struct {
        IrType type;
        bool is_plural;
    } table[] = {
#define X(name, text, type, is_plural) {type, is_plural},
        IR_MACHINE_VALUES(X)
#undef X
    };
    builder->module->uses_machine = true;
    int64_t fixed = builder->module->width ? fixed_machine_value(builder->module, machine) : -1;
    if (fixed >= 0)
        return ir_integer(builder, table[machine].type, fixed);
    IrValue *value = value_new(builder, IR_MACHINE, table[machine].type, table[machine].is_plural);
    value->machine = machine;
    return value;
}

IrValue *ir_variable(IrBuilder *builder, IrType type, bool is_plural, const char *name)
{
    IrValue *value = value_new(builder, IR_VARIABLE, type, is_plural);
    value->id = (int)builder->function->variables.count;
    value->name = name;
    VEC_PUSH(builder->module->arena, builder->function->variables, value);
    return value;
}

IrObject *ir_local(IrBuilder *builder, const char *name, int64_t size, int64_t align,
                   bool is_plural)
{
    IrObject *object = ir_object_new(builder->module, IR_LOCAL, name);
    object->size = size;
    object->align = align;
    object->is_plural = is_plural;
    VEC_PUSH(builder->module->arena, builder->function->locals, object);
    return object;
}

IrValue *ir_temp(IrBuilder *builder, IrInst *def, IrType type, bool is_plural)
{
    IrValue *value = value_new(builder, IR_TEMP, type, is_plural);
    value->id = builder->function->temp_count++;
    value->def = def;
    if (def)
        def->dst = value;
    return value;
}

IrInst *ir_emit(IrBuilder *builder, IrInst model)
{
    IrInst *inst = ARENA_NEW(builder->module->arena, IrInst);
    *inst = model;
    inst->location = builder->location;
    ir_insert(builder->list, builder->before, inst);
    return inst;
}

IrValue *ir_compute(IrBuilder *builder, IrType type, IrInst model)
{
    IrValue *folded = ir_fold(builder, &model, type);
    if (folded)
        return folded;
    bool is_plural = false;
    IR_EACH_OPERAND (operand, &model)
        is_plural |= (*operand)->is_plural;
    return ir_temp(builder, ir_emit(builder, model), type, is_plural);
}

IrValue *ir_unary(IrBuilder *builder, IrOp op, IrType type, IrValue *a)
{
    return ir_compute(builder, type, (IrInst){.op = op, .a = a});
}

IrValue *ir_binary(IrBuilder *builder, IrOp op, IrValue *a, IrValue *b)
{
    IrType type = op >= IR_EQ && op <= IR_FLE ? IR_I1 : a->type;
    return ir_compute(builder, type, (IrInst){.op = op, .a = a, .b = b});
}

IrValue *ir_binary_constant(IrBuilder *builder, IrOp op, IrValue *a, int64_t b)
{
    return ir_binary(builder, op, a, ir_integer(builder, op == IR_OFFSET ? IR_I64 : a->type, b));
}

IrValue *ir_select(IrBuilder *builder, IrValue *test, IrValue *then, IrValue *otherwise)
{
    return ir_compute(builder, then->type,
                      (IrInst){.op = IR_SELECT, .a = test, .b = then, .c = otherwise});
}

IrValue *ir_not(IrBuilder *builder, IrValue *value)
{
    return ir_binary_constant(builder, IR_XOR, value, -1);
}

IrValue *ir_resize(IrBuilder *builder, IrValue *value, IrType type, bool is_signed)
{
    if (type == value->type)
        return value;
    IrOp extend = is_signed ? IR_SEXT : IR_ZEXT;
    return ir_unary(builder, type < value->type ? IR_TRUNC : extend, type, value);
}

IrValue *ir_read(IrBuilder *builder, IrValue *value)
{
    if (value->kind != IR_VARIABLE)
        return value;
    IrInst *move = ir_emit(builder, (IrInst){.op = IR_MOVE, .a = value});
    return ir_temp(builder, move, value->type, value->is_plural);
}

IrInst *ir_write(IrBuilder *builder, IrValue *variable, IrValue *value)
{
    return ir_emit(builder, (IrInst){.op = IR_MOVE, .dst = variable, .a = value});
}

IrValue *ir_fetch(IrBuilder *builder, IrValue *value, IrRemote remote)
{
    if (!value->is_plural || remote.network == IR_OWN)
        return ir_read(builder, value);
    if (value->kind == IR_MACHINE) {
        /* Only temps and variables have planes to fetch from. */
        IrInst *move = ir_emit(builder, (IrInst){.op = IR_MOVE, .a = value});
        value = ir_temp(builder, move, value->type, true);
    }
    IrInst *fetch = ir_emit(builder, (IrInst){.op = IR_FETCH, .a = value, .remote = remote});
    return ir_temp(builder, fetch, value->type, remote.network != IR_PROC);
}

IrObject *ir_runtime_object(IrModule *module, IrStorage storage, const char *name)
{
    IrObject *object = map_get(&module->externals, name);
    if (!object) {
        object = ir_object_new(module, storage, name);
        object->linkage = IR_EXTERNAL;
        object->is_system = true;
        map_put(module->arena, &module->externals, name, object);
    }
    return object;
}

IrInst *ir_runtime_call(IrBuilder *builder, const char *name, IrValue **arguments, size_t count)
{
    IrModule *module = builder->module;
    IrObject *callee = ir_runtime_object(module, IR_CODE, name);
    IrCall *call = ARENA_NEW(module->arena, IrCall);
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(module->arena, call->arguments, (IrArgument){.value = arguments[i]});
    call->callee = ir_address(builder, callee);
    call->fixed_count = count;
    return ir_emit(builder, (IrInst){.op = IR_CALL, .call = call});
}

void ir_exit_if(IrBuilder *builder, IrValue *test, IrInst *block)
{
    IrInst *branch = ir_emit(builder, (IrInst){.op = IR_IF, .a = test});
    IrBuilder inside = ir_builder_inside(builder, &branch->body);
    ir_emit(&inside, (IrInst){.op = IR_EXIT, .target = block});
}
