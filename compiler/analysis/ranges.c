/* An interval for each value, without regard to order or to conditions, so that it holds on
   inactive PEs too. A variable that keeps growing gets its whole type. */
#include "analysis/ranges.h"

#include <string.h>

enum { MOST_CHANGES = 4 };

typedef struct Analysis {
    FunctionRanges *ranges;
    bool changed;
} Analysis;

static int64_t min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static Range whole(IrType type)
{
    if (type == IR_I1)
        return (Range){.high = 1};
    int64_t high = INT64_MAX >> (64 - min(ir_type_bits(type), 64));
    return (Range){.low = ~high, .high = high};
}

IrType range_type(Range range)
{
    IrType type = IR_I8;
    while (type < IR_I64 &&
           (range.low < whole(type).low ||
            range.high > (range.low < 0 ? whole(type).high : 2 * whole(type).high + 1)))
        type++;
    return type;
}

static Range *slot_of(const FunctionRanges *ranges, const IrValue *value)
{
    if (ir_is_static_variable(value))
        return &ranges->statics[value->plane->id];
    return &(value->kind == IR_TEMP ? ranges->temps : ranges->variables)[value->id];
}

Range ranges_of(const FunctionRanges *ranges, const IrValue *value)
{
    if (value->kind == IR_CONSTANT && ir_type_is_integer(value->type))
        return (Range){.low = value->integer, .high = value->integer};
    if (ir_type_is_integer(value->type) &&
        (value->kind == IR_VARIABLE || (value->kind == IR_TEMP && value->def)))
        return *slot_of(ranges, value);
    Range range = whole(value->type);
    if (value->kind == IR_MACHINE && value->machine <= IR_IYPROC)
        range = (Range){.high = MPL_MAX_PES};
    range.source = value->is_plural ? value->type : IR_VOID;
    return range;
}

bool range_op_truncates(const IrInst *inst)
{
    IrOp op = inst->op;
    return op == IR_ADD || op == IR_SUB || op == IR_MUL || op == IR_AND || op == IR_OR ||
           op == IR_XOR || op == IR_SELECT ||
           (op == IR_SHL && inst->b->kind == IR_CONSTANT && ir_unsigned(inst->b) < 8);
}

static Range joined(Range a, Range b)
{
    return (Range){.low = min(a.low, b.low), .high = max(a.high, b.high)};
}

