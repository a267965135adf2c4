/* The pure operations, on scalars and vectors alike. */
#include "llvm/kernel/planes.h"
#include "llvm/operations.h"

#include <math.h>

static const LLVMOpcode opcodes[] = {
    [IR_ADD] = LLVMAdd,       [IR_SUB] = LLVMSub,       [IR_MUL] = LLVMMul,
    [IR_SDIV] = LLVMSDiv,     [IR_UDIV] = LLVMUDiv,     [IR_SREM] = LLVMSRem,
    [IR_UREM] = LLVMURem,     [IR_AND] = LLVMAnd,       [IR_OR] = LLVMOr,
    [IR_XOR] = LLVMXor,       [IR_SHL] = LLVMShl,       [IR_LSHR] = LLVMLShr,
    [IR_ASHR] = LLVMAShr,     [IR_FADD] = LLVMFAdd,     [IR_FSUB] = LLVMFSub,
    [IR_FMUL] = LLVMFMul,     [IR_FDIV] = LLVMFDiv,     [IR_TRUNC] = LLVMTrunc,
    [IR_ZEXT] = LLVMZExt,     [IR_SEXT] = LLVMSExt,     [IR_STOF] = LLVMSIToFP,
    [IR_UTOF] = LLVMUIToFP,   [IR_FTOS] = LLVMFPToSI,   [IR_FTOU] = LLVMFPToUI,
    [IR_PTOI] = LLVMPtrToInt, [IR_ITOP] = LLVMIntToPtr,
};

static LLVMValueRef with_float_flags(const Code *code, LLVMValueRef value)
{
    const CodegenOptions *options = code->emitter->options;
    if ((options->fast_math || options->contract) && LLVMIsAInstruction(value) &&
        LLVMCanValueUseFastMathFlags(value)) {
        /* Inactive PEs hold anything, so even fast maths must not rule out NaN and infinity. */
        LLVMFastMathFlags fast = LLVMFastMathAll & ~(LLVMFastMathNoNaNs | LLVMFastMathNoInfs |
                                                     LLVMFastMathAllowContract);
        LLVMSetFastMathFlags(value, (options->fast_math ? fast : 0) |
                                        (options->contract ? LLVMFastMathAllowContract : 0));
    }
    return value;
}

/* No vector unit divides integers, but the quotient of 32-bit ones is exact in a double. */
static LLVMValueRef divide_in_double(const Code *code, IrOp op, LLVMValueRef a, LLVMValueRef b)
{
    LLVMBuilderRef builder = code->builder;
    bool is_signed = op == IR_SDIV || op == IR_SREM;
    LLVMTypeRef real = emit_type(code, IR_F64, true);
    LLVMOpcode widen = is_signed ? LLVMSIToFP : LLVMUIToFP;
    LLVMValueRef dividend = LLVMBuildCast(builder, widen, a, real, "");
    LLVMValueRef quotient =
        LLVMBuildFDiv(builder, dividend, LLVMBuildCast(builder, widen, b, real, ""), "");
    quotient =
        LLVMBuildCast(builder, is_signed ? LLVMFPToSI : LLVMFPToUI, quotient, LLVMTypeOf(a), "");
    return op == IR_SDIV || op == IR_UDIV
               ? quotient
               : LLVMBuildSub(builder, a, LLVMBuildMul(builder, quotient, b, ""), "");
}

static LLVMValueRef binary(const Code *code, const IrInst *inst, LLVMValueRef a, LLVMValueRef b)
{
    bool divides = inst->op >= IR_SDIV && inst->op <= IR_UREM;
    if (divides && inst->dst->is_plural && inst->dst->type <= IR_I32 && !LLVMIsConstant(b))
        return divide_in_double(code, inst->op, a, b);
    LLVMValueRef result = LLVMBuildBinOp(code->builder, opcodes[inst->op], a, b, "");
    if (inst->arithmetic.no_wrap && !inst->dst->is_plural && LLVMIsAInstruction(result))
        LLVMSetNSW(result, true);
    return with_float_flags(code, result);
}

