/* Counts for --profile what only the tree shows: the source's own arithmetic, without the guards
   that lowering adds, and the networks and library routines that it asks for. */
#include "ir/profile.h"
#include "lower/lowering.h"

#include <fnmatch.h>
#include <string.h>

enum { WORD = 4, TYPICAL_STRING = 16 };

/* The MasPar's `long` and pointers were single words. */
static int32_t bytes_of(const Type *type)
{
    if (type->kind == TYPE_LONG || type->kind == TYPE_ULONG ||
        !(type_is_arithmetic(type) || type_is_record(type)))
        return WORD;
    return type_size(type) < INT32_MAX ? (int32_t)type_size(type) : INT32_MAX;
}

static MplWork work_on(const Lowering *lowering, MplOperation operation, const Type *type)
{
    return (MplWork){.operation = operation,
                     .is_plural = lower_is_plural(lowering, type),
                     .is_floating = type_is_floating(type),
                     .bytes = bytes_of(type)};
}

static void mark(Lowering *lowering, MplOperation operation, const Type *type)
{
    ir_profile_mark(&lowering->builder, work_on(lowering, operation, type));
}

static const Expr *unconverted(const Expr *expr)
{
    while (expr->kind == EXPR_CONVERT)
        expr = expr->operand;
    return expr;
}

/* Whether it is one of the xnet hops that <mpl/news.h> makes of a fetch. */
static bool is_news_hop(const Expr *expr)
{
    if (expr->kind != EXPR_REMOTE)
        return false;
    const Expr *distance = unconverted(expr->remote.index);
    return distance->kind == EXPR_SYMBOL && distance->symbol->name &&
           fnmatch("mpl_hop_*", distance->symbol->name, 0) == 0;
}

/* ---- Films ---- */

static bool records_frame(const Expr *call)
{
    const Symbol *callee = lower_direct_callee(call);
    return callee && callee->is_library && strcmp(callee->name, "mpl_profile_frame") == 0;
}

/* Recording is free, and so is working out what to record, as other builds leave that out. They
   cannot leave out an assignment or the program's own functions. */
static void pause_for_film(Lowering *lowering, const Expr *expr)
{
    const Symbol *callee = expr->kind == EXPR_CALL ? lower_direct_callee(expr) : NULL;
    if (callee && records_frame(expr))
        ir_profile_pause(&lowering->builder, true);
    else if (expr->kind == EXPR_ASSIGN || expr->kind == EXPR_UPDATE ||
             expr->kind == EXPR_STATEMENTS ||
             (expr->kind == EXPR_CALL && !(callee && callee->is_library)))
        ir_profile_pause(&lowering->builder, false);
}

/* ---- The library ---- */

/* Where a routine's operand size comes from. From MEMORY on, the arguments' values matter. */
typedef enum Sizing {
    RESULT,
    ARGUMENT,
    NOTHING,
    STRING,
    MEMORY,
    XNET_BLOCK,
    ROUTER_BLOCK,
    SENDWITH
} Sizing;

typedef struct Routine {
    const char *pattern;
    MplOperation operation;
    Sizing sizing;
} Routine;

#define TYPES "@(f|d|@(8|16|32|64)?(u))"
#define COMBINING "@(Add|Mul|Min|Max|And|Or)" TYPES

static const Routine routines[] = {
    {"reduce" COMBINING, MPL_OP_REDUCE, ARGUMENT},
    {"reduceBins" COMBINING, MPL_OP_SCAN, NOTHING},
    {"select@(First|One)", MPL_OP_REDUCE, RESULT},
    {"@(enumerate|scan" COMBINING ")", MPL_OP_SCAN, RESULT},
    {"@(rank|psort)" TYPES, MPL_OP_SORT, ARGUMENT},
    {"sendwith" COMBINING, MPL_OP_ADD, SENDWITH},
    {"connected", MPL_OP_CONNECT, NOTHING},
    {"[sp][sp]_x@(fetch|send)", MPL_OP_XNET, XNET_BLOCK},
    {"[sp][sp]_r@(fetch|send)", MPL_OP_ROUTER, ROUTER_BLOCK},
    {"p_@(@(m|c|re)alloc|free)", MPL_OP_ALLOCATE, NOTHING},
    {"p_mem@(cpy|move|set|chr|cmp)", MPL_OP_INDEXED_LOAD, MEMORY},
    {"p_@(str*|ato[ilf]|s?(n)printf)", MPL_OP_INDEXED_LOAD, STRING},
    {"@(?(p)p_@(read|write|lseek|?(f)printf|putchar)|block@(In|Out)|mpl_image_@(load|save))",
     MPL_OP_IO, NOTHING},
    {"p_?(s)random", MPL_OP_RANDOM, RESULT},
    {"?(f)p_sqrt", MPL_OP_SQRT, ARGUMENT},
    {"?(f)p_@(?(a)@(sin|cos|tan)?(h)|atan2|exp*|log?(2|10|1p)|pow|cbrt|hypot|erf?(c)|?gamma)",
     MPL_OP_MATHS, ARGUMENT},
    {"?(f)p_@(fmod|remainder)", MPL_OP_DIVIDE, ARGUMENT},
    {"?(f)p_fma", MPL_OP_MULTIPLY, ARGUMENT},
    {"?(f)p_@(fabs|copysign|signbit|?(l)abs|is*|to*)", MPL_OP_LOGIC, ARGUMENT},
    {"?(f)p_f@(min|max|dim)", MPL_OP_COMPARE, ARGUMENT},
    {"?(f)p_@(floor|ceil|trunc|?(l)@(round|rint)|nearbyint|nextafter|?(i)logb|@(ld|fr)exp|scalbn|"
     "modf)",
     MPL_OP_CONVERT, ARGUMENT},
};

