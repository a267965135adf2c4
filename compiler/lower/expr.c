/* Expressions: which are values, which are places, and the order in which they run. */
#include "lower/lowering.h"

#include <assert.h>

bool lower_is_plural(const Lowering *lowering, const Type *type)
{
    return type_is_plural(type) && lowering->view.network != IR_PROC;
}

bool lower_is_object(const Expr *expr)
{
    while (expr->kind == EXPR_MEMBER)
        expr = expr->member.record;
    return expr->kind == EXPR_SYMBOL || expr->kind == EXPR_DEREF || expr->kind == EXPR_LITERAL;
}

static bool is_aggregate(const Type *type)
{
    return type_is_record(type) || type->kind == TYPE_ARRAY;
}

static Place lower_target(Lowering *lowering, const Expr *target)
{
    return target->kind == EXPR_REMOTE ? lower_remote_place(lowering, target, true)
                                       : lower_place(lowering, target);
}

void lower_store_expr(Lowering *lowering, Place place, const Expr *value)
{
    if (is_aggregate(value->type))
        place_copy(lowering, place, lower_place(lowering, value), value->type);
    else
        place_store(lowering, place, lower_value(lowering, value));
}

static IrValue *lower_assign(Lowering *lowering, const Expr *expr)
{
    IrValue *value = lower_value(lowering, expr->assign.value);
    return place_store(lowering, lower_target(lowering, expr->assign.target), value);
}

/* The target may be on other PEs or be shared, so a value that is wanted is held apart. */
static Place assign_aggregate(Lowering *lowering, const Expr *expr, bool is_wanted)
{
    Place source;
    if (is_wanted) {
        source = place_temporary(lowering, expr->type);
        lower_store_expr(lowering, source, expr->assign.value);
    } else {
        source = lower_place(lowering, expr->assign.value);
    }
    place_copy(lowering, lower_target(lowering, expr->assign.target), source, expr->type);
    return source;
}

static IrValue *lower_current(Lowering *lowering)
{
    Update *update = lowering->update;
    update->old = place_load(lowering, update->place, update->type);
    return update->old;
}

static IrValue *lower_update(Lowering *lowering, const Expr *expr)
{
    Update *outer = lowering->update;
    Update update = {lower_target(lowering, expr->assign.target), expr->assign.target->type,
                     expr->assign.value, NULL};
    lowering->update = &update;
    IrValue *value = place_store(lowering, update.place, lower_value(lowering, expr->assign.value));
    lowering->update = outer;
    return expr->assign.yields_old ? update.old : value;
}

/* Whether evaluating it on PEs that do not need it can neither be seen nor cost much. */
static bool is_harmless(const Expr *expr, int depth)
{
    if (depth > 5 || type_is_volatile(expr->type))
        return false;
    switch (expr->kind) {
    case EXPR_INTEGER:
    case EXPR_FLOAT:
    case EXPR_MACHINE: return true;
    case EXPR_SYMBOL: return !is_aggregate(expr->type) && !expr->symbol->is_weak;
    case EXPR_CONVERT: return is_harmless(expr->operand, depth);
    case EXPR_UNARY: return is_harmless(expr->unary.operand, depth + 1);
    case EXPR_LOGICAL:
    case EXPR_BINARY:
        return expr->binary.op != OP_DIV && expr->binary.op != OP_REM &&
               (type_is_plural(expr->type) ||
                (expr->binary.op != OP_SHL && expr->binary.op != OP_SHR)) &&
               is_harmless(expr->binary.left, depth + 1) &&
               is_harmless(expr->binary.right, depth + 1);
    case EXPR_CONDITIONAL:
        return is_harmless(expr->conditional.test, depth + 1) &&
               is_harmless(expr->conditional.then, depth + 1) &&
               is_harmless(expr->conditional.otherwise, depth + 1);
    default: return false;
    }
}

