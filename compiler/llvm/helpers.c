/* Shorthands for LLVM's C API. */
#include "llvm/kernel/kernel.h"

#include <string.h>

enum { MAX_ARGUMENTS = 8 };

LLVMTypeRef emit_scalar_type(const Emitter *emitter, IrType type)
{
    switch (type) {
    case IR_VOID: return emitter->void_type;
    case IR_F32: return LLVMFloatTypeInContext(emitter->context);
    case IR_F64: return LLVMDoubleTypeInContext(emitter->context);
    case IR_LONG_DOUBLE:
        return (TARGET_IS_AARCH64 ? LLVMFP128TypeInContext
                                  : LLVMX86FP80TypeInContext)(emitter->context);
    case IR_PTR: return emitter->ptr;
    default: return LLVMIntTypeInContext(emitter->context, ir_type_bits(type));
    }
}

LLVMTypeRef emit_type(const Code *code, IrType type, bool is_plural)
{
    LLVMTypeRef scalar = emit_scalar_type(code->emitter, type);
    return is_plural ? LLVMVectorType(scalar, code->kernel->lanes) : scalar;
}

bool emit_is_vector(LLVMValueRef value)
{
    return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMVectorTypeKind;
}

LLVMTypeRef emit_type_like(LLVMValueRef model, LLVMTypeRef element)
{
    return emit_is_vector(model) ? LLVMVectorType(element, LLVMGetVectorSize(LLVMTypeOf(model)))
                                 : element;
}

LLVMValueRef emit_i32(const Emitter *emitter, int64_t value)
{
    return emit_integer(emitter->i32, value);
}

LLVMValueRef emit_i64(const Emitter *emitter, int64_t value)
{
    return emit_integer(emitter->i64, value);
}

static LLVMValueRef repeated(LLVMValueRef constant, unsigned count)
{
    LLVMValueRef lanes[MPL_GRAIN];
    for (unsigned i = 0; i < count; i++)
        lanes[i] = constant;
    return LLVMConstVector(lanes, count);
}

LLVMValueRef emit_integer(LLVMTypeRef type, int64_t value)
{
    if (LLVMGetTypeKind(type) == LLVMVectorTypeKind)
        return repeated(emit_integer(LLVMGetElementType(type), value), LLVMGetVectorSize(type));
    unsigned bits = LLVMGetIntTypeWidth(type);
    return LLVMConstInt(type,
                        bits < 64 ? (uint64_t)value & ((UINT64_C(1) << bits) - 1) : (uint64_t)value,
                        bits >= 64);
}

LLVMValueRef emit_real(LLVMTypeRef type, double value)
{
    if (LLVMGetTypeKind(type) == LLVMVectorTypeKind)
        return repeated(LLVMConstReal(LLVMGetElementType(type), value), LLVMGetVectorSize(type));
    return LLVMConstReal(type, value);
}

LLVMValueRef emit_iota(LLVMTypeRef element, int count, int first)
{
    LLVMValueRef lanes[2 * MPL_GRAIN];
    for (int i = 0; i < count; i++)
        lanes[i] = emit_integer(element, first + i);
    return LLVMConstVector(lanes, count);
}

LLVMValueRef emit_splat_to(const Code *code, LLVMValueRef value, int count)
{
    const Emitter *emitter = code->emitter;
    LLVMValueRef poison = LLVMGetPoison(LLVMVectorType(LLVMTypeOf(value), count));
    LLVMValueRef first =
        LLVMBuildInsertElement(code->builder, poison, value, emit_i32(emitter, 0), "");
    return LLVMBuildShuffleVector(code->builder, first, poison,
                                  LLVMConstNull(LLVMVectorType(emitter->i32, count)), "");
}

LLVMValueRef emit_splat(const Code *code, LLVMValueRef value)
{
    return emit_is_vector(value) ? value : emit_splat_to(code, value, code->kernel->lanes);
}

LLVMValueRef emit_slice(const Code *code, LLVMValueRef vector, int first, int count)
{
    return LLVMBuildShuffleVector(code->builder, vector, vector,
                                  emit_iota(code->emitter->i32, count, first), "");
}

