/* Without mask registers, a set is best held as lanes of all ones or all zeros, as wide as the
   data. LLVM's code generator packs it into short lanes instead, whenever it meets logic on sets or
   one crosses from block to block. So once the optimiser is done, such sets are given wide lanes
   here, behind a fence that keeps the code generator from seeing what they are. */
#include "llvm/kernel/kernel.h"
#include "llvm/operations.h"
#include "llvm/x86/x86.h"

#include "support/map.h"

enum { FEWEST_LANES = 8 };

typedef struct Widener {
    Code code;
    Arena *arena;
    Map wide; /* by the set's address */
    VEC(LLVMValueRef) phis;
} Widener;

static unsigned lane_bits(LLVMTypeRef vector)
{
    LLVMTypeRef lane = LLVMGetElementType(vector);
    switch (LLVMGetTypeKind(lane)) {
    case LLVMIntegerTypeKind: return LLVMGetIntTypeWidth(lane);
    case LLVMFloatTypeKind: return 32;
    default: return 64;
    }
}

static bool is_set(LLVMValueRef value)
{
    if (!emit_is_vector(value))
        return false;
    unsigned lanes = LLVMGetVectorSize(LLVMTypeOf(value));
    return lane_bits(LLVMTypeOf(value)) == 1 && lanes >= FEWEST_LANES && !(lanes & (lanes - 1));
}

/* Whether it makes a set from other sets. */
static bool is_logic(LLVMValueRef value)
{
    if (!LLVMIsAInstruction(value) || !is_set(value))
        return false;
    LLVMOpcode op = LLVMGetInstructionOpcode(value);
    return op == LLVMAnd || op == LLVMOr || op == LLVMXor || op == LLVMSelect || op == LLVMPHI ||
           op == LLVMFreeze;
}

/* With these, the set fills a register. */
static unsigned usual_bits(const Widener *widener, LLVMValueRef set)
{
    unsigned bits =
        8 * widener->code.emitter->target->vector_bytes / LLVMGetVectorSize(LLVMTypeOf(set));
    return bits < 8 ? 8 : bits;
}

static LLVMValueRef resized(const Widener *widener, LLVMValueRef set, unsigned bits)
{
    LLVMTypeRef lane = LLVMIntTypeInContext(widener->code.emitter->context, bits);
    return LLVMBuildIntCast2(widener->code.builder, set, emit_type_like(set, lane), true, "");
}

/* The truth value that is in all its lanes, or NULL. */
static LLVMValueRef splatted(LLVMValueRef set)
{
    LLVMValueRef first = LLVMIsAShuffleVectorInst(set) ? LLVMGetOperand(set, 0) : NULL;
    if (!first || !LLVMIsAInsertElementInst(first) || !LLVMIsNull(LLVMGetOperand(first, 2)))
        return NULL;
    for (unsigned i = 0; i < LLVMGetNumMaskElements(set); i++)
        if (LLVMGetMaskValue(set, i) != 0)
            return NULL;
    return LLVMGetOperand(first, 1);
}

static LLVMValueRef widen_source(const Widener *widener, LLVMValueRef set)
{
    const Code *code = &widener->code;
    unsigned bits = LLVMIsACmpInst(set) || LLVMIsATruncInst(set)
                        ? lane_bits(LLVMTypeOf(LLVMGetOperand(set, 0)))
                        : 0;
    if (bits < 8 || bits > 64 || bits & (bits - 1))
        bits = usual_bits(widener, set);
    LLVMPositionBuilderBefore(code->builder, LLVMGetNextInstruction(set));
    LLVMValueRef truth = splatted(set);
    LLVMValueRef wide = resized(widener, truth ? truth : set, bits);
    if (truth)
        wide = emit_splat_to(code, wide, (int)LLVMGetVectorSize(LLVMTypeOf(set)));
    LLVMTypeRef floats = LLVMVectorType(emit_scalar_type(code->emitter, IR_F32),
                                        LLVMGetVectorSize(LLVMTypeOf(set)) * bits / 32);
    LLVMValueRef fenced = LLVMBuildBitCast(code->builder, wide, floats, "");
    fenced = emit_intrinsic(code, "llvm.arithmetic.fence", &floats, 1, &fenced, 1);
    return LLVMBuildBitCast(code->builder, fenced, LLVMTypeOf(wide), "");
}

static LLVMValueRef wide_form(Widener *widener, LLVMValueRef set);

static LLVMValueRef widen_logic(Widener *widener, LLVMValueRef set)
{
    LLVMBuilderRef builder = widener->code.builder;
    LLVMValueRef operands[3] = {0};
    int count = LLVMGetNumOperands(set);
    unsigned bits = 0;
    for (int i = 0; i < count; i++) {
        operands[i] = wide_form(widener, LLVMGetOperand(set, i));
        unsigned own = LLVMIsConstant(operands[i]) || !emit_is_vector(operands[i])
                           ? bits
                           : lane_bits(LLVMTypeOf(operands[i]));
        bits = !bits || own == bits ? own : usual_bits(widener, set);
    }
    LLVMPositionBuilderBefore(builder, set);
    for (int i = 0; i < count; i++)
        if (emit_is_vector(operands[i]))
            operands[i] = resized(widener, operands[i], bits ? bits : usual_bits(widener, set));

    LLVMValueRef a = operands[0], b = operands[1], c = operands[2];
    if (count < 3)
        return b ? LLVMBuildBinOp(builder, LLVMGetInstructionOpcode(set), a, b, "") : a;
    if (!emit_is_vector(a))
        return LLVMBuildSelect(builder, a, b, c, "");
    if (b == LLVMConstAllOnes(LLVMTypeOf(b)))
        return LLVMBuildOr(builder, a, c, "");
    return LLVMBuildOr(builder, LLVMBuildAnd(builder, a, b, ""),
                       LLVMBuildAnd(builder, LLVMBuildNot(builder, a, ""), c, ""), "");
}

