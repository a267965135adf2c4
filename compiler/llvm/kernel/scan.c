/* Integer scans. A kernel runs its range in order, so a running total passes from each vector to
   the next. */
#include "llvm/kernel/collective.h"
#include "llvm/operations.h"

LLVMValueRef emit_given(const Code *code, size_t index, LLVMTypeRef type)
{
    Code prologue = emit_in_prologue(code);
    LLVMValueRef slot =
        emit_byte_offset(&prologue, LLVMGetParam(code->function, KERNEL_RESULTS),
                         emit_i64(code->emitter, (int64_t)(index * sizeof(uint64_t))));
    bool is_vector = LLVMGetTypeKind(type) == LLVMVectorTypeKind;
    LLVMValueRef given = LLVMBuildTruncOrBitCast(
        code->prologue, LLVMBuildLoad2(code->prologue, code->emitter->i64, slot, ""),
        is_vector ? LLVMGetElementType(type) : type, "");
    return is_vector ? emit_splat(&prologue, given) : given;
}

static LLVMValueRef carried_in(const Code *code, size_t index, LLVMValueRef first)
{
    LLVMValueRef is_first =
        LLVMBuildIsNull(code->prologue, LLVMGetParam(code->function, KERNEL_BEGIN), "");
    return LLVMBuildSelect(code->prologue, is_first, first,
                           emit_given(code, index, LLVMTypeOf(first)), "");
}

LLVMValueRef emit_running_total(Code *code, const IrInst *inst, LLVMValueRef first)
{
    Kernel *kernel = code->kernel;
    VEC_EACH (total, kernel->totals)
        if (total->inst == inst)
            return total->accumulator;
    for (size_t i = 0; i < kernel->record->carriers.count; i++)
        if (kernel->record->carriers.items[i] == inst)
            first = carried_in(code, i, first);
    LLVMValueRef total = emit_alloca(code, LLVMTypeOf(first), 0);
    LLVMBuildStore(code->prologue, first, total);
    VEC_PUSH(code->emitter->arena, kernel->totals, (Reduction){inst, total});
    return total;
}

/* What each lane takes in one step of a scan; a lane past the vector's end stands for nothing. Each
   block of 16 bytes is scanned first, as a shuffle that stays within those is the quickest. */
static LLVMValueRef earlier_lanes(const Code *code, const IrInst *inst, int gap)
{
    int lanes = code->kernel->lanes, block = 16 / (int)ir_type_size(inst->a->type);
    LLVMValueRef order[MPL_GRAIN];
    for (int i = 0; i < lanes; i++) {
        bool takes = gap < block ? i % block >= gap : i & gap;
        int from = gap < block ? i - gap : i - i % gap - 1;
        order[i] = emit_i32(code->emitter, takes ? from : lanes + i);
    }
    return LLVMConstVector(order, lanes);
}

void emit_scan(Code *code, const IrInst *inst)
{
    LLVMBuilderRef builder = code->builder;
    int lanes = code->kernel->lanes;
    LLVMTypeRef type = emit_type(code, inst->a->type, true), i32 = code->emitter->i32;
    LLVMValueRef identity = emit_identity(inst, type),
                 total = emit_running_total(code, inst, identity);
    LLVMValueRef own =
        LLVMBuildSelect(builder, emit_active(code, inst), emit_vector(code, inst->a), identity, "");
    for (int gap = 1; gap < lanes; gap *= 2)
        own = emit_combine(
            code, inst,
            LLVMBuildShuffleVector(builder, own, identity, earlier_lanes(code, inst, gap), ""),
            own);
    LLVMValueRef before = LLVMBuildLoad2(builder, type, total, "");
    LLVMValueRef last = LLVMBuildShuffleVector(
        builder, own, own, emit_integer(LLVMVectorType(i32, lanes), lanes - 1), "");
    LLVMBuildStore(builder, emit_combine(code, inst, before, last), total);
    emit_set(code, inst->dst, emit_combine(code, inst, before, own));
}
