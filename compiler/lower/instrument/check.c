/* --check: the tests before a plural access. They are ordinary operations, so they fuse with the
   code that they guard.

   A subscript on an array is held against the array's length. A pointer is held against the object
   that it pointed to before anything was added, so p[i] cannot stray into a neighbour unseen. Nor
   can p += i, as a local pointer has a companion that keeps that origin. */
#include "lower/lowering.h"

#include <stddef.h>

/* The way to an lvalue that is about to be read or written. */
typedef struct Route {
    Lowering *lowering;
    IrValue *origin; /* the pointer that it starts from, if not from an object of known size */
} Route;

void check_fail_if(Lowering *lowering, IrValue *fails, IrValue *value, MplViolation failure,
                   const char *name, int64_t size)
{
    if (!ir_is_constant(fails, 0))
        lower_emit(
            lowering,
            (IrInst){.op = IR_CHECK,
                     .check.fails = fails,
                     .check.value = value,
                     .check.pe = lowering->view.network == IR_PROC ? lowering->view.pe : NULL,
                     .check.subject = watch_subject(lowering, name, size, failure)});
}

/* Tiles without an active PE pass any check, and still load from a singular address. */
static IrValue *made_harmless(IrBuilder *builder, IrValue *fails, IrValue *value)
{
    return fails->is_plural ? value : ir_select(builder, fails, ir_zero(builder, IR_I64), value);
}

static IrValue *shadow_index(Lowering *lowering, IrValue *address)
{
    IrBuilder *builder = &lowering->builder;
    IrValue *last = watch_load(lowering, offsetof(MplMachine, checker.last), IR_I64);
    IrValue *index = ir_binary_constant(builder, IR_LSHR, address, __builtin_ctz(MPL_GRANULE));
    return ir_select(builder, ir_binary(builder, IR_ULT, index, last), index, last);
}

static IrValue *shadow_field(Lowering *lowering, IrValue *index, size_t field)
{
    IrBuilder *builder = &lowering->builder;
    IrValue *shadow = watch_load(lowering, offsetof(MplMachine, checker.shadow), IR_PTR);
    IrValue *bytes = ir_binary_constant(builder, IR_MUL, index, sizeof(MplShadow));
    Place place = {.address = ir_binary(builder, IR_OFFSET, shadow, bytes),
                   .offset = (int64_t)field};
    return ir_resize(builder, place_load(lowering, place, type_basic(TYPE_INT)), IR_I64, true);
}

/* Where the origin of the pointer variable at `address` is kept, or NULL. Only a variable whose
   every store can be seen has such a companion. */
static IrObject *companion_of(Lowering *lowering, const IrValue *address)
{
    const IrObject *variable = address->kind == IR_ADDRESS ? address->object : NULL;
    const Symbol *symbol = variable ? variable->symbol : NULL;
    if (!symbol || !symbol->is_automatic || !symbol->name || symbol->is_addressed ||
        symbol->type->kind != TYPE_POINTER || lower_type(symbol->type) != IR_I64 ||
        type_is_volatile(symbol->type))
        return NULL;
    const char *key = arena_printf(lowering->arena, "%d", variable->id);
    IrObject *companion = map_get(&lowering->watch.companions, key);
    if (!companion) {
        companion = ir_local(&lowering->builder, "origin", variable->size, variable->align,
                             variable->is_plural);
        map_put(lowering->arena, &lowering->watch.companions, key, companion);
    }
    return companion;
}

/* The pointer before anything was added to it, in this expression or in a variable. */
static IrValue *first_origin(Lowering *lowering, IrValue *pointer)
{
    for (const IrInst *step; (step = ir_defined_by(pointer, IR_OFFSET));)
        pointer = step->a;
    const IrInst *load = ir_defined_by(pointer, IR_LOAD);
    IrObject *companion = load ? companion_of(lowering, load->memory.address) : NULL;
    if (!companion)
        return pointer;
    Place place = place_of_object(lowering, companion);
    place.remote = load->remote;
    return place_load(lowering, place, type_basic(TYPE_LONG));
}