static IrValue *lower_logical(Lowering *lowering, const Expr *expr)
{
    IrBuilder *builder = &lowering->builder;
    bool is_and = expr->binary.op == OP_LOGICAL_AND;
    IrValue *left = lower_test(lowering, expr->binary.left);
    if (left->is_plural && is_harmless(expr->binary.right, 0))
        return ir_binary(builder, is_and ? IR_AND : IR_OR, left,
                         lower_test(lowering, expr->binary.right));

    IrValue *result = ir_variable(builder, IR_I1, lower_is_plural(lowering, expr->type), NULL);
    ir_write(builder, result, left)->ignores_mask = result->is_plural;
    IrInst *branch =
        lower_emit(lowering, (IrInst){.op = IR_IF, .a = is_and ? left : ir_not(builder, left)});
    IrList *outer = lower_into(lowering, &branch->body);
    ir_write(builder, result, lower_test(lowering, expr->binary.right));
    lower_into(lowering, outer);
    return ir_read(builder, result);
}

/* The result goes to `variable` or `place`, whichever is given. */
static void lower_arms(Lowering *lowering, const Expr *expr, IrValue *test, IrValue *variable,
                       const Place *place)
{
    IrInst *branch = lower_emit(lowering, (IrInst){.op = IR_IF, .a = test});
    const Expr *arms[] = {expr->conditional.then, expr->conditional.otherwise};
    for (int i = 0; i < 2; i++) {
        IrList *outer = lower_into(lowering, i ? &branch->otherwise : &branch->body);
        if (variable)
            ir_write(&lowering->builder, variable, lower_value(lowering, arms[i]));
        else if (place)
            lower_store_expr(lowering, *place, arms[i]);
        else
            lower_effects(lowering, arms[i]);
        lower_into(lowering, outer);
    }
}

static IrValue *lower_conditional(Lowering *lowering, const Expr *expr)
{
    IrBuilder *builder = &lowering->builder;
    IrValue *test = lower_test(lowering, expr->conditional.test);
    if (expr->type->kind == TYPE_VOID) {
        lower_arms(lowering, expr, test, NULL, NULL);
        return NULL;
    }
    if (test->is_plural && is_harmless(expr->conditional.then, 0) &&
        is_harmless(expr->conditional.otherwise, 0)) {
        IrValue *then = lower_value(lowering, expr->conditional.then);
        return ir_select(builder, test, then, lower_value(lowering, expr->conditional.otherwise));
    }
    IrValue *result =
        ir_variable(builder, lower_type(expr->type), lower_is_plural(lowering, expr->type), NULL);
    lower_arms(lowering, expr, test, result, NULL);
    return ir_read(builder, result);
}

/* Lowers all of ({ ... }) but its value. */
static void lower_statements(Lowering *lowering, const Expr *expr)
{
    OpenBlock block = lower_block_open(lowering, expr->location);
    VEC_EACH (stmt, expr->statements.body)
        lower_stmt(lowering, *stmt);
    lower_block_close(lowering, block);
}

/* The place of what is only named, for its address or for a member of it. */
static Place designate(Lowering *lowering, const Expr *expr);

static Place place_of(Lowering *lowering, const Expr *expr)
{
    Place place = {0};
    switch (expr->kind) {
    case EXPR_SYMBOL:
        return place_at(lowering, lower_symbol_address(lowering, expr->symbol), expr->type);
    case EXPR_DEREF: return place_at(lowering, lower_value(lowering, expr->operand), expr->type);
    case EXPR_MEMBER:
        return place_in_record(lowering, designate(lowering, expr->member.record), expr);
    case EXPR_LITERAL:
        place = lower_allocate(lowering, expr->literal.symbol);
        if (place.on_pe)
            place_zero(lowering, place, expr->literal.symbol->type);
        lower_initialize(lowering, place, expr->literal.symbol->type, &expr->literal.initializer);
        return place;
    case EXPR_REMOTE: return lower_remote_place(lowering, expr, false);
    case EXPR_CONVERT: return lower_place(lowering, expr->operand);
    case EXPR_ASSIGN: return assign_aggregate(lowering, expr, true);
    case EXPR_CALL: lower_call(lowering, expr, &place); return place;
    case EXPR_BUILTIN: lower_builtin(lowering, expr, &place); return place;
    case EXPR_COMMA:
        lower_effects(lowering, expr->binary.left);
        return lower_place(lowering, expr->binary.right);
    case EXPR_STATEMENTS:
        lower_statements(lowering, expr);
        return lower_place(lowering, expr->statements.value);
    default:
        assert(expr->kind == EXPR_CONDITIONAL);
        place = place_temporary(lowering, expr->type);
        lower_arms(lowering, expr, lower_test(lowering, expr->conditional.test), NULL, &place);
        return place;
    }
}

