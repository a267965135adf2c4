/* Integer scans, and stores to the PEs that enumerate() names. Their kernels run on one thread and
   in one piece, so a running total passes from each vector to the next. */
#include "llvm/kernel/kernel.h"
#include "llvm/kernel/planes.h"
#include "llvm/operations.h"
#include "llvm/x86/x86.h"

/* An alloca that all the parts of a tile body share, and that starts as `first`. */
static LLVMValueRef running_total(Code *code, const IrInst *inst, LLVMValueRef first)
{
    Kernel *kernel = code->kernel;
    VEC_EACH (total, kernel->totals)
        if (total->inst == inst)
            return total->accumulator;
    LLVMValueRef total = emit_alloca(code, LLVMTypeOf(first), 0);
    LLVMBuildStore(code->prologue, first, total);
    VEC_PUSH(code->emitter->arena, kernel->totals, (Reduction){inst, total});
    return total;
}

void emit_scan(Code *code, const IrInst *inst)
{
    LLVMBuilderRef builder = code->builder;
    int lanes = code->kernel->lanes;
    LLVMTypeRef type = emit_type(code, inst->a->type, true), i32 = code->emitter->i32;
    LLVMValueRef identity = emit_identity(inst, type), total = running_total(code, inst, identity);
    LLVMValueRef own =
        LLVMBuildSelect(builder, emit_active(code, inst), emit_vector(code, inst->a), identity, "");
    for (int gap = 1; gap < lanes; gap *= 2)
        own = emit_combine(
            code, inst,
            LLVMBuildShuffleVector(builder, identity, own, emit_iota(i32, lanes, lanes - gap), ""),
            own);
    LLVMValueRef before = LLVMBuildLoad2(builder, type, total, "");
    LLVMValueRef last = LLVMBuildShuffleVector(
        builder, own, own, emit_integer(LLVMVectorType(i32, lanes), lanes - 1), "");
    LLVMBuildStore(builder, emit_combine(code, inst, before, last), total);
    emit_set(code, inst->dst, emit_combine(code, inst, before, own));
}

bool emit_can_pack(const Code *code, const Plane *plane, IrType type)
{
    const IrInst *inst = plane->inst;
    int64_t size = ir_type_size(type);
    const Target *target = code->emitter->target;
    /* The words of a scalar that has several would need a count each. */
    return plane->remote->route == IR_ROUTE_PACKED &&
           (inst->op == IR_SEND || emit_is_one_plane(inst, inst->memory.value->type)) &&
           target->can_compress && (size == 4 || size == 8) &&
           size * code->kernel->lanes <= target->vector_bytes;
}

void emit_packed_store(Code *code, const Plane *plane, LLVMValueRef start, IrType type,
                       LLVMValueRef value)
{
    LLVMBuilderRef builder = code->builder;
    LLVMTypeRef i64 = code->emitter->i64,
                set_type = LLVMIntTypeInContext(code->emitter->context, code->kernel->lanes);
    LLVMValueRef mask = emit_active(code, plane->inst);
    LLVMValueRef set =
        LLVMBuildZExt(builder, LLVMBuildBitCast(builder, mask, set_type, ""), i64, "");
    LLVMValueRef packed =
        x86_compress(code, emit_to_bits(code, emit_splat(code, value), type), mask, set);
    LLVMTypeRef vector = LLVMTypeOf(packed);

    LLVMValueRef count = emit_intrinsic(code, "llvm.ctpop", &i64, 1, &set, 1);
    LLVMValueRef first_lanes = emit_binary_constant(
        code, LLVMSub, LLVMBuildShl(builder, emit_i64(code->emitter, 1), count, ""), 1);
    first_lanes = emit_mask_from_bits(code, LLVMBuildTrunc(builder, first_lanes, set_type, ""));

    LLVMValueRef total = running_total(code, plane->inst, emit_i64(code->emitter, 0));
    LLVMValueRef before = LLVMBuildLoad2(builder, i64, total, "");
    LLVMBuildStore(builder, LLVMBuildAdd(builder, before, count, ""), total);
    emit_tagged(
        code,
        emit_masked_store(code, packed,
                          LLVMBuildGEP2(builder, LLVMGetElementType(vector), start, &before, 1, ""),
                          1, first_lanes),
        plane->tag);
}