void check_store(Lowering *lowering, Place place, IrValue *address, IrValue *value)
{
    if (!lowering->builder.module->is_checked)
        return;
    IrObject *companion = companion_of(lowering, address);
    if (companion) {
        place.address = ir_address(&lowering->builder, companion);
        place_store(lowering, place, first_origin(lowering, value));
    } else if (!place.on_pe && value->is_plural) {
        check_shared_store(lowering, place, address, value);
    }
}

/* The first origin counts while its object lives. A pointer that has been moved to a block's new
   place, after p_realloc, speaks for itself. */
static IrValue *living_origin(Lowering *lowering, IrValue *pointer)
{
    IrBuilder *builder = &lowering->builder;
    IrValue *origin = first_origin(lowering, pointer);
    if (origin == pointer)
        return pointer;
    IrValue *index = shadow_index(lowering, origin);
    IrValue *low = shadow_field(lowering, index, offsetof(MplShadow, low));
    IrValue *high = shadow_field(lowering, index, offsetof(MplShadow, high));
    return ir_select(builder, ir_binary(builder, IR_SLT, low, high), origin, pointer);
}

/* runtime/abi/check.h explains the entries. Returns the address to use. */
static IrValue *check_pointer(Lowering *lowering, IrValue *origin, IrValue *address, int64_t size)
{
    IrBuilder *builder = &lowering->builder;
    IrValue *index = shadow_index(lowering, origin);
    if (address != origin) {
        IrValue *is_stray = ir_binary_constant(
            builder, IR_EQ, shadow_field(lowering, index, offsetof(MplShadow, low)), 0);
        index = ir_select(builder, is_stray, shadow_index(lowering, address), index);
    }
    IrValue *low = shadow_field(lowering, index, offsetof(MplShadow, low));
    IrValue *high = shadow_field(lowering, index, offsetof(MplShadow, high));
    IrValue *is_open = ir_binary_constant(builder, IR_EQ, ir_binary(builder, IR_OR, low, high), 0);
    IrValue *top = watch_load(lowering, offsetof(MplMachine, stack_top), IR_I64);
    IrValue *last =
        ir_binary_constant(builder, IR_SUB, ir_select(builder, is_open, top, high), size);
    IrValue *fails = ir_binary(builder, IR_OR, ir_binary(builder, IR_SLT, address, low),
                               ir_binary(builder, IR_SLT, last, address));

    IrValue *value = ir_binary(
        builder, IR_OR, ir_binary_constant(builder, IR_SHL, index, MPL_ORIGIN_SHIFT),
        ir_binary_constant(builder, IR_AND, address, (INT64_C(1) << MPL_ORIGIN_SHIFT) - 1));
    check_fail_if(lowering, fails, value, MPL_FAILS_POINTER, NULL, size);
    return made_harmless(builder, fails, address);
}

static int array_rank(const Type *type)
{
    return type->kind == TYPE_ARRAY ? 1 + array_rank(type->base) : 0;
}

/* The array that `pointer` is the decay of, or NULL. */
static const Expr *decayed_array(const Expr *pointer)
{
    bool decays = pointer->kind == EXPR_ADDRESS &&
                  array_rank(pointer->operand->type) > array_rank(pointer->type->base);
    return decays ? pointer->operand : NULL;
}

/* Old programs end a struct with an array of one element, and allocate more. */
static bool has_true_length(const Expr *array)
{
    if (array->kind == EXPR_MEMBER && array->type->length <= 1) {
        const Type *record = array->member.record->type;
        return record->kind == TYPE_STRUCT &&
               array->member.member->index + 1 < record->record->members.count;
    }
    return array->type->length >= 0 || array->type->size_variable;
}

static const char *array_name(const Expr *array)
{
    if (array->kind == EXPR_SYMBOL)
        return array->symbol->name;
    if (array->kind == EXPR_MEMBER)
        return array->member.member->name;
    return NULL;
}