static LLVMValueRef wide_form(Widener *widener, LLVMValueRef set)
{
    if (!LLVMIsAInstruction(set) || !is_set(set))
        return set;
    const char *key = arena_printf(widener->arena, "%p", (void *)set);
    LLVMValueRef wide = map_get(&widener->wide, key);
    if (wide)
        return wide;
    if (LLVMIsAPHINode(set)) {
        LLVMTypeRef lane =
            LLVMIntTypeInContext(widener->code.emitter->context, usual_bits(widener, set));
        LLVMPositionBuilderBefore(widener->code.builder, set);
        wide = LLVMBuildPhi(widener->code.builder, emit_type_like(set, lane), "");
        VEC_PUSH(widener->arena, widener->phis, set);
    } else {
        wide = is_logic(set) ? widen_logic(widener, set) : widen_source(widener, set);
    }
    map_put(widener->arena, &widener->wide, key, wide);
    return wide;
}

/* A block that comes in twice must bring the same value. */
static void fill_phi(Widener *widener, LLVMValueRef phi)
{
    LLVMValueRef wide = wide_form(widener, phi);
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        LLVMBasicBlockRef from = LLVMGetIncomingBlock(phi, i);
        unsigned first = 0;
        while (LLVMGetIncomingBlock(phi, first) != from)
            first++;
        LLVMValueRef value = first < i ? LLVMGetIncomingValue(wide, first)
                                       : wide_form(widener, LLVMGetIncomingValue(phi, i));
        LLVMPositionBuilderBefore(widener->code.builder, LLVMGetBasicBlockTerminator(from));
        value = resized(widener, value, lane_bits(LLVMTypeOf(wide)));
        LLVMAddIncoming(wide, &value, &from, 1);
    }
}

/* What can stand for an extension of the set, or for a choice between something and zero. */
static LLVMValueRef as_logic(const Widener *widener, LLVMValueRef user, LLVMValueRef wide)
{
    LLVMBuilderRef builder = widener->code.builder;
    if (LLVMIsASExtInst(user))
        return wide;
    if (LLVMIsAZExtInst(user))
        return LLVMBuildNeg(builder, wide, "");
    bool keeps_second = LLVMIsNull(LLVMGetOperand(user, 1));
    if (!keeps_second && !LLVMIsNull(LLVMGetOperand(user, 2)))
        return NULL;
    LLVMValueRef kept =
        LLVMBuildBitCast(builder, LLVMGetOperand(user, 1 + keeps_second), LLVMTypeOf(wide), "");
    kept = LLVMBuildAnd(builder, keeps_second ? LLVMBuildNot(builder, wide, "") : wide, kept, "");
    return LLVMBuildBitCast(builder, kept, LLVMTypeOf(user), "");
}

static bool has_plain_lanes(LLVMValueRef vector)
{
    LLVMTypeKind kind = LLVMGetTypeKind(LLVMGetElementType(LLVMTypeOf(vector)));
    return kind == LLVMIntegerTypeKind || kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind;
}

static void widen_operand(Widener *widener, LLVMValueRef user, int index)
{
    LLVMBuilderRef builder = widener->code.builder;
    LLVMValueRef wide = wide_form(widener, LLVMGetOperand(user, index));
    LLVMPositionBuilderBefore(builder, user);
    if ((LLVMIsASelectInst(user) || LLVMIsASExtInst(user) || LLVMIsAZExtInst(user)) &&
        has_plain_lanes(user) && lane_bits(LLVMTypeOf(user)) >= lane_bits(LLVMTypeOf(wide))) {
        wide = resized(widener, wide, lane_bits(LLVMTypeOf(user)));
        LLVMValueRef result = as_logic(widener, user, wide);
        if (result) {
            LLVMReplaceAllUsesWith(user, result);
            return;
        }
    }
    LLVMSetOperand(user, index,
                   LLVMBuildICmp(builder, LLVMIntSLT, wide, LLVMConstNull(LLVMTypeOf(wide)), ""));
}

typedef VEC(LLVMValueRef) ValueList;

static void widen_function(Widener *widener, LLVMValueRef function)
{
    ValueList users = {0};
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
        for (LLVMValueRef inst = LLVMGetFirstInstruction(block); inst;
             inst = LLVMGetNextInstruction(inst))
            if (!is_logic(inst))
                VEC_PUSH(widener->arena, users, inst);

    VEC_EACH (user, users) {
        for (int i = 0; i < LLVMGetNumOperands(*user); i++) {
            LLVMValueRef set = LLVMGetOperand(*user, i);
            if (LLVMIsAInstruction(set) && is_set(set) &&
                (is_logic(set) || splatted(set) ||
                 LLVMGetInstructionParent(set) != LLVMGetInstructionParent(*user)))
                widen_operand(widener, *user, i);
        }
    }
    while (widener->phis.count)
        fill_phi(widener, widener->phis.items[--widener->phis.count]);
}

void x86_widen_sets(Emitter *emitter)
{
    if (!emitter->target->has_wide_sets || emitter->options->level == 0)
        return;
    Arena scratch = {0};
    Widener widener = {
        .code = {.emitter = emitter, .builder = LLVMCreateBuilderInContext(emitter->context)},
        .arena = &scratch};
    for (LLVMValueRef function = LLVMGetFirstFunction(emitter->module); function;
         function = LLVMGetNextFunction(function))
        if (emit_is_kernel(function))
            widen_function(&widener, function);
    LLVMDisposeBuilder(widener.code.builder);
    arena_free(&scratch);
    emit_sweep_kernels(emitter);
}
