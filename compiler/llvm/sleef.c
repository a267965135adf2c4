/* A kernel calls SLEEF directly, and asks for a second opinion if the rounding mode is directed or
   some lane lies in a flaw. That comes from a careful function, which the module has once:

       round to nearest, until the return;
       result = Sleef_exp(x);
       mpl_mend_exp(the lanes that lie in a flaw);  */
#include "llvm/sleef.h"

#include "llvm/operations.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { DOUBLE = 1, FLOAT = 2, BOTH = DOUBLE | FLOAT };

/* Where SLEEF may miss its bound: the first operand is between `low` and `high`, and the result's
   magnitude is at most `small` or at least `large`. Unless `high` is negative, the operand's sign
   is ignored. runtime/library/maths_mend.c has a routine for each name. */
typedef struct Flaw {
    const char *name;
    int types;
    double low, high, small, large;
} Flaw;

#define NEVER NAN
#define OVERFLOWS NEVER, INFINITY

static const Flaw flaws[] = {
    /* Next to a multiple of pi/2, too few bits of the reduced operand are right. */
    {"sin", DOUBLE, 1e6, INFINITY, 1e-7, NEVER},
    {"cos", DOUBLE, 1e6, INFINITY, 1e-7, NEVER},
    {"tan", DOUBLE, 1e6, INFINITY, 1e-7, 1e7},
    /* Something overflows before the result would. */
    {"exp", DOUBLE, 709, 710, OVERFLOWS},
    {"sinh", DOUBLE, 709, 711, OVERFLOWS},
    {"cosh", DOUBLE, 709, 711, OVERFLOWS},
    {"sinh", FLOAT, 88, 90, OVERFLOWS},
    {"cosh", FLOAT, 88, 90, OVERFLOWS},
    {"asinh", BOTH, 1e18, INFINITY, OVERFLOWS},
    {"acosh", BOTH, 1e18, INFINITY, OVERFLOWS},
    {"log1p", BOTH, 1e37, INFINITY, OVERFLOWS},
    {"pow", BOTH, 0, INFINITY, OVERFLOWS},
    {"tgamma", DOUBLE, 171, 172, OVERFLOWS},
    {"lgamma", BOTH, 1e36, INFINITY, OVERFLOWS},
    /* A large exponent magnifies the error of the logarithm. */
    {"pow", DOUBLE, 0.5, 2, 1e-150, 1e150},
    /* The reflection formula underflows, or cancels. */
    {"tgamma", DOUBLE, -INFINITY, -170, INFINITY, NEVER},
    {"tgamma", FLOAT, -INFINITY, -33, INFINITY, NEVER},
    {"lgamma", BOTH, -20, -2, 0.5, NEVER},
};

static bool holds_floats(LLVMValueRef vector)
{
    return LLVMGetTypeKind(LLVMGetElementType(LLVMTypeOf(vector))) == LLVMFloatTypeKind;
}

/* Older versions of SLEEF give a prefix to the entry points whose lanes are independent. In newer
   ones all are so, but they need FMA, which leaves other processors with the 16-byte dispatchers.
 */
static bool needs_dispatcher(const Target *target)
{
    return !MPLC_SLEEF_HAS_PREFIXES && !target->has_fma;
}

int sleef_vector_bytes(const Target *target)
{
    return needs_dispatcher(target) ? 16 : target->vector_bytes;
}

static const char *entry_name(const Emitter *emitter, const IrMath *math, LLVMValueRef operand)
{
    const Target *target = emitter->target;
    const char *prefix = target->has_fma ? "finz_" : "cinz_";
    return arena_printf(emitter->arena, "Sleef_%s%s%c%u_%s%s",
                        MPLC_SLEEF_HAS_PREFIXES ? prefix : "", math->name,
                        holds_floats(operand) ? 'f' : 'd', LLVMGetVectorSize(LLVMTypeOf(operand)),
                        math->accuracy, needs_dispatcher(target) ? "" : target->sleef_suffix);
}

