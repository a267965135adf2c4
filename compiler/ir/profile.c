#include "ir/profile.h"

#include <stdio.h>
#include <string.h>

static const char marker_name[] = "mpl_profile_run", pause_name[] = "mpl_profile_pause";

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
    if (!builder->module->profile->is_paused)
        mark_item(builder, (MplItem){.work = work});
}

void ir_profile_mark_stack(IrBuilder *builder, int64_t bytes)
{
    mark_item(builder, (MplItem){.work.is_plural = true, .stack = (int32_t)bytes});
}

/* Calls the runtime with the unit and three integers, of which the last may be passed as plural. */
static void call_with(IrBuilder *builder, const char *name, int64_t number, IrValue *size,
                      IrValue *last, bool is_plural)
{
    IrModule *module = builder->module;
    IrValue *arguments[] = {ir_address(builder, module->profile->unit),
                            ir_integer(builder, IR_I64, number),
                            ir_resize(builder, size, IR_I64, true),
                            is_plural ? NULL : ir_resize(builder, last, IR_I64, true)};
    if (!is_plural) {
        ir_runtime_call(builder, name, arguments, 4);
        return;
    }
    IrObject *slot = ir_object_new(module, IR_OUTGOING, "slot");
    slot->size = slot->align = ir_type_size(last->type);
    slot->is_plural = slot->is_private = slot->is_typed = true;
    ir_emit(builder,
            (IrInst){.op = IR_STORE,
                     .memory = {.address = ir_address(builder, slot), .value = last, .on_pe = true},
                     .ignores_mask = true});
    IrCall *call = ir_runtime_call(builder, name, arguments, 3)->call;
    VEC_PUSH(module->arena, call->slots, slot);
    call->signature = UINT64_C(1) << call->arguments.count;
    call->is_library = true;
}

void ir_profile_sized(IrBuilder *builder, MplWork work, IrValue *bytes, IrValue *amount)
{
    if (!builder->module->profile->is_paused)
        call_with(builder, "mpl_profile_sized", item_number(builder, (MplItem){.work = work}),
                  bytes, amount, false);
}

void ir_profile_routed(IrBuilder *builder, IrValue *bytes, IrValue *partners)
{
    MplItem item = {.work = {.operation = MPL_OP_ROUTER, .is_plural = true}};
    if (!builder->module->profile->is_paused)
        call_with(builder, "mpl_profile_routed", item_number(builder, item), bytes, partners, true);
}

void ir_profile_replay(IrBuilder *builder, int64_t first, int64_t count, IrValue *steps)
{
    call_with(builder, steps->is_plural ? "mpl_profile_replay" : "mpl_profile_repeat", first,
              ir_integer(builder, IR_I64, count), steps, steps->is_plural);
}

bool ir_profile_is_plural(const IrProfile *profile, const IrBatch *batch)
{
    VEC_EACH (item, *batch)
        if (profile->items.items[*item].work.is_plural)
            return true;
    return false;
}

static bool calls(const IrInst *inst, const char *name)
{
    const IrObject *callee = ir_callee(inst);
    return callee && callee->name && strcmp(callee->name, name) == 0;
}

void ir_profile_pause(IrBuilder *builder, bool is_paused)
{
    IrProfile *profile = builder->module->profile;
    if (profile->is_paused == is_paused)
        return;
    profile->is_paused = is_paused;
    IrValue *state = ir_integer(builder, IR_I32, is_paused);
    ir_runtime_call(builder, pause_name, &state, 1);
}

void ir_profile_follow_pause(IrModule *module, IrList *list, IrInst *inst)
{
    if (!calls(inst, pause_name))
        return;
    module->profile->is_paused = inst->call->arguments.items[0].value->integer;
    ir_remove(list, inst);
}

const IrBatch *ir_profile_batch(const IrModule *module, const IrInst *inst)
{
    if (!calls(inst, marker_name))
        return NULL;
    return &module->profile->batches.items[inst->call->arguments.items[1].value->integer];
}

IrValue *ir_profile_extreme(IrBuilder *builder, MplCombine combine, IrValue *value)
{
    if (!value->is_plural)
        return value;
    IrInst *reduce =
        ir_emit(builder, (IrInst){.op = IR_REDUCE, .a = value, .combining.combine = combine});
    return ir_temp(builder, reduce, value->type, false);
}
