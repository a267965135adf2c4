#include "llvm/kernel/butterflies.h"

#include "llvm/operations.h"

enum { LARGEST_BUTTERFLY = 48 };

const IrValue *emit_butterfly_of(const Emitter *emitter, const Kernel *kernel)
{
    const IrKernel *record = kernel->record;
    if (emitter->options->level < 2 || kernel->size > LARGEST_BUTTERFLY ||
        record->traits & (IR_USES_XNET | IR_USES_COORDINATES | IR_HEAVY | IR_SERIAL | IR_WHOLE))
        return NULL;
    const IrValue *by = NULL;
    VEC_EACH (access, record->accesses) {
        if (access->map.network == IR_OWN)
            continue;
        if (access->map.route != IR_ROUTE_BUTTERFLY || (by && by != access->map.by))
            return NULL;
        by = access->map.by;
    }
    return by && by->kind == IR_TEMP && ir_precedes_kernel(by, kernel->inst) ? by : NULL;
}

static bool is_iproc(const IrValue *value)
{
    return value->kind == IR_MACHINE && value->machine == IR_IPROC;
}

/* The other operand, if the instruction is `op` of iproc and something that the ACU knows. */
static const IrValue *bits_of(const Kernel *kernel, const IrInst *inst, IrOp op)
{
    if (!inst || inst->op != op || is_iproc(inst->a) == is_iproc(inst->b))
        return NULL;
    const IrValue *bits = is_iproc(inst->a) ? inst->b : inst->a;
    return bits->kind == IR_TEMP && !bits->is_plural && ir_precedes_kernel(bits, kernel->inst)
               ? bits
               : NULL;
}

typedef struct Survey {
    Code *code;
    LLVMValueRef others;  /* all the bits that are tested, but for those of `by` */
    const IrValue *alarm; /* of a rare test that the ACU can make, as for a bad partner; or NULL */
} Survey;

static void note_tests(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Survey *survey = context;
    Code *code = survey->code;
    const IrValue *bits = bits_of(code->kernel, inst, IR_AND);
    if (inst->op == IR_IF && inst->branch.is_rare && inst->a->kind == IR_TEMP &&
        ir_precedes_kernel(inst->a, code->kernel->inst))
        survey->alarm = inst->a;
    if (bits && bits != code->kernel->butterfly)
        survey->others = LLVMBuildOr(code->builder, survey->others, emit_value(code, bits), "");
}

static LLVMValueRef has_none(const Code *code, LLVMValueRef value, int64_t bits)
{
    return LLVMBuildIsNull(code->builder, emit_binary_constant(code, LLVMAnd, value, bits), "");
}

void emit_butterfly_loops(Code *code, LLVMValueRef begin, LLVMValueRef end)
{
    Kernel *kernel = code->kernel;
    LLVMBuilderRef builder = code->builder;
    kernel->body = ++code->emitter->serial; /* one in which nothing is set yet */
    Survey survey = {code, emit_i32(code->emitter, 0), NULL};
    ir_walk(&kernel->inst->body, note_tests, &survey);
    int tile = kernel->lanes * kernel->parts;
    LLVMValueRef by = emit_value(code, kernel->butterfly);
    LLVMValueRef is_usual = has_none(code, survey.others, tile - 1);
    LLVMValueRef alarm = survey.alarm ? emit_value(code, survey.alarm) : NULL;
    if (alarm) {
        is_usual = LLVMBuildAnd(builder, is_usual, LLVMBuildNot(builder, alarm, ""), "");
        code->temps[survey.alarm->id].in_prologue = LLVMConstNull(code->emitter->i1);
    }
    LLVMValueRef fits[] = {
        [PARTNERS_FAR] = has_none(code, by, tile - 1),
        [PARTNERS_IN_VECTOR] = has_none(code, by, -kernel->lanes),
        [PARTNERS_IN_TILE] = has_none(code, by, -tile | (kernel->lanes - 1)),
    };
    LLVMBasicBlockRef done = emit_block(code);
    for (Partners partners = PARTNERS_FAR; partners <= PARTNERS_IN_TILE; partners++) {
        LLVMBasicBlockRef loops = emit_block(code), rest = emit_block(code);
        LLVMBuildCondBr(builder, LLVMBuildAnd(builder, is_usual, fits[partners], ""), loops, rest);
        LLVMPositionBuilderAtEnd(builder, loops);
        kernel->partners = partners;
        emit_case_loops(code, begin, end);
        LLVMBuildBr(builder, done);
        LLVMPositionBuilderAtEnd(builder, rest);
    }
    kernel->partners = PARTNERS_ANYWHERE;
    if (alarm)
        code->temps[survey.alarm->id].in_prologue = alarm;
    emit_case_loops(code, begin, end);
    emit_enter(code, done);
}

