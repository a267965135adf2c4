/* Builtins, and the library functions that compile to operations so that they fuse. */
#include "lower/lowering.h"

#include <string.h>

static IrValue *reduce(Lowering *lowering, MplCombine combine, IrValue *value, bool is_signed)
{
    IrInst *inst = lower_emit(
        lowering, (IrInst){.op = IR_REDUCE, .a = value, .combining = {combine, is_signed}});
    return ir_temp(&lowering->builder, inst, value->type, false);
}

static IrValue *lower_va_arg(Lowering *lowering, const Expr *expr, IrValue *list, Place *result)
{
    IrInst *inst = lower_emit(
        lowering, (IrInst){.op = IR_VA_ARG,
                           .a = list,
                           .va_arg.aggregate = lower_aggregate_type(lowering, expr->type)});
    if (!result)
        return ir_temp(&lowering->builder, inst, lower_type(expr->type), false);
    *result = place_temporary(lowering, expr->type);
    inst->va_arg.address = result->address;
    return NULL;
}

IrValue *lower_builtin(Lowering *lowering, const Expr *expr, Place *result)
{
    IrBuilder *builder = &lowering->builder;
    const ExprList *arguments = &expr->builtin.arguments;
    Builtin which = expr->builtin.which;
    if (which == BUILTIN_UNREACHABLE || which == BUILTIN_TRAP) {
        lower_emit(lowering, (IrInst){.op = IR_TRAP});
        return NULL;
    }
    IrValue *a = lower_value(lowering, arguments->items[0]);
    switch (which) {
    case BUILTIN_VA_START: lower_emit(lowering, (IrInst){.op = IR_VA_START, .a = a}); return NULL;
    case BUILTIN_VA_COPY:
        lower_emit(
            lowering,
            (IrInst){.op = IR_VA_COPY, .a = a, .b = lower_value(lowering, arguments->items[1])});
        return NULL;
    case BUILTIN_VA_ARG: return lower_va_arg(lowering, expr, a, result);
    case BUILTIN_ALLOCA: return lower_alloca(lowering, a);
    case BUILTIN_GLOBALOR: return reduce(lowering, MPL_COMBINE_OR, a, false);
    case BUILTIN_CLZ:
    case BUILTIN_CTZ:
    case BUILTIN_POPCOUNT:
    case BUILTIN_BSWAP:
        a = ir_unary(builder, (IrOp)(IR_CLZ + (which - BUILTIN_CLZ)), a->type, a);
        return ir_resize(builder, a, lower_type(expr->type), false);
    default: return NULL;
    }
}

/* fmin and fmax pass over a NaN, and take the first of two zeros on every instruction set. */
static IrValue *lower_extreme(IrBuilder *builder, IrValue *a, IrValue *b, IrValue *prefers_b)
{
    return ir_select(builder,
                     ir_binary(builder, IR_OR, prefers_b, ir_binary(builder, IR_FNE, a, a)), b, a);
}

static IrValue *lower_fmin(IrBuilder *builder, IrValue *a, IrValue *b)
{
    return lower_extreme(builder, a, b, ir_binary(builder, IR_FLT, b, a));
}

static IrValue *lower_fmax(IrBuilder *builder, IrValue *a, IrValue *b)
{
    return lower_extreme(builder, a, b, ir_binary(builder, IR_FLT, a, b));
}

static IrValue *lower_fdim(IrBuilder *builder, IrValue *a, IrValue *b)
{
    return ir_select(builder, ir_binary(builder, IR_FLE, a, b), ir_zero(builder, a->type),
                     ir_binary(builder, IR_FSUB, a, b));
}

static IrValue *lower_abs(IrBuilder *builder, IrValue *a, IrValue *unused)
{
    (void)unused;
    IrValue *negated = ir_binary(builder, IR_SUB, ir_zero(builder, a->type), a);
    return ir_select(builder, ir_binary_constant(builder, IR_SLT, a, 0), negated, a);
}

typedef IrValue *Expansion(IrBuilder *builder, IrValue *a, IrValue *b);

static Expansion *find_expansion(const char *name)
{
    static const struct {
        const char *name;
        Expansion *expand;
    } table[] = {{"fmin", lower_fmin},
                 {"fmax", lower_fmax},
                 {"fdim", lower_fdim},
                 {"abs", lower_abs},
                 {"labs", lower_abs}};
    for (size_t i = 0; i < sizeof table / sizeof *table; i++)
        if (strcmp(table[i].name, name) == 0)
            return table[i].expand;
    return NULL;
}

