/* --check: tells the runtime which plural objects there are, and gives guards to those that a
   pointer can reach. */
#include "lower/lowering.h"

#include <stddef.h>
#include <string.h>

static IrObject *constant_new(Lowering *lowering, const void *bytes, size_t size)
{
    IrObject *object = ir_object_new(lowering->builder.module, IR_STATIC, NULL);
    object->is_defined = object->is_constant = true;
    object->size = object->image_size = (int64_t)size;
    object->align = _Alignof(MplSubject);
    object->image = memcpy(ARENA_ARRAY(lowering->arena, char, size), bytes, size);
    return object;
}

static void point(Lowering *lowering, IrObject *record, size_t field, IrObject *target)
{
    if (target)
        VEC_PUSH(lowering->arena, record->relocations,
                 (IrRelocation){(int64_t)field, target, 0, target->is_plural});
}

static IrObject *text_constant(Lowering *lowering, const char *text)
{
    IrObject *object = text ? map_get(&lowering->watch.texts, text) : NULL;
    if (text && !object) {
        object = constant_new(lowering, text, strlen(text) + 1);
        map_put(lowering->arena, &lowering->watch.texts, text, object);
    }
    return object;
}

/* A record of `size` bytes that starts with this subject. */
static IrObject *record_new(Lowering *lowering, Location location, MplSubject subject, size_t size)
{
    subject.site.line = location.line;
    const char *name = subject.name;
    subject.name = NULL;
    IrObject *record = constant_new(lowering, &(MplWatchedStatic){.subject = subject}, size);
    point(lowering, record, offsetof(MplSubject, site.file),
          text_constant(lowering,
                        location.file ? location.file->path : lowering->builder.module->name));
    point(lowering, record, offsetof(MplSubject, name), text_constant(lowering, name));
    return record;
}

IrObject *watch_subject(Lowering *lowering, const char *name, int64_t size, MplViolation failure)
{
    return record_new(lowering, lowering->builder.location,
                      (MplSubject){.name = name, .size = size, .failure = failure},
                      sizeof(MplSubject));
}

static Place machine_field(Lowering *lowering, size_t offset)
{
    IrObject *object = ir_runtime_object(lowering->builder.module, IR_STATIC, MPL_MACHINE_NAME);
    object->align = _Alignof(MplMachine);
    lowering->builder.module->uses_machine = true;
    return place_member(lowering, place_of_object(lowering, object), (int64_t)offset, NULL);
}

IrValue *watch_load(Lowering *lowering, size_t offset, IrType type)
{
    Leaf leaf = {ir_zero(&lowering->builder, IR_I64), type, NULL};
    place_read(lowering, machine_field(lowering, offset), &leaf, 1);
    return leaf.value;
}

static void add_guard(IrObject *object, int64_t size)
{
    object->size = mpl_watched_size(size) > object->size ? mpl_watched_size(size) : object->size;
    object->align = object->align > MPL_GRANULE ? object->align : MPL_GRANULE;
}

void watch_unit(Lowering *lowering)
{
    IrModule *module = lowering->builder.module;
    if (module->is_checked)
        module->observer = ir_runtime_object(module, IR_CODE, "mpl_checker_start");
}

void watch_static(Lowering *lowering, const Symbol *symbol, IrObject *object, int64_t size)
{
    IrModule *module = lowering->builder.module;
    if (!module->is_checked || !object->is_plural)
        return;
    add_guard(object, size);
    IrObject *record =
        record_new(lowering, symbol->location, (MplSubject){.name = symbol->name, .size = size},
                   sizeof(MplWatchedStatic));
    point(lowering, record, offsetof(MplWatchedStatic, symbol), object);
    point(lowering, record, offsetof(MplWatchedStatic, next), module->observed);
    module->observed = record;
}

void watch_expose(Lowering *lowering, const IrValue *address)
{
    for (const IrInst *step; (step = ir_defined_by(address, IR_OFFSET));)
        address = step->a;
    if (lowering->builder.module->is_checked && address->kind == IR_ADDRESS &&
        address->object->is_plural && address->object->storage == IR_LOCAL)
        address->object->is_watched = true;
}

static void declare(Lowering *lowering, const char *name, IrValue *address, IrValue *size)
{
    IrValue *arguments[] = {ir_address(&lowering->builder, watch_subject(lowering, name, 0, 0)),
                            address, size};
    ir_runtime_call(&lowering->builder, "mpl_checker_declare", arguments, 3);
}

static void release(Lowering *lowering, IrValue *address)
{
    ir_runtime_call(&lowering->builder, "mpl_checker_release", &address, 1);
}