static const Routine *find_routine(const Lowering *lowering, const Expr *call)
{
    const Symbol *callee = lower_direct_callee(call);
    if (!callee || !callee->is_library || lowering->view.network == IR_PROC)
        return NULL;
    for (size_t i = 0; i < sizeof routines / sizeof *routines; i++)
        if (fnmatch(routines[i].pattern, callee->name, FNM_EXTMATCH) == 0)
            return &routines[i];
    return NULL;
}

static void count_call(Lowering *lowering, const Expr *call)
{
    const Routine *routine = find_routine(lowering, call);
    if (!routine) {
        ir_profile_mark(&lowering->builder, (MplWork){.operation = MPL_OP_CALL});
        return;
    }
    if (routine->sizing == MEMORY || routine->operation == MPL_OP_XNET ||
        routine->operation == MPL_OP_ROUTER)
        return;
    bool has_operand = routine->sizing == ARGUMENT && call->call.arguments.count;
    MplWork work = work_on(lowering, routine->operation,
                           has_operand ? call->call.arguments.items[0]->type : call->type);
    if (routine->sizing == NOTHING || routine->sizing == STRING)
        work =
            (MplWork){routine->operation, .bytes = routine->sizing == STRING ? TYPICAL_STRING : 0};
    work.is_plural = true;
    ir_profile_mark(&lowering->builder, work);
}

static void count_sized(Lowering *lowering, MplOperation operation, IrValue *bytes, IrValue *amount)
{
    IrBuilder *builder = &lowering->builder;
    ir_profile_sized(builder, (MplWork){operation, .is_plural = true}, bytes,
                     amount ? amount : ir_zero(builder, IR_I64));
}

void lower_profile_arguments(Lowering *lowering, const Expr *call, const Actual *actuals)
{
    if (!lowering->builder.module->profile)
        return;
    if (records_frame(call))
        ir_profile_pause(&lowering->builder, false);
    const Routine *routine = find_routine(lowering, call);
    if (!routine || routine->sizing < MEMORY || !call->call.callee->type->base->has_prototype)
        return;
    IrBuilder *builder = &lowering->builder;
    IrValue *last = actuals[call->call.arguments.count - 1].value;
    if (routine->sizing == SENDWITH) {
        ir_profile_routed(builder, ir_integer(builder, IR_I64, bytes_of(call->type)), last);
        return;
    }
    IrValue *bytes = ir_profile_extreme(builder, MPL_COMBINE_MAX, last);
    count_sized(lowering, MPL_OP_LOAD, bytes, NULL);
    if (routine->sizing == ROUTER_BLOCK)
        ir_profile_routed(builder, bytes, actuals[0].value);
    for (int leg = 0; leg < 2 && routine->sizing == XNET_BLOCK; leg++)
        if (!ir_is_constant(actuals[leg].value, 0))
            count_sized(lowering, MPL_OP_XNET, bytes, actuals[leg].value);
    count_sized(lowering, MPL_OP_STORE, bytes, NULL);
}

/* ---- Communication ---- */