/* The rest of a library function's name after `prefix`, or NULL. */
static const char *library_name_after(const Expr *call, const char *prefix)
{
    const Symbol *callee = lower_direct_callee(call);
    if (!callee || !callee->is_library || strncmp(callee->name, prefix, strlen(prefix)) != 0)
        return NULL;
    return callee->name + strlen(prefix);
}

static const char *plural_function_name(const Expr *call)
{
    const char *name = library_name_after(call, "p_");
    return name ? name : library_name_after(call, "fp_");
}

bool lower_is_pure_intrinsic(const Expr *call)
{
    const char *name = plural_function_name(call);
    return name && (ir_math_find(name) || find_expansion(name));
}

/* The operator that `name` starts with. */
static MplCombine combine_named(const char *name)
{
    static const char *const combines[] = {"Add", "Mul", "Min", "Max", "And"};
    MplCombine combine = MPL_COMBINE_ADD;
    while (combine < MPL_COMBINE_OR &&
           strncmp(name, combines[combine], strlen(combines[combine])) != 0)
        combine++;
    return combine;
}

static IrValue *scan(Lowering *lowering, MplCombine combine, IrValue *value, bool is_signed)
{
    IrInst *inst = lower_emit(
        lowering, (IrInst){.op = IR_SCAN, .a = value, .combining = {combine, is_signed}});
    return ir_temp(&lowering->builder, inst, value->type, true);
}

/* Scans of integers without segments join kernels. The others are left to the library. */
static IrValue *lower_scan(Lowering *lowering, const Expr *call)
{
    IrBuilder *builder = &lowering->builder;
    if (library_name_after(call, "enumerate"))
        return ir_binary_constant(
            builder, IR_SUB, scan(lowering, MPL_COMBINE_ADD, ir_integer(builder, IR_I32, 1), true),
            1);
    const char *name = library_name_after(call, "scan");
    if (!name || !type_is_integer(call->type))
        return NULL;
    const Expr *end = call->call.arguments.items[1];
    while (end->kind == EXPR_CONVERT)
        end = end->operand;
    if (end->kind != EXPR_INTEGER || end->integer != 0)
        return NULL;
    return scan(lowering, combine_named(name), lower_value(lowering, call->call.arguments.items[0]),
                type_is_signed(call->type));
}

/* mpl_fail_if(fails, failure, value), by which the library's routines in MPL report faults. */
static IrValue *lower_failure(Lowering *lowering, const Expr *call)
{
    Expr *const *arguments = call->call.arguments.items;
    IrValue *fails = lower_test(lowering, arguments[0]);
    check_fail_if(lowering, fails, lower_value(lowering, arguments[2]),
                  (MplViolation)arguments[1]->integer, NULL, 0);
    return ir_zero(&lowering->builder, IR_I32);
}

IrValue *lower_intrinsic(Lowering *lowering, const Expr *call)
{
    if (library_name_after(call, "mpl_fail_if"))
        return lower_failure(lowering, call);
    const char *name = library_name_after(call, "reduceBins");
    if (name)
        return lower_bins(lowering, call, name);
    name = library_name_after(call, "reduce");
    if (name)
        return reduce(lowering, combine_named(name),
                      lower_value(lowering, call->call.arguments.items[0]),
                      type_is_signed(call->type));
    /* A profile charges scans as calls, and a closed kernel has no order among its PEs. */
    const IrModule *module = lowering->builder.module;
    if (!lower_is_pure_intrinsic(call))
        return module->profile || module->backend != MPL_ON_THREADS ? NULL
                                                                    : lower_scan(lowering, call);

    name = plural_function_name(call);
    IrValue *operands[3] = {lower_value(lowering, call->call.arguments.items[0])};
    for (size_t i = 1; i < call->call.arguments.count; i++)
        operands[i] = lower_value(lowering, call->call.arguments.items[i]);
    const IrMath *math = ir_math_find(name);
    if (!math)
        return find_expansion(name)(&lowering->builder, operands[0], operands[1]);
    return ir_compute(&lowering->builder, operands[0]->type,
                      (IrInst){.op = IR_MATH,
                               .a = operands[0],
                               .b = operands[1],
                               .c = operands[2],
                               .arithmetic.math = math});
}
