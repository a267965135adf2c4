/* A function's frame: how parameters come in and the result goes out. */
#include "lower/lowering.h"

#include <string.h>

IrObject *lower_slot(Lowering *lowering, IrObjectList *slots, IrStorage storage, const Type *type)
{
    IrObject *slot = ir_object_new(lowering->builder.module, storage, "slot");
    slot->size = type_size(type);
    slot->align = type_align(type);
    slot->is_plural = slot->is_private = true;
    slot->is_typed = !type_is_record(type);
    if (slots->count) {
        const IrObject *last = slots->items[slots->count - 1];
        slot->offset =
            last->offset + (last->size + MPL_SLOT_ALIGN - 1) / MPL_SLOT_ALIGN * MPL_SLOT_ALIGN;
    }
    VEC_PUSH(lowering->arena, *slots, slot);
    return slot;
}

static bool has_plural_result(const Symbol *symbol)
{
    return symbol->type->base->kind != TYPE_VOID && type_is_plural(symbol->type->base);
}

static void declare_result(Lowering *lowering, const Symbol *symbol, bool is_main)
{
    IrBuilder *builder = &lowering->builder;
    IrFunction *function = builder->function;
    const Type *type = symbol->type->base;
    if (has_plural_result(symbol)) {
        lower_slot(lowering, &function->slots, IR_INCOMING, type);
        function->signature = MPL_SIGNATURE_RESULT;
    } else if (type_is_record(type)) {
        function->result.value = ir_temp(builder, NULL, IR_PTR, false);
        function->result.aggregate = lower_aggregate_type(lowering, type);
    } else if (type->kind != TYPE_VOID || is_main) {
        IrType result = type->kind == TYPE_VOID ? IR_I32 : lower_type(type);
        function->result.value = ir_variable(builder, result, false, "result");
        function->result.is_signed = type_is_signed(type);
        if (is_main)
            ir_write(builder, function->result.value, ir_zero(builder, result));
    }
}

/* `passed` differs from the parameter's own type in an old-style definition. */
static void receive(Lowering *lowering, const Symbol *parameter, const Type *passed, size_t index)
{
    IrFunction *function = lowering->builder.function;
    Place place = lower_allocate(lowering, parameter);
    outline_variable(lowering, parameter, (int)index + 1);
    Place source = {0};
    IrValue *value = NULL;
    if (type_is_plural(passed)) {
        function->signature |= UINT64_C(1) << index % 63;
        source =
            place_of_object(lowering, lower_slot(lowering, &function->slots, IR_INCOMING, passed));
        place_zero(lowering, place, parameter->type);
    } else {
        const IrAggregate *aggregate = lower_aggregate_type(lowering, passed);
        value = ir_temp(&lowering->builder, NULL, aggregate ? IR_PTR : lower_type(passed), false);
        VEC_PUSH(lowering->arena, function->parameters,
                 (IrArgument){
                     .value = value, .aggregate = aggregate, .is_signed = type_is_signed(passed)});
        source.address = value;
    }
    if (type_is_record(passed)) {
        place_copy(lowering, place, source, passed);
    } else {
        value = value ? value : place_load(lowering, source, passed);
        place_store(lowering, place, lower_convert(lowering, value, passed, parameter->type));
    }
}

/* Under `all`, PEs that have returned already run a `return` again, and must keep their result. */
static void return_plural(Lowering *lowering, const Expr *value)
{
    Place slot = place_of_object(lowering, lowering->builder.function->slots.items[0]);
    if (!lowering->all_depth) {
        lower_store_expr(lowering, slot, value);
        return;
    }
    Place held = place_temporary(lowering, lowering->function->type->base);
    lower_store_expr(lowering, held, value);
    IrInst *leavers =
        lower_emit(lowering, (IrInst){.op = IR_LEAVERS, .target = lowering->return_block});
    IrValue *test = ir_temp(&lowering->builder, leavers, IR_I1, true);
    IrList *outer =
        lower_into(lowering, &lower_emit(lowering, (IrInst){.op = IR_IF, .a = test})->body);
    place_copy(lowering, slot, held, value->type);
    lower_into(lowering, outer);
}

void lower_return(Lowering *lowering, const Expr *value)
{
    IrArgument *result = &lowering->builder.function->result;
    if (value && lowering->function->type->base->kind == TYPE_VOID)
        lower_effects(lowering, value);
    else if (value && has_plural_result(lowering->function))
        return_plural(lowering, value);
    else if (value && result->aggregate)
        lower_store_expr(lowering, (Place){.address = result->value}, value);
    else if (value)
        ir_write(&lowering->builder, result->value, lower_value(lowering, value));
    lower_emit(lowering, (IrInst){.op = IR_EXIT, .target = lowering->return_block});
}

/* A strong definition replaces a weak one from an earlier file. */
static IrFunction *function_for(IrModule *module, IrObject *object)
{
    if (!object->function) {
        object->function = ARENA_NEW(module->arena, IrFunction);
        VEC_PUSH(module->arena, module->functions, object->function);
    }
    return object->function;
}

void lower_function(Lowering *lowering, const Symbol *symbol, IrObject *object)
{
    IrModule *module = lowering->builder.module;
    IrFunction *function = function_for(module, object);
    bool is_main = object->linkage != IR_INTERNAL && strcmp(object->name, "main") == 0;
    *function = (IrFunction){
        .object = object,
        .location = symbol->body->location,
        .is_variadic = symbol->type->is_variadic,
        .is_noinline = symbol->is_noinline,
        .is_constructor = symbol->is_constructor,
        .is_destructor = symbol->is_destructor,
        .is_main = is_main,
    };
    lowering->builder = ir_builder_before(module, function, &function->body, NULL);
    lowering->function = symbol;
    lowering->labels = ARENA_ARRAY(lowering->arena, IrInst *, symbol->label_count);
    lowering->entry_marks[0] = lowering->entry_marks[1] = NULL;

    outline_function(lowering);
    declare_result(lowering, symbol, is_main);
    for (size_t i = 0; i < symbol->parameters.count; i++)
        receive(lowering, symbol->parameters.items[i], symbol->type->parameters.items[i], i);
    lowering->return_block = lower_emit(lowering, (IrInst){.op = IR_BLOCK});
    lower_into(lowering, &lowering->return_block->body);
    VEC_EACH (stmt, symbol->body->block)
        lower_stmt(lowering, *stmt);
    lowering->declared.count = 0;
    lower_into(lowering, &function->body);
    outline_function_end(lowering);
    watch_frame(lowering);
    ir_splice(&function->body, lowering->return_block, &lowering->prologue);

    function->uses_pes = function->slots.count || ir_uses_pes(&function->body);
    module->uses_machine |= function->uses_pes;
    lower_link_record(lowering, symbol, NULL, function->signature);
}