LLVMValueRef emit_binary_constant(const Code *code, LLVMOpcode op, LLVMValueRef a, int64_t b)
{
    return LLVMBuildBinOp(code->builder, op, a, emit_integer(LLVMTypeOf(a), b), "");
}

LLVMValueRef emit_byte_offset(const Code *code, LLVMValueRef pointer, LLVMValueRef bytes)
{
    return LLVMBuildGEP2(code->builder, code->emitter->i8, pointer, &bytes, 1, "");
}

LLVMValueRef emit_any(const Code *code, LLVMValueRef set)
{
    LLVMTypeRef type = LLVMTypeOf(set);
    return emit_is_vector(set) ? emit_intrinsic(code, "llvm.vector.reduce.or", &type, 1, &set, 1)
                               : set;
}

static void mark_call(const Code *code, LLVMValueRef call, uint64_t memory_effects)
{
    static const char *const attributes[] = {"memory", "nounwind", "willreturn"};
    for (size_t i = 0; i < COUNT_OF(attributes); i++)
        LLVMAddCallSiteAttribute(
            call, LLVMAttributeFunctionIndex,
            emit_attribute(code->emitter, attributes[i], i ? 0 : memory_effects));
}

void emit_mark_pure(const Code *code, LLVMValueRef call)
{
    mark_call(code, call, 0);
}

LLVMValueRef emit_opaque(const Code *code, LLVMValueRef value)
{
    LLVMTypeRef own = LLVMTypeOf(value), type = LLVMFunctionType(own, &own, 1, false);
    const char *constraints = emit_is_vector(value) ? "=v,0" : "=r,0";
    LLVMValueRef nothing = LLVMGetInlineAsm(type, "", 0, constraints, strlen(constraints), false,
                                            false, LLVMInlineAsmDialectATT, false);
    LLVMValueRef call = LLVMBuildCall2(code->builder, type, nothing, &value, 1, "");
    /* A pure call could be merged with an earlier one. */
    enum { ONLY_UNREACHABLE_MEMORY = 3 << 2 };
    mark_call(code, call, ONLY_UNREACHABLE_MEMORY);
    return call;
}

LLVMValueRef emit_alloca(const Code *code, LLVMTypeRef type, int64_t align)
{
    LLVMValueRef slot = LLVMBuildAlloca(code->prologue, type, "");
    if (align > LLVMGetAlignment(slot))
        LLVMSetAlignment(slot, align);
    return slot;
}

LLVMValueRef emit_load_aligned(const Code *code, LLVMTypeRef type, LLVMValueRef pointer,
                               int64_t align)
{
    LLVMValueRef load = LLVMBuildLoad2(code->builder, type, pointer, "");
    LLVMSetAlignment(load, align);
    return load;
}

LLVMValueRef emit_store_aligned(const Code *code, LLVMValueRef value, LLVMValueRef pointer,
                                int64_t align)
{
    LLVMValueRef store = LLVMBuildStore(code->builder, value, pointer);
    LLVMSetAlignment(store, align);
    return store;
}

LLVMValueRef emit_masked_store(const Code *code, LLVMValueRef value, LLVMValueRef pointer,
                               int64_t align, LLVMValueRef mask)
{
    LLVMTypeRef types[] = {LLVMTypeOf(value), code->emitter->ptr};
    LLVMValueRef arguments[] = {value, pointer, emit_i32(code->emitter, align), mask};
    return emit_masked(code, "llvm.masked.store", types, arguments);
}

LLVMValueRef emit_intrinsic(const Code *code, const char *name, LLVMTypeRef *overloads,
                            size_t overload_count, LLVMValueRef *arguments, size_t count)
{
    LLVMValueRef function = LLVMGetIntrinsicDeclaration(code->emitter->module,
                                                        LLVMLookupIntrinsicID(name, strlen(name)),
                                                        overloads, overload_count);
    return LLVMBuildCall2(code->builder, LLVMGlobalGetValueType(function), function, arguments,
                          count, "");
}

LLVMValueRef emit_external_call(const Code *code, const char *name, LLVMTypeRef result,
                                LLVMValueRef *arguments, size_t count)
{
    LLVMTypeRef parameters[MAX_ARGUMENTS];
    for (size_t i = 0; i < count; i++)
        parameters[i] = LLVMTypeOf(arguments[i]);
    LLVMTypeRef type = LLVMFunctionType(result, parameters, count, false);
    LLVMValueRef function = LLVMGetNamedFunction(code->emitter->module, name);
    if (!function)
        function = LLVMAddFunction(code->emitter->module, name, type);
    return LLVMBuildCall2(code->builder, type, function, arguments, count, "");
}

