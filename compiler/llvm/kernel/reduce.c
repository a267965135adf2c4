/* Reductions ride on a kernel: each tile adds to an accumulator, which is folded at the end.
   Floating ones keep 64 lanes whatever the vector width, so their order is the same everywhere. */
#include "analysis/effects.h"
#include "llvm/kernel/kernel.h"
#include "llvm/kernel/planes.h"
#include "llvm/operations.h"

#include <math.h>

MplResult emit_reduction_kind(const IrInst *inst)
{
    MplNumber number = inst->combining.is_signed ? MPL_SIGNED : MPL_UNSIGNED;
    if (ir_type_is_floating(inst->a->type))
        number = inst->a->type == IR_F32 ? MPL_FLOAT : MPL_DOUBLE;
    return (MplResult){inst->combining.combine, number};
}

LLVMValueRef emit_identity(const IrInst *inst, LLVMTypeRef type)
{
    static const double reals[] = {-0.0, 1, INFINITY, -INFINITY};
    if (ir_type_is_floating(inst->a->type))
        return emit_real(type, reals[inst->combining.combine]);
    int64_t greatest =
        inst->combining.is_signed ? INT64_MAX >> (64 - ir_type_bits(inst->a->type)) : -1;
    const int64_t integers[] = {0, 1, greatest, ~greatest, -1, 0};
    return emit_integer(type, integers[inst->combining.combine]);
}

LLVMValueRef emit_combine(const Code *code, const IrInst *inst, LLVMValueRef a, LLVMValueRef b)
{
    LLVMBuilderRef builder = code->builder;
    bool is_floating = ir_type_is_floating(inst->a->type);
    switch (inst->combining.combine) {
    case MPL_COMBINE_ADD:
        return LLVMBuildBinOp(builder, is_floating ? LLVMFAdd : LLVMAdd, a, b, "");
    case MPL_COMBINE_MUL:
        return LLVMBuildBinOp(builder, is_floating ? LLVMFMul : LLVMMul, a, b, "");
    case MPL_COMBINE_AND: return LLVMBuildAnd(builder, a, b, "");
    case MPL_COMBINE_OR: return LLVMBuildOr(builder, a, b, "");
    default: {
        LLVMValueRef low = inst->combining.combine == MPL_COMBINE_MIN ? b : a,
                     high = low == a ? b : a;
        LLVMValueRef takes_b =
            is_floating
                ? LLVMBuildFCmp(builder, LLVMRealOLT, low, high, "")
                : LLVMBuildICmp(builder, inst->combining.is_signed ? LLVMIntSLT : LLVMIntULT, low,
                                high, "");
        return LLVMBuildSelect(builder, takes_b, b, a, "");
    }
    }
}

static int accumulator_lanes(const Code *code, const IrInst *inst)
{
    return effects_is_ordered(inst) ? MPL_GRAIN : code->kernel->lanes;
}

static LLVMValueRef lanes_of(const Code *code, const IrInst *inst, LLVMValueRef accumulator,
                             LLVMValueRef first)
{
    return LLVMBuildGEP2(code->builder, emit_type(code, inst->a->type, false), accumulator, &first,
                         1, "");
}

static LLVMValueRef accumulator_for(Code *code, const IrInst *inst)
{
    Kernel *kernel = code->kernel;
    VEC_EACH (reduction, kernel->reductions)
        if (reduction->inst == inst)
            return reduction->accumulator;
    Code prologue = emit_in_prologue(code);
    LLVMTypeRef type = emit_type(code, inst->a->type, true);
    LLVMValueRef accumulator =
        emit_alloca(code, LLVMArrayType2(type, accumulator_lanes(code, inst) / kernel->lanes), 0);
    for (int lane = 0; lane < accumulator_lanes(code, inst); lane += kernel->lanes)
        LLVMBuildStore(code->prologue, emit_identity(inst, type),
                       lanes_of(&prologue, inst, accumulator, emit_i64(code->emitter, lane)));
    VEC_PUSH(code->emitter->arena, kernel->reductions, (Reduction){inst, accumulator});
    return accumulator;
}

