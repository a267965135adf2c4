#include "llvm/loops.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

void emit_unrolling(const Code *code, LLVMValueRef back_edge, bool is_full)
{
    LLVMContextRef context = code->emitter->context;
    const char *name = is_full ? "llvm.loop.unroll.full" : "llvm.loop.unroll.disable";
    LLVMMetadataRef text = LLVMMDStringInContext2(context, name, strlen(name));
    LLVMMetadataRef parts[] = {LLVMTemporaryMDNode(context, NULL, 0),
                               LLVMMDNodeInContext2(context, &text, 1)};
    LLVMMetadataRef loop = LLVMMDNodeInContext2(context, parts, 2);
    LLVMMetadataReplaceAllUsesWith(parts[0], loop);
    LLVMSetMetadata(back_edge, LLVMGetMDKindIDInContext(context, "llvm.loop", strlen("llvm.loop")),
                    LLVMMetadataAsValue(context, loop));
}

Cycle cycle_begin(const Code *code)
{
    Cycle cycle = {LLVMGetInsertBlock(code->builder), emit_block(code)};
    emit_enter(code, cycle.head);
    return cycle;
}

LLVMValueRef cycle_value(const Code *code, Cycle *cycle, LLVMValueRef first)
{
    LLVMValueRef phi = LLVMBuildPhi(code->builder, LLVMTypeOf(first), "");
    LLVMAddIncoming(phi, &first, &cycle->before, 1);
    return phi;
}

void cycle_step(const Code *code, LLVMValueRef phi, LLVMValueRef next)
{
    LLVMBasicBlockRef last = LLVMGetInsertBlock(code->builder);
    LLVMAddIncoming(phi, &next, &last, 1);
}

void cycle_end(const Code *code, const Cycle *cycle, LLVMValueRef next, LLVMValueRef limit,
               bool unrolls)
{
    LLVMBasicBlockRef done = emit_block(code);
    LLVMValueRef goes_on = emit_is_less(code, next, limit);
    emit_unrolling(code, LLVMBuildCondBr(code->builder, goes_on, cycle->head, done), unrolls);
    LLVMPositionBuilderAtEnd(code->builder, done);
}

LLVMValueRef emit_plus(const Code *code, LLVMValueRef value, int64_t step)
{
    return LLVMBuildNSWAdd(code->builder, value, emit_i64(code->emitter, step), "");
}

LLVMValueRef emit_lesser(const Code *code, LLVMValueRef a, LLVMValueRef b)
{
    return emit_intrinsic(code, "llvm.smin", &code->emitter->i64, 1, (LLVMValueRef[]){a, b}, 2);
}

LLVMValueRef emit_greater(const Code *code, LLVMValueRef a, LLVMValueRef b)
{
    return emit_intrinsic(code, "llvm.smax", &code->emitter->i64, 1, (LLVMValueRef[]){a, b}, 2);
}

LLVMValueRef emit_is_less(const Code *code, LLVMValueRef a, LLVMValueRef b)
{
    return LLVMBuildICmp(code->builder, LLVMIntSLT, a, b, "");
}

Detour emit_if_less(const Code *code, LLVMValueRef a, LLVMValueRef b)
{
    Detour detour = {.from = LLVMGetInsertBlock(code->builder), .join = emit_block(code)};
    LLVMBasicBlockRef inside = emit_block(code);
    LLVMBuildCondBr(code->builder, emit_is_less(code, a, b), inside, detour.join);
    LLVMPositionBuilderAtEnd(code->builder, inside);
    return detour;
}