LLVMAttributeRef emit_attribute(const Emitter *emitter, const char *name, uint64_t value)
{
    return LLVMCreateEnumAttribute(emitter->context,
                                   LLVMGetEnumAttributeKindForName(name, strlen(name)), value);
}

void emit_add_attribute(const Emitter *emitter, LLVMValueRef function, const char *name,
                        uint64_t value)
{
    LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                            emit_attribute(emitter, name, value));
}

void emit_mark(LLVMValueRef function, const char *mark)
{
    LLVMAddTargetDependentFunctionAttr(function, mark, "");
}

bool emit_has_mark(LLVMValueRef function, const char *mark)
{
    return LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, mark, strlen(mark));
}

LLVMValueRef emit_private_constant(const Emitter *emitter, LLVMValueRef value)
{
    LLVMValueRef global = LLVMAddGlobal(emitter->module, LLVMTypeOf(value), "mpl.data");
    LLVMSetInitializer(global, value);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    LLVMSetGlobalConstant(global, true);
    LLVMSetUnnamedAddress(global, LLVMGlobalUnnamedAddr);
    return global;
}

LLVMBasicBlockRef emit_block(const Code *code)
{
    return LLVMAppendBasicBlockInContext(code->emitter->context, code->function, "");
}

void emit_enter(const Code *code, LLVMBasicBlockRef block)
{
    LLVMBuildBr(code->builder, block);
    LLVMMoveBasicBlockAfter(block, LLVMGetInsertBlock(code->builder));
    LLVMPositionBuilderAtEnd(code->builder, block);
}

void emit_rarely_taken(const Code *code, LLVMValueRef branch)
{
    const Emitter *emitter = code->emitter;
    LLVMMetadataRef weights[] = {
        LLVMMDStringInContext2(emitter->context, "branch_weights", strlen("branch_weights")),
        LLVMValueAsMetadata(emit_i32(emitter, 1)), LLVMValueAsMetadata(emit_i32(emitter, 2000))};
    LLVMSetMetadata(
        branch, LLVMGetMDKindIDInContext(emitter->context, "prof", strlen("prof")),
        LLVMMetadataAsValue(emitter->context,
                            LLVMMDNodeInContext2(emitter->context, weights, COUNT_OF(weights))));
}

Detour emit_detour(const Code *code, LLVMValueRef test)
{
    Detour detour = {.from = LLVMGetInsertBlock(code->builder), .join = emit_block(code)};
    LLVMBasicBlockRef taken = emit_block(code);
    emit_rarely_taken(code, LLVMBuildCondBr(code->builder, test, taken, detour.join));
    LLVMPositionBuilderAtEnd(code->builder, taken);
    return detour;
}

void emit_detour_end(const Code *code, Detour *detour)
{
    detour->last = LLVMGetInsertBlock(code->builder);
    emit_enter(code, detour->join);
}

void emit_detour_otherwise(const Code *code, Detour *detour)
{
    detour->last = LLVMGetInsertBlock(code->builder);
    LLVMBuildBr(code->builder, detour->join);
    LLVMBasicBlockRef usual = emit_block(code);
    LLVMSetSuccessor(LLVMGetBasicBlockTerminator(detour->from), 1, usual);
    LLVMPositionBuilderAtEnd(code->builder, usual);
}

void emit_detour_rejoin(const Code *code, Detour *detour)
{
    detour->from = LLVMGetInsertBlock(code->builder);
    emit_enter(code, detour->join);
}

LLVMValueRef emit_detour_value(const Code *code, const Detour *detour, LLVMValueRef usual,
                               LLVMValueRef taken)
{
    LLVMValueRef phi = LLVMBuildPhi(code->builder, LLVMTypeOf(usual), "");
    LLVMAddIncoming(phi, (LLVMValueRef[]){usual, taken},
                    (LLVMBasicBlockRef[]){detour->from, detour->last}, 2);
    return phi;
}
