/* Plural maths. LLVM would call the scalar library for each lane, so SLEEF is called directly. */
#include "llvm/operations.h"
#include "llvm/sleef.h"

#include <string.h>

static bool is_float(LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    return LLVMGetTypeKind(emit_is_vector(value) ? LLVMGetElementType(type) : type) ==
           LLVMFloatTypeKind;
}

/* By glibc's second name for the function, since the program may have taken the first. */
static LLVMValueRef call_libm(const Code *code, const IrMath *math, LLVMValueRef *operands)
{
    if (!emit_is_vector(operands[0])) {
        const char *name = arena_printf(code->emitter->arena, "%s%s", math->name,
                                        is_float(operands[0]) ? "f32" : "f64");
        LLVMValueRef call =
            emit_external_call(code, name, LLVMTypeOf(operands[0]), operands, math->operand_count);
        emit_mark_pure(code, call);
        return call;
    }
    LLVMValueRef result = operands[0];
    for (unsigned lane = 0; lane < LLVMGetVectorSize(LLVMTypeOf(result)); lane++) {
        LLVMValueRef index = emit_i32(code->emitter, lane), scalars[3] = {result};
        for (int i = 0; i < math->operand_count; i++)
            scalars[i] = LLVMBuildExtractElement(code->builder, operands[i], index, "");
        result = LLVMBuildInsertElement(code->builder, result, call_libm(code, math, scalars),
                                        index, "");
    }
    return result;
}

static LLVMValueRef call_sleef(const Code *code, const IrMath *math, LLVMValueRef *operands)
{
    const Emitter *emitter = code->emitter;
    int native = sleef_vector_bytes(emitter->target) / (is_float(operands[0]) ? 4 : 8);
    int lanes = emit_is_vector(operands[0]) ? (int)LLVMGetVectorSize(LLVMTypeOf(operands[0])) : 1;
    if (lanes == native)
        return sleef_call(code, math, operands);

    /* One value goes through the vector code too, to get the same bits. */
    LLVMValueRef low[3] = {operands[0]}, high[3] = {operands[0]};
    for (int i = 0; i < math->operand_count; i++) {
        low[i] = lanes == 1
                     ? emit_splat_to(code, operands[i], native)
                     : emit_slice(code, operands[i], 0, lanes < native ? 2 * lanes : lanes / 2);
        high[i] = lanes > native ? emit_slice(code, operands[i], lanes / 2, lanes / 2) : NULL;
    }
    LLVMValueRef result = call_sleef(code, math, low);
    if (lanes == 1)
        return LLVMBuildExtractElement(code->builder, result, emit_i32(emitter, 0), "");
    if (lanes < native)
        return emit_slice(code, result, 0, lanes);
    return LLVMBuildShuffleVector(code->builder, result, call_sleef(code, math, high),
                                  emit_iota(emitter->i32, lanes, 0), "");
}

/* Without an instruction for it, LLVM would call the library by the function's first name. */
static LLVMValueRef compute_exactly(const Code *code, const IrMath *math, LLVMValueRef *operands)
{
    const Target *target = code->emitter->target;
    bool rounds = strstr("floor ceil trunc rint nearbyint", math->name);
    if (rounds ? !target->can_round : strcmp(math->name, "fma") == 0 && !target->can_fuse)
        return call_libm(code, math, operands);
    LLVMTypeRef type = LLVMTypeOf(operands[0]);
    return emit_intrinsic(code, arena_printf(code->emitter->arena, "llvm.%s", math->name), &type, 1,
                          operands, math->operand_count);
}

/* With no instruction for it, LLVM adds just under a half and truncates, which only rounding to
 * nearest makes right.
 */
static LLVMValueRef round_exactly(const Code *code, LLVMValueRef x)
{
    LLVMBuilderRef builder = code->builder;
    LLVMTypeRef type = LLVMTypeOf(x);
    LLVMValueRef whole = compute_exactly(code, ir_math_find("trunc"), &x);
    LLVMValueRef rest = LLVMBuildFSub(builder, x, whole, "");
    LLVMValueRef goes_on =
        LLVMBuildFCmp(builder, LLVMRealOGE, emit_intrinsic(code, "llvm.fabs", &type, 1, &rest, 1),
                      emit_real(type, 0.5), "");
    LLVMValueRef step[] = {
        LLVMBuildSelect(builder, goes_on, emit_real(type, 1), emit_real(type, 0), ""), x};
    return LLVMBuildFAdd(builder, whole, emit_intrinsic(code, "llvm.copysign", &type, 1, step, 2),
                         "");
}

LLVMValueRef emit_math(Code *code, const IrMath *math, LLVMValueRef *operands)
{
    if (math->kind != IR_MATH_EXACT)
        return (math->kind == IR_MATH_LIBM ? call_libm : call_sleef)(code, math, operands);
    if (!code->emitter->target->can_round_away && strcmp(math->name, "round") == 0)
        return round_exactly(code, operands[0]);
    return compute_exactly(code, math, operands);
}