static LLVMValueRef compare(const Code *code, LLVMValueRef a, LLVMRealPredicate test, double b)
{
    return LLVMBuildFCmp(code->builder, test, a, emit_real(LLVMTypeOf(a), b), "");
}

static LLVMValueRef magnitude(const Code *code, LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    return emit_intrinsic(code, "llvm.fabs", &type, 1, &value, 1);
}

static LLVMValueRef lanes_in(const Code *code, const Flaw *flaw, LLVMValueRef x,
                             LLVMValueRef result)
{
    LLVMBuilderRef builder = code->builder;
    x = flaw->high < 0 ? x : magnitude(code, x);
    result = magnitude(code, result);
    LLVMValueRef is_within = LLVMBuildAnd(builder, compare(code, x, LLVMRealOGT, flaw->low),
                                          compare(code, x, LLVMRealOLT, flaw->high), "");
    LLVMValueRef is_extreme = LLVMBuildOr(builder, compare(code, result, LLVMRealOLE, flaw->small),
                                          compare(code, result, LLVMRealOGE, flaw->large), "");
    return LLVMBuildAnd(builder, is_within, is_extreme, "");
}

/* Those lanes and a few more, for less work: an infinite result or a huge operand is rare enough.
 */
static LLVMValueRef lanes_near(const Code *code, const Flaw *flaw, LLVMValueRef x,
                               LLVMValueRef result)
{
    if (isinf(flaw->large))
        return compare(code, magnitude(code, result), LLVMRealOEQ, INFINITY);
    if (flaw->high == INFINITY)
        return compare(code, magnitude(code, x), LLVMRealOGT, flaw->low);
    return lanes_in(code, flaw, x, result);
}

/* NULL if the function has no flaw. */
static LLVMValueRef flawed_lanes(const Code *code, const IrMath *math, LLVMValueRef x,
                                 LLVMValueRef result, __typeof__(lanes_in) *test)
{
    LLVMValueRef lanes = NULL;
    for (const Flaw *flaw = flaws; flaw < flaws + COUNT_OF(flaws); flaw++) {
        if (strcmp(flaw->name, math->name) != 0 ||
            !(flaw->types & (holds_floats(x) ? FLOAT : DOUBLE)))
            continue;
        LLVMValueRef more = test(code, flaw, x, result);
        lanes = lanes ? LLVMBuildOr(code->builder, lanes, more, "") : more;
    }
    return lanes;
}

static LLVMValueRef in_memory(const Code *code, LLVMValueRef value)
{
    LLVMValueRef slot = emit_alloca(code, LLVMTypeOf(value), 1);
    emit_store_aligned(code, value, slot, 1);
    return slot;
}

static LLVMValueRef mend(const Code *code, const IrMath *math, LLVMValueRef *operands,
                         LLVMValueRef result)
{
    const Emitter *emitter = code->emitter;
    LLVMValueRef lanes = flawed_lanes(code, math, operands[0], result, lanes_in);
    if (!lanes)
        return result;
    Detour detour = emit_detour(code, emit_any(code, lanes));
    LLVMTypeRef type = LLVMTypeOf(result);
    LLVMValueRef bits = LLVMBuildBitCast(
        code->builder, lanes, LLVMIntTypeInContext(emitter->context, LLVMGetVectorSize(type)), "");
    LLVMValueRef arguments[] = {in_memory(code, result), in_memory(code, operands[0]),
                                in_memory(code, operands[math->operand_count - 1]),
                                LLVMBuildZExt(code->builder, bits, emitter->i32, ""),
                                emit_i32(emitter, holds_floats(result))};
    emit_external_call(code, arena_printf(emitter->arena, "mpl_mend_%s", math->name),
                       emitter->void_type, arguments, COUNT_OF(arguments));
    LLVMValueRef mended = emit_load_aligned(code, type, arguments[0], 1);
    emit_detour_end(code, &detour);
    return emit_detour_value(code, &detour, result, mended);
}

