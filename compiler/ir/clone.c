#include "ir/clone.h"

static IrObject *map_object(const IrCloning *cloning, IrObject *object)
{
    return object && cloning->objects && cloning->objects[object->id] ? cloning->objects[object->id]
                                                                      : object;
}

static IrValue *map_value(IrBuilder *builder, const IrCloning *cloning, IrValue *value)
{
    if (value->kind == IR_TEMP && cloning->temps[value->id])
        return cloning->temps[value->id];
    if (value->kind == IR_VARIABLE && cloning->variables)
        return cloning->variables[value->id];
    if (value->kind == IR_ADDRESS && map_object(cloning, value->object) != value->object)
        return ir_address(builder, map_object(cloning, value->object));
    return value;
}

static IrCall *clone_call(IrBuilder *builder, const IrCloning *cloning, const IrCall *original)
{
    Arena *arena = builder->module->arena;
    IrCall *call = ARENA_NEW(arena, IrCall);
    *call = *original;
    call->arguments = (IrArgumentList){0};
    call->slots = (IrObjectList){0};
    VEC_EACH (argument, original->arguments)
        VEC_PUSH(arena, call->arguments, *argument);
    VEC_EACH (slot, original->slots)
        VEC_PUSH(arena, call->slots, map_object(cloning, *slot));
    return call;
}

static void clone_list(IrBuilder *builder, const IrCloning *cloning, IrInst *first)
{
    for (IrInst *original = first; original; original = original->next) {
        builder->location = original->location;
        IrInst *copy = cloning->insts[original->id] = ir_emit(builder, *original);
        copy->body = copy->otherwise = (IrList){0};
        if (copy->op == IR_CALL)
            copy->call = clone_call(builder, cloning, original->call);
        IR_EACH_OPERAND (operand, copy)
            *operand = map_value(builder, cloning, *operand);
        IrValue *dst = original->dst;
        if (dst && dst->kind == IR_TEMP)
            cloning->temps[dst->id] = ir_temp(builder, copy, dst->type, dst->is_plural);
        else if (dst)
            copy->dst = map_value(builder, cloning, dst);

        IrBuilder inside = ir_builder_inside(builder, &copy->body);
        clone_list(&inside, cloning, original->body.first);
        inside.list = &copy->otherwise;
        clone_list(&inside, cloning, original->otherwise.first);
    }
}

static void retarget(Arena *arena, const IrCloning *cloning, const IrInst *first)
{
    for (const IrInst *original = first; original; original = original->next) {
        IrInst *copy = cloning->insts[original->id];
        if (original->target && cloning->insts[original->target->id])
            copy->target = cloning->insts[original->target->id];
        if (original->op == IR_SWITCH) {
            copy->cases.count = copy->cases.capacity = 0;
            VEC_EACH (entry, original->cases)
                VEC_PUSH(arena, copy->cases,
                         (IrCase){entry->low, entry->high, cloning->insts[entry->label->id]});
        }
        retarget(arena, cloning, original->body.first);
        retarget(arena, cloning, original->otherwise.first);
    }
}

void ir_clone(IrBuilder *builder, const IrCloning *cloning, IrInst *first)
{
    IrBuilder own = *builder;
    clone_list(&own, cloning, first);
    retarget(builder->module->arena, cloning, first);
}