void emit_reduce(Code *code, const IrInst *inst)
{
    const Kernel *kernel = code->kernel;
    LLVMValueRef place = accumulator_for(code, inst);
    if (effects_is_ordered(inst)) {
        LLVMValueRef first =
            kernel->lanes * kernel->parts == MPL_GRAIN
                ? emit_i64(code->emitter, kernel->part * kernel->lanes)
                : emit_binary_constant(code, LLVMAnd, kernel->positions[kernel->part].pe,
                                       MPL_GRAIN - 1);
        place = lanes_of(code, inst, place, first);
    }
    LLVMValueRef value = emit_vector(code, inst->a);
    LLVMTypeRef type = LLVMTypeOf(value);
    /* The only sets that are reduced are active sets, which need no mask. */
    if (inst->a->type != IR_I1)
        value = LLVMBuildSelect(code->builder, emit_active(code, inst), value,
                                emit_identity(inst, type), "");
    LLVMBuildStore(code->builder,
                   emit_combine(code, inst, LLVMBuildLoad2(code->builder, type, place, ""), value),
                   place);
}

static LLVMValueRef fold(const Code *code, const Reduction *reduction)
{
    const IrInst *inst = reduction->inst;
    int lanes = code->kernel->lanes, count = accumulator_lanes(code, inst) / lanes;
    LLVMValueRef vectors[MPL_GRAIN] = {0};
    for (int i = 0; i < count; i++)
        vectors[i] = LLVMBuildLoad2(
            code->builder, emit_type(code, inst->a->type, true),
            lanes_of(code, inst, reduction->accumulator, emit_i64(code->emitter, i * lanes)), "");
    for (; count > 1; count /= 2)
        for (int i = 0; i < count / 2; i++)
            vectors[i] = emit_combine(code, inst, vectors[i], vectors[i + count / 2]);

    LLVMValueRef vector = vectors[0];
    if (inst->a->type == IR_I1)
        return emit_any(code, vector);
    for (; lanes > 1; lanes /= 2)
        vector = emit_combine(code, inst, emit_slice(code, vector, 0, lanes / 2),
                              emit_slice(code, vector, lanes / 2, lanes / 2));
    return LLVMBuildExtractElement(code->builder, vector, emit_i32(code->emitter, 0), "");
}

static LLVMValueRef result_slot(const Code *code, LLVMValueRef results, size_t index)
{
    return emit_byte_offset(code, results,
                            emit_i64(code->emitter, (int64_t)(index * sizeof(uint64_t))));
}

void emit_reductions_finish(Code *code, LLVMValueRef results)
{
    for (size_t i = 0; i < code->kernel->reductions.count; i++) {
        const Reduction *reduction = &code->kernel->reductions.items[i];
        LLVMValueRef bits = emit_to_bits(code, fold(code, reduction), reduction->inst->a->type);
        bits = LLVMBuildIntCast2(code->builder, bits, code->emitter->i64,
                                 reduction->inst->combining.is_signed, "");
        LLVMBuildStore(code->builder, bits, result_slot(code, results, i));
    }
}

void emit_reductions_receive(Code *acu, const IrKernel *record, LLVMValueRef results)
{
    const Emitter *emitter = acu->emitter;
    for (size_t i = 0; i < record->reductions.count; i++) {
        const IrValue *dst = record->reductions.items[i]->dst;
        LLVMValueRef bits =
            LLVMBuildLoad2(acu->builder, emitter->i64, result_slot(acu, results, i), "");
        bits = LLVMBuildTrunc(acu->builder, bits,
                              LLVMIntTypeInContext(emitter->context, ir_type_bits(dst->type)), "");
        emit_set(acu, dst, emit_from_bits(acu, bits, dst->type));
    }
}