/* What may stand for iproc, where only these bits of it matter. */
static LLVMValueRef numbers_for(Code *code, const IrValue *bits)
{
    const Kernel *kernel = code->kernel;
    LLVMTypeRef i32 = code->emitter->i32;
    if (bits != kernel->butterfly || kernel->partners == PARTNERS_FAR)
        return emit_splat(code, LLVMBuildTrunc(code->builder, kernel->positions[0].pe, i32, ""));
    return emit_iota(i32, kernel->lanes,
                     kernel->partners == PARTNERS_IN_TILE ? kernel->part * kernel->lanes : 0);
}

/* Comparing a PE's number with its partner's looks only at the bits that differ. */
static LLVMValueRef compare_with_partner(Code *code, const IrInst *inst)
{
    static const LLVMIntPredicate predicates[] = {LLVMIntSLT, LLVMIntSLE, LLVMIntULT, LLVMIntULE};
    const IrValue *by = code->kernel->butterfly, *partner = is_iproc(inst->a) ? inst->b : inst->a;
    if (is_iproc(inst->a) == is_iproc(inst->b) ||
        bits_of(code->kernel, ir_defined_by(partner, IR_XOR), IR_XOR) != by)
        return NULL;
    LLVMValueRef own = numbers_for(code, by);
    LLVMValueRef other = LLVMBuildXor(code->builder, own, emit_vector(code, by), "");
    return LLVMBuildICmp(code->builder, predicates[inst->op - IR_SLT],
                         partner == inst->b ? own : other, partner == inst->b ? other : own, "");
}

LLVMValueRef emit_tile_bits(Code *code, const IrInst *inst)
{
    const Kernel *kernel = code->kernel;
    if (kernel && inst->op == IR_AND && is_iproc(inst->a) && inst->b->kind == IR_CONSTANT &&
        ir_unsigned(inst->b) < (uint64_t)kernel->lanes)
        return LLVMBuildAnd(code->builder, emit_iota(code->emitter->i32, kernel->lanes, 0),
                            emit_vector(code, inst->b), "");
    if (!kernel || kernel->partners == PARTNERS_ANYWHERE)
        return NULL;
    if (inst->op >= IR_SLT && inst->op <= IR_ULE)
        return compare_with_partner(code, inst);
    const IrValue *bits = bits_of(code->kernel, inst, IR_AND);
    return bits ? LLVMBuildAnd(code->builder, numbers_for(code, bits), emit_vector(code, bits), "")
                : NULL;
}

LLVMValueRef emit_slide(Code *code, const IrInst *inst)
{
    LLVMValueRef order[MPL_GRAIN], vector = emit_vector(code, inst->a);
    for (int lane = 0; lane < code->kernel->lanes; lane++) {
        int place = lane % IR_SLIDE_GROUP;
        order[lane] = emit_i32(code->emitter,
                               lane - place + (place + (int)inst->b->integer) % IR_SLIDE_GROUP);
    }
    return LLVMBuildShuffleVector(code->builder, vector, vector,
                                  LLVMConstVector(order, code->kernel->lanes), "");
}
