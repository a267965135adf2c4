/* C widens everything to int, which would run 16 bytes to a register that holds 64. An operation
   on narrow data is done narrow if its result fits, or if nothing looks at the bits that do not;
   and a variable shrinks to its range. */
#include "analysis/ranges.h"
#include "passes/steps.h"

typedef struct Narrower {
    Pass *pass;
    IrFunction *function;
    const FunctionRanges *ranges;
    IrType *demands; /* by temp: how much of it is looked at */
    IrType *widths;  /* by instruction: the type to work in, or IR_VOID to leave it */
} Narrower;

static IrType wider(IrType a, IrType b)
{
    return a > b ? a : b;
}

static IrType narrower_of(IrType a, IrType b)
{
    return a < b ? a : b;
}

static bool is_wide(const IrValue *value)
{
    return value->is_plural && value->type > IR_I8 && value->type <= IR_I64;
}

static IrType variable_type(const Narrower *narrower, const IrValue *variable)
{
    Range range = ranges_of(narrower->ranges, variable);
    return is_wide(variable) && range.source != IR_VOID
               ? narrower_of(wider(range.source, range_type(range)), variable->type)
               : variable->type;
}

static bool compares(const IrInst *inst)
{
    return inst->op >= IR_EQ && inst->op <= IR_ULE;
}

static bool divides_by_constant(const IrInst *inst)
{
    bool shifts = inst->op == IR_LSHR || inst->op == IR_ASHR;
    return (shifts || (inst->op >= IR_SDIV && inst->op <= IR_UREM)) &&
           inst->b->kind == IR_CONSTANT && inst->b->integer > 0 &&
           inst->b->integer < (shifts ? 8 : 128);
}

/* Both operands' values together. */
static Range operand_range(const Narrower *narrower, const IrInst *inst)
{
    Range a = ranges_of(narrower->ranges, inst->a), b = ranges_of(narrower->ranges, inst->b);
    return (Range){.low = a.low < b.low ? a.low : b.low,
                   .high = a.high > b.high ? a.high : b.high,
                   .source = wider(a.source, b.source)};
}

static IrType choose_width(const Narrower *narrower, const IrInst *inst)
{
    const IrValue *dst = inst->dst;
    if (!dst || !dst->is_plural)
        return IR_VOID;
    IrType type = dst->type, width = type;
    if (inst->op == IR_MOVE && dst->kind == IR_VARIABLE) {
        width = variable_type(narrower, dst);
    } else if ((compares(inst) || divides_by_constant(inst)) && ir_type_is_integer(inst->a->type)) {
        Range range = operand_range(narrower, inst);
        bool is_unsigned = inst->op == IR_UDIV || inst->op == IR_UREM || inst->op == IR_LSHR;
        type = inst->a->type;
        width = range.source == IR_VOID || (is_unsigned && range.low < 0)
                    ? type
                    : wider(range.source, range_type(range));
    } else if (range_op_truncates(inst) && is_wide(dst)) {
        Range range = ranges_of(narrower->ranges, dst);
        IrType demand = wider(narrower->demands[dst->id], IR_I8);
        width = range.source == IR_VOID
                    ? demand
                    : wider(range.source, narrower_of(range_type(range), demand));
    }
    return width < type ? width : IR_VOID;
}

static void plan(Narrower *narrower, IrList *list)
{
    IR_EACH_REVERSE (inst, list) {
        plan(narrower, &inst->otherwise);
        plan(narrower, &inst->body);
        IrType width = narrower->widths[inst->id] = choose_width(narrower, inst);
        IR_EACH_OPERAND (operand, inst) {
            IrType demand = inst->op == IR_TRUNC ? inst->dst->type
                            : width              ? width
                                                 : (*operand)->type;
            if ((*operand)->kind == IR_TEMP)
                narrower->demands[(*operand)->id] =
                    wider(narrower->demands[(*operand)->id], demand);
        }
    }
}

/* The low bits of a value, taken from before any extension. */
static IrValue *low_part(IrBuilder *builder, IrValue *value, IrType type)
{
    const IrInst *def = value->kind == IR_TEMP ? value->def : NULL;
    if (def && (def->op == IR_ZEXT || def->op == IR_SEXT) && def->a->is_plural == value->is_plural)
        return def->a->type > type ? low_part(builder, def->a, type)
                                   : ir_resize(builder, def->a, type, def->op == IR_SEXT);
    return ir_resize(builder, value, type, false);
}

static void become_extension(IrInst *inst, IrValue *value, bool is_signed)
{
    ir_become(inst, is_signed ? IR_SEXT : IR_ZEXT, value);
    inst->remote = (IrRemote){0};
}

/* Values that are never negative are read as unsigned, which frees their top bit. */
static IrOp unsigned_twin(IrOp op)
{
    switch (op) {
    case IR_SLT: return IR_ULT;
    case IR_SLE: return IR_ULE;
    case IR_SDIV: return IR_UDIV;
    case IR_SREM: return IR_UREM;
    case IR_ASHR: return IR_LSHR;
    default: return op;
    }
}