static void count_xnet(Lowering *lowering, const Expr *expr, IrValue *distance)
{
    IrBuilder *builder = &lowering->builder;
    MplWork work = {MPL_OP_XNET + (expr->remote.network - NETWORK_XNET), .is_plural = true,
                    .is_diagonal = expr->remote.east && expr->remote.south,
                    .bytes = bytes_of(expr->type)};
    if (is_news_hop(expr))
        work.operation = MPL_OP_NEWS_XNET;
    /* Only the runtime knows how far is more than across the array. */
    const Expr *written = unconverted(expr->remote.index);
    if (written->kind == EXPR_INTEGER && written->integer <= 1) {
        work.distance = (int32_t)written->integer;
        ir_profile_mark(builder, work);
    } else {
        ir_profile_sized(builder, work, ir_integer(builder, IR_I64, work.bytes), distance);
    }
}

void lower_profile_hop(Lowering *lowering, const Expr *expr, const Hop *hop)
{
    IrBuilder *builder = &lowering->builder;
    if (!builder->module->profile)
        return;
    ExprList *updated = &lowering->updated_remotes;
    bool is_updated = updated->count && updated->items[updated->count - 1] == expr;
    updated->count -= is_updated;
    int32_t bytes = bytes_of(expr->type);
    for (int trips = 1 + is_updated; trips > 0; trips--) {
        if (hop->remote.network == IR_PROC || lowering->view.network == IR_PROC)
            ir_profile_mark(builder, (MplWork){MPL_OP_PROC, .bytes = bytes});
        else if (hop->remote.network == IR_ROUTER)
            ir_profile_routed(builder, ir_integer(builder, IR_I64, bytes), hop->remote.pe);
        else
            count_xnet(lowering, expr, hop->distance);
    }
}

/* `xnetE[1].x += 1` crosses the network twice. The outermost construct is lowered first. */
static void note_update(Lowering *lowering, Expr *target)
{
    if (target->kind != EXPR_REMOTE)
        return;
    note_update(lowering, target->remote.operand);
    VEC_PUSH(lowering->arena, lowering->updated_remotes, target);
}

/* ---- Arithmetic ---- */

static MplOperation operation_of(Operator op)
{
    switch (op) {
    case OP_ADD:
    case OP_SUB: return MPL_OP_ADD;
    case OP_MUL: return MPL_OP_MULTIPLY;
    case OP_DIV:
    case OP_REM: return MPL_OP_DIVIDE;
    default: return op >= OP_EQ && op <= OP_GE ? MPL_OP_COMPARE : MPL_OP_LOGIC;
    }
}

/* Widening an integer is free, and a singular value is converted before it is broadcast. */
static void count_conversion(Lowering *lowering, const Expr *expr)
{
    const Type *from = expr->operand->type, *to = expr->type;
    if (from->kind == to->kind || to->kind == TYPE_VOID || expr->operand->kind == EXPR_INTEGER ||
        expr->operand->kind == EXPR_FLOAT || !(type_is_floating(from) || type_is_floating(to)))
        return;
    MplWork work = work_on(lowering, MPL_OP_CONVERT, from->kind > to->kind ? from : to);
    work.is_plural = lower_is_plural(lowering, from);
    ir_profile_mark(&lowering->builder, work);
}

static void count_builtin(Lowering *lowering, const Expr *expr)
{
    if (expr->builtin.which == BUILTIN_GLOBALOR)
        mark(lowering, MPL_OP_GLOBALOR, expr->builtin.arguments.items[0]->type);
    else if (type_is_integer(expr->type))
        mark(lowering, MPL_OP_LOGIC, expr->type);
}

void lower_profile_expr(Lowering *lowering, const Expr *expr)
{
    if (!lowering->builder.module->profile)
        return;
    pause_for_film(lowering, expr);
    switch (expr->kind) {
    case EXPR_CONVERT: count_conversion(lowering, expr); break;
    case EXPR_UNARY:
    case EXPR_LOGICAL: mark(lowering, MPL_OP_LOGIC, expr->type); break;
    case EXPR_BINARY: mark(lowering, operation_of(expr->binary.op), expr->binary.left->type); break;
    case EXPR_POINTER_ADD:
    case EXPR_POINTER_DIFF: mark(lowering, MPL_OP_ADD, expr->type); break;
    case EXPR_UPDATE: note_update(lowering, expr->assign.target); break;
    case EXPR_CALL: count_call(lowering, expr); break;
    case EXPR_BUILTIN: count_builtin(lowering, expr); break;
    case EXPR_CONDITIONAL:
        if (is_news_hop(unconverted(expr->conditional.then)))
            ir_profile_mark(&lowering->builder,
                            (MplWork){MPL_OP_NEWS, .is_plural = true, .bytes = bytes_of(expr->type),
                                      .distance = 1});
        break;
    default: break;
    }
}