static Range product(Range a, Range b)
{
    int64_t corners[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    return (Range){.low = min(min(corners[0], corners[1]), min(corners[2], corners[3])),
                   .high = max(max(corners[0], corners[1]), max(corners[2], corners[3]))};
}

static Range bitwise(IrOp op, Range a, Range b)
{
    if (op == IR_AND && (a.low >= 0 || b.low >= 0))
        return (Range){.high =
                           min(a.low >= 0 ? a.high : INT64_MAX, b.low >= 0 ? b.high : INT64_MAX)};
    uint64_t magnitude = (uint64_t)(max(a.high, ~a.low) | max(b.high, ~b.low) | 1);
    int64_t high = (int64_t)(UINT64_MAX >> __builtin_clzll(magnitude));
    return (Range){.low = min(a.low, b.low) < 0 ? ~high : 0, .high = high};
}

/* `a < b ? a : b` and its kin are no greater than either operand, or no less. */
static Range selection(const IrInst *inst, Range then, Range otherwise)
{
    const IrInst *test = inst->a->kind == IR_TEMP ? inst->a->def : NULL;
    Range range = joined(then, otherwise);
    if (!test || (test->op != IR_SLT && test->op != IR_SLE))
        return range;
    if (test->a == inst->b && test->b == inst->c)
        range.high = min(then.high, otherwise.high);
    else if (test->a == inst->c && test->b == inst->b)
        range.low = max(then.low, otherwise.low);
    return range;
}

/* The result if nothing wraps. Operands have at most 32 bits, so nothing overflows here. */
static Range arithmetic(const IrInst *inst, Range a, Range b)
{
    bool by_constant = b.low == b.high && b.low >= 0;
    int count = (int)(b.low & 31);
    switch (inst->op) {
    case IR_ADD: return (Range){.low = a.low + b.low, .high = a.high + b.high};
    case IR_SUB: return (Range){.low = a.low - b.high, .high = a.high - b.low};
    case IR_MUL: return product(a, b);
    case IR_AND:
    case IR_OR:
    case IR_XOR: return bitwise(inst->op, a, b);
    case IR_SHL:
        return by_constant
                   ? product(a, (Range){.low = INT64_C(1) << count, .high = INT64_C(1) << count})
                   : whole(IR_I64);
    case IR_LSHR:
        a = a.low < 0 ? (Range){.high = 2 * whole(inst->a->type).high + 1} : a;
        return by_constant ? (Range){.low = a.low >> count, .high = a.high >> count}
                           : (Range){.high = a.high};
    case IR_ASHR:
        return by_constant ? (Range){.low = a.low >> count, .high = a.high >> count}
                           : joined(a, (Range){0});
    case IR_SDIV:
    case IR_UDIV:
        return b.low > 0 && (a.low >= 0 || inst->op == IR_SDIV)
                   ? (Range){.low = min(a.low / b.low, 0), .high = max(a.high / b.low, 0)}
                   : whole(IR_I64);
    case IR_SREM:
    case IR_UREM:
        return b.low > 0 ? (Range){.low = a.low < 0 && inst->op == IR_SREM ? 1 - b.high : 0,
                                   .high = b.high - 1}
                         : whole(IR_I64);
    default: return whole(IR_I64);
    }
}

static Range result_of(const FunctionRanges *ranges, const IrInst *inst)
{
    if (!inst->a)
        return whole(IR_I64);
    Range a = ranges_of(ranges, inst->a);
    switch (inst->op) {
    case IR_MOVE:
    case IR_SEND:
    case IR_TRUNC: return a;
    case IR_FETCH: return joined(a, (Range){0});
    case IR_SEXT: return inst->a->type == IR_I1 ? (Range){.low = -1} : a;
    case IR_ZEXT: return a.low < 0 ? (Range){.high = 2 * whole(inst->a->type).high + 1} : a;
    case IR_SELECT: return selection(inst, ranges_of(ranges, inst->b), ranges_of(ranges, inst->c));
    default:
        return inst->b && inst->a->type <= IR_I32 ? arithmetic(inst, a, ranges_of(ranges, inst->b))
                                                  : whole(IR_I64);
    }
}

static IrType source_of(const FunctionRanges *ranges, IrInst *inst)
{
    IrType type = inst->dst->type;
    bool passes_on = range_op_truncates(inst) || inst->op == IR_MOVE || inst->op == IR_FETCH ||
                     inst->op == IR_ZEXT || inst->op == IR_SEXT || inst->op == IR_TRUNC ||
                     (inst->op >= IR_SDIV && inst->op <= IR_ASHR && inst->b->kind == IR_CONSTANT);
    if (!inst->dst->is_plural || type == IR_I1)
        return IR_VOID;
    if (!passes_on || inst->remote.network == IR_ROUTER)
        return type;
    const IrValue *operands[] = {inst->a, inst->b, inst->c};
    IrType source = IR_VOID;
    for (int i = 0; i < 3 && operands[i]; i++)
        source = (IrType)max(source, ranges_of(ranges, operands[i]).source);
    return (IrType)min(source, type);
}

static void widen_variable(Analysis *analysis, const IrValue *variable, Range value)
{
    Range *slot = slot_of(analysis->ranges, variable);
    Range range = joined(*slot, value);
    if (range.low != slot->low || range.high != slot->high) {
        range = ++slot->changes > MOST_CHANGES ? whole(variable->type) : range;
        slot->low = range.low;
        slot->high = range.high;
        analysis->changed = true;
    }
    /* A static variable lives in memory, where narrow is worth having whatever it is made from. */
    IrType source = ir_is_static_variable(variable) ? IR_I8 : value.source;
    source = source == IR_VOID ? source : (IrType)max(source, range_type(*slot));
    source = (IrType)min(slot->is_routed ? variable->type : source, variable->type);
    analysis->changed |= source > slot->source;
    slot->source = (IrType)max(source, slot->source);
}

static void visit(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Analysis *analysis = context;
    const IrValue *routed = inst->op == IR_FETCH ? inst->a : inst->dst;
    if (inst->remote.network == IR_ROUTER && routed && routed->kind == IR_VARIABLE &&
        ir_type_is_integer(routed->type)) {
        slot_of(analysis->ranges, routed)->is_routed = true;
        widen_variable(analysis, routed, (Range){0});
    }
    if (!inst->dst || !ir_type_is_integer(inst->dst->type))
        return;
    Range range = result_of(analysis->ranges, inst), limits = whole(inst->dst->type);
    if (range.low < limits.low || range.high > limits.high)
        range = limits;
    range.source = source_of(analysis->ranges, inst);
    if (inst->dst->kind == IR_TEMP)
        *slot_of(analysis->ranges, inst->dst) = range;
    else
        widen_variable(analysis, inst->dst, range);
}

static void take_first_values(Analysis *analysis, const IrFunction *function)
{
    VEC_EACH (entry, function->variables) {
        const IrValue *variable = *entry;
        if (!ir_is_static_variable(variable) || !ir_type_is_integer(variable->type))
            continue;
        uint64_t bits = 0;
        if (variable->plane->image)
            memcpy(&bits, variable->plane->image, (size_t)variable->plane->size);
        int spare = 64 - ir_type_bits(variable->type);
        int64_t first = (int64_t)(bits << spare) >> spare;
        widen_variable(analysis, variable, (Range){.low = first, .high = first});
    }
}

FunctionRanges *ranges_compute(Arena *arena, const IrModule *module)
{
    FunctionRanges *all = ARENA_ARRAY(arena, FunctionRanges, module->functions.count);
    Range *statics = ARENA_ARRAY(arena, Range, module->object_count);
    for (size_t i = 0; i < module->functions.count; i++) {
        const IrFunction *function = module->functions.items[i];
        if (!function->uses_pes)
            continue;
        all[i] = (FunctionRanges){ARENA_ARRAY(arena, Range, function->temp_count),
                                  ARENA_ARRAY(arena, Range, function->variables.count), statics};
        take_first_values(&(Analysis){&all[i], false}, function);
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < module->functions.count; i++) {
            Analysis analysis = {&all[i], module->functions.items[i]->uses_pes};
            while (analysis.changed) {
                analysis.changed = false;
                ir_walk(&module->functions.items[i]->body, visit, &analysis);
                changed |= analysis.changed;
            }
        }
    }
    return all;
}
