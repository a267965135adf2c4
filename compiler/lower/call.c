/* Calls. Singular arguments are operands; plural ones are stored to slots on the PE stack. */
#include "lower/lowering.h"

#include <stddef.h>
#include <string.h>

const Symbol *lower_direct_callee(const Expr *call)
{
    const Expr *callee = call->call.callee;
    if (callee->kind == EXPR_ADDRESS && callee->operand->kind == EXPR_SYMBOL)
        return callee->operand->symbol;
    return NULL;
}

static bool points_to_const(const Type *type)
{
    return type->kind == TYPE_POINTER && type->base->qualifiers & QUALIFIER_CONST;
}

/* Whether a pointer to ACU memory stands in for a pointer to const plural data. */
static bool needs_acu_tag(const Expr *argument)
{
    if (!points_to_const(argument->type) || !type_is_plural(argument->type->base) ||
        argument->kind != EXPR_CONVERT)
        return false;
    return lower_type(argument->operand->type) == IR_PTR && argument->operand->kind != EXPR_INTEGER;
}

static Actual evaluate(Lowering *lowering, const Expr *argument, bool is_library)
{
    Actual actual = {.type = argument->type};
    if (type_is_record(argument->type)) {
        actual.place = lower_place(lowering, argument);
        if (!type_is_plural(argument->type) && !place_is_singular(actual.place)) {
            Place copy = place_temporary(lowering, argument->type);
            place_copy(lowering, copy, actual.place, argument->type);
            actual.place = copy;
        }
        return actual;
    }
    actual.value = lower_value(lowering, argument);
    if (is_library && needs_acu_tag(argument))
        actual.value =
            ir_binary_constant(&lowering->builder, IR_OR, actual.value, (int64_t)MPL_ACU_POINTER);
    return actual;
}

static IrObject *pass_plural(Lowering *lowering, IrCall *call, const Actual *actual)
{
    IrObject *slot = lower_slot(lowering, &call->slots, IR_OUTGOING, actual->type);
    Place place = place_of_object(lowering, slot);
    place.is_new = true;
    if (actual->value)
        place_store(lowering, place, actual->value);
    else
        place_copy(lowering, place, actual->place, actual->type);
    return slot;
}

static void pass_singular(Lowering *lowering, IrCall *call, const Actual *actual)
{
    VEC_PUSH(lowering->arena, call->arguments,
             (IrArgument){.value = actual->value ? actual->value
                                                 : place_address(lowering, actual->place),
                          .aggregate = lower_aggregate_type(lowering, actual->type),
                          .is_signed = type_is_signed(actual->type),
                          .is_read_only = points_to_const(actual->type)});
}

static MplArgumentKind argument_kind(const Type *type)
{
    switch (lower_type(type)) {
    case IR_PTR: return MPL_ARGUMENT_ACU_POINTER;
    case IR_I64: return type->kind == TYPE_POINTER ? MPL_ARGUMENT_PE_POINTER : MPL_ARGUMENT_INT64;
    case IR_F64: return MPL_ARGUMENT_DOUBLE;
    case IR_LONG_DOUBLE: return MPL_ARGUMENT_LONG_DOUBLE;
    default: return MPL_ARGUMENT_INT32;
    }
}

/* The offset of the argument's plane, or the address of its one value. */
static IrValue *mixed_value_address(Lowering *lowering, IrCall *call, const Actual *actual)
{
    if (type_is_plural(actual->type))
        return ir_address(&lowering->builder, pass_plural(lowering, call, actual));
    if (!actual->value)
        return place_address(lowering, actual->place);
    Place copy = place_temporary(lowering, actual->type);
    place_store(lowering, copy, actual->value);
    return copy.address;
}

/* The `...` of p_printf and kin becomes a count and an array of MplArgument. */
static void pass_mixed(Lowering *lowering, IrCall *call, const Actual *actuals, size_t count)
{
    IrBuilder *builder = &lowering->builder;
    Place table = place_of_object(lowering, ir_local(builder, "arguments",
                                                     (int64_t)(count * sizeof(MplArgument)),
                                                     _Alignof(MplArgument), false));
    for (size_t i = 0; i < count; i++) {
        const struct {
            size_t offset;
            IrValue *value;
        } fields[] = {
            {offsetof(MplArgument, kind),
             ir_integer(builder, IR_I32, argument_kind(actuals[i].type))},
            {offsetof(MplArgument, is_plural),
             ir_integer(builder, IR_I32, type_is_plural(actuals[i].type))},
            {offsetof(MplArgument, value), mixed_value_address(lowering, call, &actuals[i])},
        };
        for (size_t j = 0; j < sizeof fields / sizeof *fields; j++)
            place_store(lowering,
                        place_member(lowering, table,
                                     (int64_t)(i * sizeof(MplArgument) + fields[j].offset), NULL),
                        fields[j].value);
    }
    VEC_PUSH(lowering->arena, call->arguments,
             (IrArgument){.value = ir_integer(builder, IR_I64, (int64_t)count)});
    VEC_PUSH(lowering->arena, call->arguments, (IrArgument){.value = table.address});
    call->fixed_count = call->arguments.count;
    call->is_variadic = false;
}

