/* Works round LLVM's fault 157929, which 19 and 22 both have. If a blend of bitwise logic with one
   of its own inputs becomes a masked vpternlog, the instruction can get the wrong truth table. So
   a fence, which costs nothing itself, keeps such logic and the blend two instructions. */
#include "llvm/x86/x86.h"

#include <string.h>

static bool may_become_ternary(LLVMValueRef value)
{
    while (LLVMIsABitCastInst(value) || LLVMIsAFreezeInst(value))
        value = LLVMGetOperand(value, 0);
    if (LLVMIsABinaryOperator(value))
        return LLVMGetInstructionOpcode(value) == LLVMOr ||
               LLVMGetInstructionOpcode(value) == LLVMXor;
    if (!LLVMIsAIntrinsicInst(value))
        return false;
    static const char *const names[] = {"llvm.copysign", "llvm.fshl", "llvm.fshr"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (LLVMGetIntrinsicID(LLVMGetCalledValue(value)) ==
            LLVMLookupIntrinsicID(names[i], strlen(names[i])))
            return true;
    return false;
}

/* The floating type of the same width, which the fence needs. NULL if vpternlog has no such lanes.
 */
static LLVMTypeRef fence_type(const Emitter *emitter, LLVMValueRef vector)
{
    LLVMTypeRef element = LLVMGetElementType(LLVMTypeOf(vector));
    for (int i = 0; i < 2; i++) {
        LLVMTypeRef real = emit_scalar_type(emitter, IR_F32 + i);
        if (element == real || element == emit_scalar_type(emitter, IR_I32 + i))
            return emit_type_like(vector, real);
    }
    return NULL;
}

static void fence_blend(const Code *code, LLVMValueRef blend)
{
    LLVMTypeRef real = fence_type(code->emitter, blend);
    for (unsigned arm = 1; real && arm <= 2; arm++) {
        LLVMValueRef value = LLVMGetOperand(blend, arm);
        if (!may_become_ternary(value) || LLVMIsNull(LLVMGetOperand(blend, 3 - arm)))
            continue;
        LLVMPositionBuilderBefore(code->builder, blend);
        value = LLVMBuildBitCast(code->builder, value, real, "");
        value = emit_intrinsic(code, "llvm.arithmetic.fence", &real, 1, &value, 1);
        LLVMSetOperand(blend, arm, LLVMBuildBitCast(code->builder, value, LLVMTypeOf(blend), ""));
    }
}

void x86_fence_blends(Emitter *emitter)
{
    if (emitter->target->unit != VECTOR_AVX512)
        return;
    Code code = {.emitter = emitter, .builder = LLVMCreateBuilderInContext(emitter->context)};
    for (LLVMValueRef function = LLVMGetFirstFunction(emitter->module); function;
         function = LLVMGetNextFunction(function))
        for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
             block = LLVMGetNextBasicBlock(block))
            for (LLVMValueRef inst = LLVMGetFirstInstruction(block); inst;
                 inst = LLVMGetNextInstruction(inst))
                if (LLVMIsASelectInst(inst) && emit_is_vector(inst))
                    fence_blend(&code, inst);
    LLVMDisposeBuilder(code.builder);
}