/* LLVM's saturating conversions are done one lane at a time. */
static LLVMValueRef saturate(const Code *code, const IrInst *inst, LLVMValueRef a, LLVMTypeRef type)
{
    LLVMBuilderRef builder = code->builder;
    bool is_signed = inst->op == IR_FTOS;
    int bits = ir_type_bits(inst->dst->type) - is_signed;
    LLVMValueRef limit = emit_real(LLVMTypeOf(a), ldexp(1, bits));
    LLVMValueRef least = emit_real(LLVMTypeOf(a), is_signed ? -ldexp(1, bits) : 0);
    LLVMValueRef raised =
        LLVMBuildSelect(builder, LLVMBuildFCmp(builder, LLVMRealOGT, a, least, ""), a, least, "");
    LLVMValueRef result = LLVMBuildCast(builder, opcodes[inst->op], raised, type, "");
    LLVMValueRef greatest = emit_integer(type, (int64_t)(UINT64_MAX >> (64 - bits)));
    result = LLVMBuildSelect(builder, LLVMBuildFCmp(builder, LLVMRealOGE, a, limit, ""), greatest,
                             result, "");
    return LLVMBuildSelect(builder, LLVMBuildFCmp(builder, LLVMRealUNO, a, a, ""),
                           LLVMConstNull(type), result, "");
}

static LLVMValueRef count_bits(const Code *code, IrOp op, LLVMValueRef a)
{
    static const char *const names[] = {"llvm.ctlz", "llvm.cttz", "llvm.ctpop", "llvm.bswap"};
    LLVMTypeRef type = LLVMTypeOf(a);
    return emit_intrinsic(code, names[op - IR_CLZ], &type, 1,
                          (LLVMValueRef[]){a, LLVMConstNull(code->emitter->i1)},
                          op <= IR_CTZ ? 2 : 1);
}

static LLVMValueRef offset(Code *code, const IrInst *inst)
{
    LLVMValueRef base = emit_value(code, inst->a), bytes = emit_value(code, inst->b);
    if (inst->a->type == IR_PTR)
        return emit_byte_offset(code, base, bytes);
    if (inst->dst->is_plural)
        return LLVMBuildAdd(code->builder, emit_splat(code, base), emit_splat(code, bytes), "");
    return LLVMBuildAdd(code->builder, base, bytes, "");
}

LLVMValueRef emit_pure(Code *code, const IrInst *inst)
{
    static const LLVMIntPredicate integer_tests[] = {LLVMIntEQ,  LLVMIntNE,  LLVMIntSLT,
                                                     LLVMIntSLE, LLVMIntULT, LLVMIntULE};
    static const LLVMRealPredicate real_tests[] = {LLVMRealOEQ, LLVMRealUNE, LLVMRealOLT,
                                                   LLVMRealOLE};
    IrOp op = inst->op;
    if (op == IR_OFFSET)
        return offset(code, inst);

    LLVMBuilderRef builder = code->builder;
    LLVMTypeRef type = emit_type(code, inst->dst->type, inst->dst->is_plural);
    const IrValue *sources[] = {inst->a, inst->b, inst->c};
    LLVMValueRef operands[3] = {0};
    for (int i = 0; i < 3 && sources[i]; i++)
        operands[i] =
            inst->dst->is_plural ? emit_vector(code, sources[i]) : emit_value(code, sources[i]);
    LLVMValueRef a = operands[0], b = operands[1];

    if (op <= IR_FDIV)
        return binary(code, inst, a, b);
    if (op >= IR_EQ && op <= IR_ULE)
        return LLVMBuildICmp(builder, integer_tests[op - IR_EQ], a, b, "");
    if (op >= IR_FEQ && op <= IR_FLE)
        return LLVMBuildFCmp(builder, real_tests[op - IR_FEQ], a, b, "");
    if (op >= IR_CLZ && op <= IR_BSWAP)
        return count_bits(code, op, a);
    switch (op) {
    case IR_FNEG: return with_float_flags(code, LLVMBuildFNeg(builder, a, ""));
    case IR_SELECT: return LLVMBuildSelect(builder, a, b, operands[2], "");
    case IR_FCAST: return LLVMBuildFPCast(builder, a, type, "");
    case IR_WRAP: return inst->arithmetic.is_within ? a : emit_wrap(code, a, b);
    case IR_MATH: return emit_math(code, inst->arithmetic.math, operands);
    default:
        return inst->arithmetic.saturates ? saturate(code, inst, a, type)
                                          : LLVMBuildCast(builder, opcodes[op], a, type, "");
    }
}