/* The place of what is about to be read or written. */
static Place accessed_place(Lowering *lowering, const Expr *expr)
{
    return check_applies(lowering, expr) ? check_access(lowering, expr) : place_of(lowering, expr);
}

static IrValue *lower_address(Lowering *lowering, const Expr *operand)
{
    IrValue *address = place_decay(lowering, designate(lowering, operand), operand);
    watch_expose(lowering, address);
    return address;
}

static IrValue *value_of(Lowering *lowering, const Expr *expr)
{
    IrBuilder *builder = &lowering->builder;
    switch (expr->kind) {
    case EXPR_INTEGER: return ir_integer(builder, lower_type(expr->type), (int64_t)expr->integer);
    case EXPR_FLOAT: return ir_floating(builder, lower_type(expr->type), expr->floating);
    case EXPR_MACHINE: return view_machine_value(lowering, expr->machine);
    case EXPR_ADDRESS: return lower_address(lowering, expr->operand);
    case EXPR_CONVERT:
        if (expr->type->kind != TYPE_VOID)
            return lower_convert(lowering, lower_value(lowering, expr->operand),
                                 expr->operand->type, expr->type);
        lower_effects(lowering, expr->operand);
        return NULL;
    case EXPR_UNARY: return lower_unary(lowering, expr);
    case EXPR_BINARY: return lower_binary(lowering, expr);
    case EXPR_LOGICAL: return ir_resize(builder, lower_logical(lowering, expr), IR_I32, false);
    case EXPR_POINTER_ADD:
    case EXPR_POINTER_DIFF: return lower_pointer_arithmetic(lowering, expr);
    case EXPR_CONDITIONAL: return lower_conditional(lowering, expr);
    case EXPR_COMMA:
        lower_effects(lowering, expr->binary.left);
        return lower_value(lowering, expr->binary.right);
    case EXPR_ASSIGN: return lower_assign(lowering, expr);
    case EXPR_UPDATE: return lower_update(lowering, expr);
    case EXPR_CURRENT: return lower_current(lowering);
    case EXPR_CALL: return lower_call(lowering, expr, NULL);
    case EXPR_BUILTIN: return lower_builtin(lowering, expr, NULL);
    case EXPR_REMOTE: return lower_remote_value(lowering, expr);
    case EXPR_STATEMENTS:
        lower_statements(lowering, expr);
        return expr->statements.value ? lower_value(lowering, expr->statements.value) : NULL;
    default: {
        Place place = accessed_place(lowering, expr);
        return lower_type(expr->type) == IR_VOID ? NULL : place_load(lowering, place, expr->type);
    }
    }
}

/* Makes `expr` the source of new instructions; returns the location to go back to. */
static Location enter(Lowering *lowering, const Expr *expr)
{
    Location outer = lowering->builder.location;
    if (expr->location.file)
        lowering->builder.location = expr->location;
    lower_profile_expr(lowering, expr);
    return outer;
}

IrValue *lower_value(Lowering *lowering, const Expr *expr)
{
    Location outer = enter(lowering, expr);
    IrValue *value = value_of(lowering, expr);
    lowering->builder.location = outer;
    return value;
}

Place lower_place(Lowering *lowering, const Expr *expr)
{
    Location outer = enter(lowering, expr);
    Place place = accessed_place(lowering, expr);
    lowering->builder.location = outer;
    return place;
}

static Place designate(Lowering *lowering, const Expr *expr)
{
    Location outer = enter(lowering, expr);
    Place place = place_of(lowering, expr);
    lowering->builder.location = outer;
    return place;
}

IrValue *lower_test(Lowering *lowering, const Expr *expr)
{
    return lower_nonzero(lowering, lower_value(lowering, expr));
}

void lower_effects(Lowering *lowering, const Expr *expr)
{
    Location outer = enter(lowering, expr);
    if (!is_aggregate(expr->type))
        value_of(lowering, expr);
    else if (expr->kind == EXPR_ASSIGN)
        assign_aggregate(lowering, expr, false);
    else
        place_of(lowering, expr);
    lowering->builder.location = outer;
}