IrValue *watch_automatic_bytes(Lowering *lowering)
{
    if (!lowering->builder.module->is_checked)
        return NULL;
    return watch_load(lowering, offsetof(MplMachine, checker.automatic), IR_I64);
}

static void set_automatic_bytes(Lowering *lowering, IrValue *bytes)
{
    place_store(lowering, machine_field(lowering, offsetof(MplMachine, checker.automatic)), bytes);
}

static void spend(Lowering *lowering, const char *name, IrValue *total)
{
    IrValue *room = watch_load(lowering, offsetof(MplMachine, checker.room), IR_I64);
    check_fail_if(lowering, ir_binary(&lowering->builder, IR_SLT, room, total), total,
                  MPL_FAILS_MEMORY, name, 0);
    set_automatic_bytes(lowering, total);
}

void watch_landing(Lowering *lowering, IrValue *automatic_bytes)
{
    if (!automatic_bytes)
        return;
    set_automatic_bytes(lowering, automatic_bytes);
    release(lowering, watch_load(lowering, offsetof(MplMachine, stack_top), IR_I64));
}

IrValue *watch_array_room(Lowering *lowering, IrValue *bytes)
{
    IrBuilder *builder = &lowering->builder;
    if (!builder->module->is_checked)
        return bytes;
    /* A size that is too large for the addition is too large for the stack. */
    IrValue *room = ir_binary_constant(builder, IR_ADD,
                                       ir_binary_constant(builder, IR_AND, bytes, -MPL_GRANULE),
                                       mpl_watched_size(0));
    return ir_select(builder, ir_binary(builder, IR_ULT, room, bytes), bytes, room);
}

void watch_variable_array(Lowering *lowering, const Symbol *symbol)
{
    IrBuilder *builder = &lowering->builder;
    if (!builder->module->is_checked)
        return;
    if (!lowering->watch.fixed_bytes)
        lowering->watch.fixed_bytes = ir_variable(builder, IR_I64, false, "fixed");
    IrValue *total = ir_read(builder, lowering->watch.fixed_bytes), *bytes = NULL;
    VEC_EACH (declared, lowering->declared) {
        const Symbol *size = declared->symbol->type->size_variable;
        if (size && type_is_plural(declared->symbol->type)) {
            bytes = place_load(lowering, lower_allocate(lowering, size), size->type);
            total = ir_binary(builder, IR_ADD, total, bytes);
        }
    }
    spend(lowering, symbol->name, total);
    release(lowering, lower_symbol_address(lowering, symbol));
    declare(lowering, symbol->name, lower_symbol_address(lowering, symbol), bytes);
}

/* The lowest local of a frame that has watched ones. It keeps them apart from the last object of an
   unchecked caller. Such a function is not inlined, so that its objects end with its frame. */
static IrValue *frame_guard(Lowering *lowering)
{
    IrFunction *function = lowering->builder.function;
    IrObject *guard = ir_local(&lowering->builder, "guard", MPL_GUARD, MPL_GRANULE, true);
    IrObjectList *locals = &function->locals;
    memmove((void *)(locals->items + 1), (void *)locals->items,
            (locals->count - 1) * sizeof(IrObject *));
    locals->items[0] = guard;
    function->is_noinline = true;
    return ir_address(&lowering->builder, guard);
}

void watch_frame(Lowering *lowering)
{
    IrBuilder *builder = &lowering->builder;
    IrFunction *function = builder->function;
    if (!builder->module->is_checked)
        return;
    lowering->watch.callers = NULL;
    builder->location = lowering->function->location;
    lower_into(lowering, &lowering->prologue);
    int64_t bytes = 0;
    bool is_watched = function->moves_pe_stack;
    VEC_EACH (entry, function->locals) {
        IrObject *local = *entry;
        bytes += local->is_plural && local->symbol ? local->size : 0;
        if (local->is_watched) {
            declare(lowering, local->name, ir_address(builder, local),
                    ir_integer(builder, IR_I64, local->size));
            add_guard(local, local->size);
            is_watched = true;
        }
    }
    if (!bytes && !is_watched)
        return;
    IrValue *outer = watch_automatic_bytes(lowering);
    IrValue *total = ir_binary_constant(builder, IR_ADD, outer, bytes);
    spend(lowering, lowering->function->name, total);
    if (lowering->watch.fixed_bytes)
        ir_write(builder, lowering->watch.fixed_bytes, total);
    lowering->watch.fixed_bytes = NULL;

    lower_into(lowering, &function->body);
    set_automatic_bytes(lowering, outer);
    if (is_watched)
        release(lowering, frame_guard(lowering));
}
