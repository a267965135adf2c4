/* The instructions that move lanes about within and between registers. */
#include "llvm/kernel/kernel.h"
#include "llvm/operations.h"
#include "llvm/x86/x86.h"

const Permute *x86_find_permute(const Target *target, int64_t size)
{
    static const Permute any_byte = {VECTOR_AVX512, 1, 64, false, "llvm.x86.avx512.permvar.qi.512"};
    static const Permute permutes[] = {
        {VECTOR_AVX512, 1, 16, true, "llvm.x86.avx512.pshuf.b.512"},
        {VECTOR_AVX512, 2, 32, false, "llvm.x86.avx512.permvar.hi.512"},
        {VECTOR_AVX512, 4, 16, false, "llvm.x86.avx512.permvar.si.512"},
        {VECTOR_AVX512, 8, 8, false, "llvm.x86.avx512.permvar.di.512"},
        {VECTOR_AVX2, 1, 16, true, "llvm.x86.avx2.pshuf.b"},
        {VECTOR_AVX2, 2, 8, true, "llvm.x86.avx2.pshuf.b"},
        {VECTOR_AVX2, 4, 8, false, "llvm.x86.avx2.permd"},
    };
    if (size == 1 && target->unit == VECTOR_AVX512 && target_has(target, MPL_EXTENSION_AVX512_VBMI))
        return &any_byte;
    for (size_t i = 0; i < COUNT_OF(permutes); i++)
        if (permutes[i].unit == target->unit && permutes[i].size == size)
            return &permutes[i];
    return NULL;
}

static int register_lanes(const Code *code, const Permute *permute)
{
    return code->emitter->target->vector_bytes / permute->size;
}

/* The vector over and over, or its start. */
static LLVMValueRef resized(const Code *code, LLVMValueRef vector, int lanes)
{
    LLVMValueRef order[MPL_GRAIN];
    for (int i = 0; i < lanes; i++)
        order[i] = emit_i32(code->emitter, i % (int)LLVMGetVectorSize(LLVMTypeOf(vector)));
    return LLVMBuildShuffleVector(code->builder, vector, vector, LLVMConstVector(order, lanes), "");
}

LLVMValueRef x86_permute(const Code *code, const Permute *permute, LLVMValueRef table,
                         LLVMValueRef indices)
{
    LLVMBuilderRef builder = code->builder;
    int lanes = (int)LLVMGetVectorSize(LLVMTypeOf(indices)), native = register_lanes(code, permute);
    if (lanes > native)
        return LLVMBuildShuffleVector(
            builder, x86_permute(code, permute, table, emit_slice(code, indices, 0, lanes / 2)),
            x86_permute(code, permute, table, emit_slice(code, indices, lanes / 2, lanes / 2)),
            emit_iota(code->emitter->i32, lanes, 0), "");
    LLVMValueRef operands[] = {resized(code, table, native), resized(code, indices, native)};
    LLVMTypeRef type = LLVMTypeOf(operands[0]);
    if (permute->works_on_bytes) {
        operands[1] = emit_binary_constant(code, LLVMAnd, operands[1], permute->entries - 1);
        if (permute->size == 2)
            operands[1] = emit_binary_constant(
                code, LLVMAdd, emit_binary_constant(code, LLVMMul, operands[1], 0x202), 0x100);
        for (int i = 0; i < 2; i++)
            operands[i] =
                LLVMBuildBitCast(builder, operands[i],
                                 LLVMVectorType(code->emitter->i8, native * permute->size), "");
    }
    LLVMValueRef result = emit_intrinsic(code, permute->name, NULL, 0, operands, 2);
    return resized(code, LLVMBuildBitCast(builder, result, type, ""), lanes);
}

/* For bytes LLVM would use two instructions where one does, unless the order is hidden from it. */
LLVMValueRef x86_window(Code *code, LLVMValueRef low, LLVMValueRef high, int first)
{
    const Emitter *emitter = code->emitter;
    int lanes = code->kernel->lanes;
    if (LLVMTypeOf(low) != LLVMVectorType(emitter->i8, MPL_GRAIN) || first % 4 == 0 ||
        emitter->ir->width == lanes || emitter->target->unit != VECTOR_AVX512 ||
        !target_has(emitter->target, MPL_EXTENSION_AVX512_VBMI))
        return NULL;
    Code prologue = emit_in_prologue(code);
    LLVMValueRef order = emit_opaque(&prologue, emit_iota(emitter->i8, lanes, first));
    return emit_intrinsic(code, "llvm.x86.avx512.vpermi2var.qi.512", NULL, 0,
                          (LLVMValueRef[]){low, order, high}, 3);
}

/* For each set of eight lanes, the numbers of its members, four bits to each. */
static LLVMValueRef members_table(Emitter *emitter)
{
    if (emitter->members_table)
        return emitter->members_table;
    LLVMValueRef entries[256];
    for (size_t set = 0; set < COUNT_OF(entries); set++) {
        int64_t members = 0;
        for (int lane = 7; lane >= 0; lane--)
            members = set >> lane & 1 ? members << 4 | lane : members;
        entries[set] = emit_i32(emitter, members);
    }
    emitter->members_table =
        emit_private_constant(emitter, LLVMConstArray2(emitter->i32, entries, COUNT_OF(entries)));
    return emitter->members_table;
}

LLVMValueRef x86_compress(Code *code, LLVMValueRef vector, LLVMValueRef mask, LLVMValueRef set)
{
    LLVMBuilderRef builder = code->builder;
    LLVMTypeRef type = LLVMTypeOf(vector), i32 = code->emitter->i32;
    if (code->emitter->target->unit == VECTOR_AVX512)
        return emit_intrinsic(code, "llvm.x86.avx512.mask.compress", &type, 1,
                              (LLVMValueRef[]){vector, vector, mask}, 3);
    LLVMValueRef members = LLVMBuildLoad2(
        builder, i32, LLVMBuildGEP2(builder, i32, members_table(code->emitter), &set, 1, ""), "");
    LLVMValueRef order =
        LLVMBuildLShr(builder, emit_splat_to(code, members, 8),
                      emit_binary_constant(code, LLVMMul, emit_iota(i32, 8, 0), 4), "");
    return x86_permute(code, x86_find_permute(code->emitter->target, 4), vector, order);
}