static void narrow_operation(const Narrower *narrower, IrBuilder *builder, IrInst *inst,
                             IrType width)
{
    bool needs_whole_operands = compares(inst) || divides_by_constant(inst);
    bool is_signed = (needs_whole_operands ? operand_range(narrower, inst)
                                           : ranges_of(narrower->ranges, inst->dst))
                         .low < 0;
    IrInst narrow = {.op = needs_whole_operands && !is_signed ? unsigned_twin(inst->op) : inst->op};
    narrow.a = inst->op == IR_SELECT ? inst->a : low_part(builder, inst->a, width);
    narrow.b = low_part(builder, inst->b, width);
    narrow.c = inst->c ? low_part(builder, inst->c, width) : NULL;
    if (compares(inst)) {
        inst->op = narrow.op;
        inst->a = narrow.a;
        inst->b = narrow.b;
    } else {
        become_extension(inst, ir_temp(builder, ir_emit(builder, narrow), width, true), is_signed);
    }
}

/* A read of a variable that shrinks, or a fetch of an extended temp, moves the narrow value. */
static void narrow_read(const Narrower *narrower, IrBuilder *builder, IrInst *inst)
{
    IrValue *source = inst->a;
    IrType type = source->kind == IR_VARIABLE ? variable_type(narrower, source) : source->type;
    bool is_signed = ranges_of(narrower->ranges, source).low < 0;
    const IrInst *def =
        source->kind == IR_TEMP && inst->remote.network == IR_XNET ? source->def : NULL;
    if (def && (def->op == IR_ZEXT || def->op == IR_SEXT) && def->a->type != IR_I1 &&
        def->a->is_plural && def->a->kind == IR_TEMP) {
        source = def->a;
        type = source->type;
        is_signed = def->op == IR_SEXT;
    }
    if (type == inst->dst->type)
        return;
    IrInst *read = ir_emit(builder, (IrInst){.op = inst->op, .a = source, .remote = inst->remote});
    become_extension(inst, ir_temp(builder, read, type, inst->dst->is_plural), is_signed);
}

static void rewrite(void *context, IrList *list, IrInst *inst)
{
    const Narrower *narrower = context;
    IrBuilder builder = ir_builder_before(narrower->pass->module, narrower->function, list, inst);
    bool moves = inst->op == IR_MOVE || inst->op == IR_FETCH || inst->op == IR_SEND;
    if (moves && inst->dst->kind == IR_VARIABLE) {
        if (variable_type(narrower, inst->dst) != inst->dst->type)
            inst->a = low_part(&builder, inst->a, variable_type(narrower, inst->dst));
    } else if (moves && is_wide(inst->a)) {
        narrow_read(narrower, &builder, inst);
    } else if (inst->op == IR_TRUNC && inst->dst->is_plural) {
        inst->a = low_part(&builder, inst->a, inst->dst->type);
        inst->op = IR_MOVE;
    } else if (narrower->widths[inst->id]) {
        narrow_operation(narrower, &builder, inst, narrower->widths[inst->id]);
    }
}

/* Operands must be temps here, so that one may be looked through wherever it is used. */
static void copy_variables(void *context, IrList *list, IrInst *inst)
{
    const Narrower *narrower = context;
    IrBuilder builder = ir_builder_before(narrower->pass->module, narrower->function, list, inst);
    bool is_read = inst->op == IR_FETCH || (inst->op == IR_MOVE && inst->dst->kind == IR_TEMP);
    IR_EACH_OPERAND (operand, inst)
        if (ir_type_is_integer((*operand)->type) && !(is_read && operand == &inst->a))
            *operand = ir_read(&builder, *operand);
}

static void narrow_function(Pass *pass, IrFunction *function, const FunctionRanges *ranges)
{
    ir_number(function);
    Narrower narrower = {pass, function, ranges,
                         ARENA_ARRAY(&pass->scratch, IrType, function->temp_count),
                         ARENA_ARRAY(&pass->scratch, IrType, function->inst_count)};
    plan(&narrower, &function->body);
    ir_walk(&function->body, rewrite, &narrower);
    VEC_EACH (entry, function->variables) {
        IrValue *variable = *entry;
        variable->type = variable_type(&narrower, variable);
        IrObject *plane = variable->plane;
        if (plane) {
            plane->size = plane->unit = plane->align = ir_type_size(variable->type);
            plane->image_size = plane->image ? plane->size : 0;
        }
    }
}

void narrow_run(Pass *pass)
{
    const IrModule *module = pass->module;
    VEC_EACH (function, module->functions)
        if ((*function)->uses_pes)
            ir_walk(&(*function)->body, copy_variables,
                    &(Narrower){.pass = pass, .function = *function});
    const FunctionRanges *ranges = ranges_compute(&pass->scratch, module);
    for (size_t i = 0; i < module->functions.count; i++)
        if (module->functions.items[i]->uses_pes)
            narrow_function(pass, module->functions.items[i], &ranges[i]);
}
