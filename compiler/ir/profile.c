#include "ir/profile.h"

#include <stdio.h>
#include <string.h>

static const char marker_name[] = "mpl_profile_run";

IrProfile *ir_profile_new(IrModule *module)
{
    IrProfile *profile = ARENA_NEW(module->arena, IrProfile);
    profile->unit = ir_object_new(module, IR_STATIC, NULL);
    profile->unit->is_defined = true;
    profile->unit->size = sizeof(MplUnit);
    profile->unit->align = _Alignof(MplUnit);
    module->uses_machine = true;
    return profile;
}

/* The number that a key was given at first sight, which is `next` for a new one. */
static int32_t number_of(Arena *arena, Map *numbers, const char *key, size_t next)
{
    int32_t *number = map_get(numbers, key);
    if (!number) {
        number = ARENA_NEW(arena, int32_t);
        *number = (int32_t)next;
        map_put(arena, numbers, arena_strndup(arena, key, strlen(key)), number);
    }
    return *number;
}

static int32_t item_number(IrBuilder *builder, MplItem item)
{
    Arena *arena = builder->module->arena;
    IrProfile *profile = builder->module->profile;
    Location location = builder->location.file ? builder->location : builder->function->location;
    item.line = location.line;
    item.file = number_of(arena, &profile->path_numbers, location.file->path, profile->paths.count);
    if ((size_t)item.file == profile->paths.count)
        VEC_PUSH(arena, profile->paths, location.file->path);

    char key[96];
    MplWork work = item.work;
    snprintf(key, sizeof key, "%d %d %d %d %d%d%d %d %d", item.file, item.line, item.stack,
             work.operation, work.is_plural, work.is_floating, work.is_diagonal, work.bytes,
             work.distance);
    int32_t number = number_of(arena, &profile->item_numbers, key, profile->items.count);
    if ((size_t)number == profile->items.count)
        VEC_PUSH(arena, profile->items, item);
    return number;
}

void ir_profile_mark_batch(IrBuilder *builder, IrBatch batch)
{
    IrProfile *profile = builder->module->profile;
    IrValue *arguments[] = {ir_address(builder, profile->unit),
                            ir_integer(builder, IR_I64, (int64_t)profile->batches.count)};
    VEC_PUSH(builder->module->arena, profile->batches, batch);
    ir_runtime_call(builder, marker_name, arguments, 2);
}

static void mark_item(IrBuilder *builder, MplItem item)
{
    IrBatch batch = {0};
    VEC_PUSH(builder->module->arena, batch, item_number(builder, item));
    ir_profile_mark_batch(builder, batch);
}

void ir_profile_mark(IrBuilder *builder, MplWork work)
{
    mark_item(builder, (MplItem){.work = work});
}

void ir_profile_mark_stack(IrBuilder *builder, int64_t bytes)
{
    mark_item(builder, (MplItem){.work.is_plural = true, .stack = (int32_t)bytes});
}

static IrInst *call_with_item(IrBuilder *builder, const char *name, MplWork work, IrValue *bytes,
                              IrValue *amount)
{
    IrValue *arguments[] = {
        ir_address(builder, builder->module->profile->unit),
        ir_integer(builder, IR_I64, item_number(builder, (MplItem){.work = work})),
        ir_resize(builder, bytes, IR_I64, true),
        amount ? ir_resize(builder, amount, IR_I64, true) : NULL};
    return ir_runtime_call(builder, name, arguments, amount ? 4 : 3);
}

void ir_profile_sized(IrBuilder *builder, MplWork work, IrValue *bytes, IrValue *amount)
{
    call_with_item(builder, "mpl_profile_sized", work, bytes, amount);
}

IrInst *ir_profile_routed(IrBuilder *builder, IrValue *bytes)
{
    MplWork work = {.operation = MPL_OP_ROUTER, .is_plural = true};
    return call_with_item(builder, "mpl_profile_routed", work, bytes, NULL);
}

const IrBatch *ir_profile_batch(const IrModule *module, const IrInst *inst)
{
    if (inst->op != IR_CALL || inst->a->kind != IR_ADDRESS || !inst->a->object->name ||
        strcmp(inst->a->object->name, marker_name) != 0)
        return NULL;
    return &module->profile->batches.items[inst->call->arguments.items[1].value->integer];
}

IrValue *ir_profile_extreme(IrBuilder *builder, MplCombine combine, IrValue *value)
{
    if (!value->is_plural)
        return value;
    IrInst *reduce = ir_emit(builder, (IrInst){.op = IR_REDUCE, .a = value, .combine = combine});
    return ir_temp(builder, reduce, value->type, false);
}