static void pass_arguments(Lowering *lowering, IrCall *call, const Expr *expr, const Symbol *callee)
{
    const Type *type = expr->call.callee->type->base;
    size_t count = expr->call.arguments.count;
    Actual *actuals = ARENA_ARRAY(lowering->arena, Actual, count);
    for (size_t i = 0; i < count; i++)
        actuals[i] = evaluate(lowering, expr->call.arguments.items[i], call->is_library);
    lower_profile_arguments(lowering, expr, actuals);

    bool is_mixed = callee && callee->takes_mixed_arguments;
    size_t plain_count = is_mixed ? type->parameters.count : count;
    for (size_t i = 0; i < plain_count; i++) {
        if (type_is_plural(actuals[i].type)) {
            call->signature |= UINT64_C(1) << i % 63;
            pass_plural(lowering, call, &actuals[i]);
        } else {
            pass_singular(lowering, call, &actuals[i]);
        }
        if (!type->is_variadic || i < type->parameters.count)
            call->fixed_count = call->arguments.count;
    }
    if (is_mixed)
        pass_mixed(lowering, call, actuals + plain_count, count - plain_count);
}

static IrCall *call_new(Lowering *lowering, const Expr *expr, const Symbol *callee)
{
    const Type *type = expr->call.callee->type->base;
    IrCall *call = ARENA_NEW(lowering->arena, IrCall);
    call->is_unprototyped = !type->has_prototype && !(callee && callee->body);
    call->is_variadic = type->is_variadic || call->is_unprototyped;
    call->is_library = callee && callee->is_library;
    call->borrows = call->is_library && !type->is_variadic && type->has_prototype &&
                    expr->type->kind != TYPE_POINTER && strcmp(callee->name, "p_free") != 0;
    if (expr->type->kind != TYPE_VOID && type_is_plural(expr->type)) {
        lower_slot(lowering, &call->slots, IR_OUTGOING, expr->type);
        call->signature = MPL_SIGNATURE_RESULT;
    } else {
        call->result = lower_aggregate_type(lowering, expr->type);
    }
    return call;
}

IrValue *lower_call(Lowering *lowering, const Expr *expr, Place *result)
{
    IrValue *value = lower_intrinsic(lowering, expr);
    if (value)
        return value;

    const Symbol *callee = lower_direct_callee(expr);
    IrValue *address = lower_value(lowering, expr->call.callee);
    IrCall *call = call_new(lowering, expr, callee);
    call->callee = address;
    pass_arguments(lowering, call, expr, callee);
    if (callee && !callee->body && !(callee->location.file && callee->location.file->is_system))
        lower_link_record(lowering, callee, expr, call->signature);
    lowering->builder.module->uses_machine |= call->is_library;
    bool returns_twice = address->kind == IR_ADDRESS && address->object->returns_twice;
    lowering->builder.function->calls_setjmp |= returns_twice;

    IrValue *automatic_bytes = returns_twice ? watch_automatic_bytes(lowering) : NULL;
    IrInst *inst = lower_emit(lowering, (IrInst){.op = IR_CALL, .call = call});
    watch_landing(lowering, automatic_bytes);
    if (result)
        *result = place_temporary(lowering, expr->type);
    if (call->signature & MPL_SIGNATURE_RESULT) {
        Place slot = place_of_object(lowering, call->slots.items[0]);
        if (!result)
            return place_load(lowering, slot, expr->type);
        result->is_new = true;
        place_copy(lowering, *result, slot, expr->type);
        result->is_new = false;
    } else if (result) {
        call->result_address = result->address;
    } else if (expr->type->kind != TYPE_VOID) {
        return ir_temp(&lowering->builder, inst, lower_type(expr->type), false);
    }
    return NULL;
}