static IrValue *check_subscript(Lowering *lowering, const Expr *array, IrValue *index,
                                IrValue *scale)
{
    IrBuilder *builder = &lowering->builder;
    const Symbol *size = array->type->size_variable;
    IrValue *length = ir_integer(builder, IR_I64, array->type->length);
    if (size) {
        IrValue *is_empty = ir_binary_constant(builder, IR_EQ, scale, 0);
        length = ir_binary(builder, IR_UDIV,
                           place_load(lowering, lower_allocate(lowering, size), size->type),
                           ir_select(builder, is_empty, ir_integer(builder, IR_I64, 1), scale));
    }
    IrValue *fails = ir_binary(builder, IR_ULE, length, index);
    check_fail_if(lowering, fails, index, MPL_FAILS_SUBSCRIPT, array_name(array),
                  size ? -1 : array->type->length);
    return made_harmless(builder, fails, index);
}

static Place follow(Route *route, const Expr *expr);

static const Expr *first_term(const Expr *pointer)
{
    return pointer->kind == EXPR_POINTER_ADD ? first_term(pointer->pointer.left) : pointer;
}

/* In *(a + i - 1) only the whole sum is a subscript. */
static IrValue *sum_of_terms(Lowering *lowering, const Expr *pointer)
{
    if (pointer->kind != EXPR_POINTER_ADD)
        return ir_zero(&lowering->builder, IR_I64);
    IrValue *left = sum_of_terms(lowering, pointer->pointer.left);
    return ir_binary(&lowering->builder, IR_ADD, left,
                     lower_value(lowering, pointer->pointer.right));
}

static IrValue *follow_pointer(Route *route, const Expr *pointer)
{
    Lowering *lowering = route->lowering;
    IrBuilder *builder = &lowering->builder;
    const Expr *array = decayed_array(first_term(pointer));
    bool has_length = array && has_true_length(array);
    IrValue *base = array ? place_decay(lowering, follow(route, array), array)
                          : lower_value(lowering, first_term(pointer));
    if (!has_length && !route->origin) {
        watch_expose(lowering, base);
        route->origin = base;
    }
    if (pointer->kind != EXPR_POINTER_ADD)
        return base;
    IrValue *index = sum_of_terms(lowering, pointer);
    IrValue *scale = lower_value(lowering, pointer->pointer.scale);
    if (has_length)
        index = check_subscript(lowering, array, index, scale);
    return ir_binary(builder, IR_OFFSET, base, ir_binary(builder, IR_MUL, index, scale));
}

static Place follow(Route *route, const Expr *expr)
{
    Lowering *lowering = route->lowering;
    if (expr->kind == EXPR_DEREF)
        return place_at(lowering, follow_pointer(route, expr->operand), expr->type);
    if (expr->kind == EXPR_MEMBER)
        return place_in_record(lowering, follow(route, expr->member.record), expr);
    return lower_place(lowering, expr);
}

bool check_applies(const Lowering *lowering, const Expr *expr)
{
    return lowering->builder.module->is_checked && type_is_plural(expr->type) &&
           (expr->kind == EXPR_DEREF || expr->kind == EXPR_MEMBER) &&
           type_is_complete(expr->type) && !expr->type->size_variable;
}

Place check_access(Lowering *lowering, const Expr *expr)
{
    IrBuilder *builder = &lowering->builder;
    Route route = {.lowering = lowering};
    Place place = follow(&route, expr);
    if (route.origin && route.origin->type == IR_PTR) {
        IrValue *bits = ir_unary(builder, IR_PTOI, IR_I64, route.origin);
        check_fail_if(lowering, ir_binary_constant(builder, IR_EQ, bits, 0), NULL, MPL_FAILS_NULL,
                      NULL, 0);
    } else if (route.origin) {
        const Member *field = place.bit_field;
        int64_t size =
            field ? (field->bit_offset + field->bit_width + 7) / 8 : type_size(expr->type);
        place.address = check_pointer(lowering, living_origin(lowering, route.origin),
                                      place_address(lowering, place), size);
        place.offset = 0;
    }
    return place;
}

bool check_needs_addressed_pes(const Lowering *lowering, const Expr *expr)
{
    if (!lowering->builder.module->is_checked)
        return false;
    return expr->kind == EXPR_REMOTE
               ? expr->remote.network == NETWORK_XNET_PIPELINED || expr->remote.partial
               : type_is_plural(expr->operand->type);
}