static LLVMValueRef with_both_signs(const Emitter *emitter, double value)
{
    LLVMTypeRef type = emit_scalar_type(emitter, IR_F64);
    return LLVMConstVector((LLVMValueRef[]){emit_real(type, value), emit_real(type, -value)}, 2);
}

/* Only rounding to nearest takes both sums away from zero. Reading the mode would cost more. */
static LLVMValueRef has_directed_rounding(const Code *code)
{
    const Emitter *emitter = code->emitter;
    LLVMValueRef nudges = with_both_signs(emitter, 0.75 * DBL_EPSILON);
    nudges = LLVMBuildLoad2(code->builder, LLVMTypeOf(nudges),
                            emit_private_constant(emitter, nudges), "");
    LLVMSetVolatile(nudges, true);
    LLVMValueRef sums = LLVMBuildFAdd(code->builder, nudges, with_both_signs(emitter, 1), "");
    return emit_any(code, LLVMBuildFCmp(code->builder, LLVMRealUNE, sums,
                                        with_both_signs(emitter, 1 + DBL_EPSILON), ""));
}

static void define_careful(Emitter *emitter, LLVMValueRef function, const IrMath *math,
                           const char *entry)
{
    LLVMSetLinkage(function, LLVMInternalLinkage);
    emit_add_attribute(emitter, function, "noinline", 0);
    Code code = emit_code_begin(emitter, function);
    LLVMValueRef operands[2];
    LLVMGetParams(function, operands);
    LLVMTypeRef type = LLVMTypeOf(operands[0]);

    Detour detour = emit_detour(&code, has_directed_rounding(&code));
    LLVMValueRef mode = emit_i32(emitter, -1);
    mode = emit_external_call(&code, "mpl_swap_rounding", emitter->i32, &mode, 1);
    LLVMValueRef again = emit_external_call(&code, entry, type, operands, math->operand_count);
    again = mend(&code, math, operands, again);
    emit_external_call(&code, "mpl_swap_rounding", emitter->i32, &mode, 1);
    LLVMBuildRet(code.builder, again);

    LLVMPositionBuilderAtEnd(code.builder, detour.join);
    LLVMValueRef result = emit_external_call(&code, entry, type, operands, math->operand_count);
    LLVMBuildRet(code.builder, mend(&code, math, operands, result));
    emit_code_end(&code);
}

static LLVMValueRef call_pure(const Code *code, const char *name, const IrMath *math,
                              LLVMValueRef *operands)
{
    LLVMValueRef call =
        emit_external_call(code, name, LLVMTypeOf(operands[0]), operands, math->operand_count);
    emit_mark_pure(code, call);
    return call;
}

static LLVMValueRef call_careful(const Code *code, const char *entry, const IrMath *math,
                                 LLVMValueRef *operands)
{
    const char *name = arena_printf(code->emitter->arena, "mpl.%s", entry);
    LLVMValueRef call = call_pure(code, name, math, operands);
    if (LLVMIsDeclaration(LLVMGetCalledValue(call)))
        define_careful(code->emitter, LLVMGetCalledValue(call), math, entry);
    return call;
}

LLVMValueRef sleef_call(const Code *code, const IrMath *math, LLVMValueRef *operands)
{
    const char *entry = entry_name(code->emitter, math, operands[0]);
    if (!code->kernel || code->builder == code->prologue)
        return call_careful(code, entry, math, operands);

    Code prologue = emit_in_prologue(code);
    LLVMValueRef is_doubtful = has_directed_rounding(&prologue);
    LLVMValueRef result = call_pure(code, entry, math, operands);
    LLVMValueRef lanes = flawed_lanes(code, math, operands[0], result, lanes_near);
    if (lanes)
        is_doubtful = LLVMBuildOr(code->builder, is_doubtful, emit_any(code, lanes), "");
    Detour detour = emit_detour(code, is_doubtful);
    LLVMValueRef second = call_careful(code, entry, math, operands);
    emit_detour_end(code, &detour);
    return emit_detour_value(code, &detour, result, second);
}
