/* The part of va_arg that the conventions share. */
#include "llvm/abi/abi.h"
#include "llvm/operations.h"

LLVMValueRef abi_at(const Code *code, LLVMValueRef address, int64_t offset)
{
    return emit_byte_offset(code, address, emit_i64(code->emitter, offset));
}

void abi_take_from_stack(Code *code, LLVMValueRef cursor, int64_t size, int64_t align,
                         LLVMValueRef to)
{
    const Emitter *emitter = code->emitter;
    LLVMBuilderRef builder = code->builder;
    LLVMValueRef from = LLVMBuildLoad2(builder, emitter->ptr, cursor, "");
    if (align > 8) {
        LLVMValueRef padding =
            LLVMBuildNeg(builder, LLVMBuildPtrToInt(builder, from, emitter->i64, ""), "");
        from =
            emit_byte_offset(code, from, emit_binary_constant(code, LLVMAnd, padding, align - 1));
    }
    LLVMBuildMemCpy(builder, to, 1, from, 1, emit_i64(emitter, size));
    LLVMBuildStore(builder, abi_at(code, from, (size + 7) / 8 * 8), cursor);
}

void abi_va_arg(Code *code, const IrInst *inst)
{
    const Convention *convention = abi_convention();
    LLVMValueRef list = emit_value(code, inst->a);
    if (inst->va_arg.aggregate) {
        convention->take(code, list, inst->va_arg.aggregate,
                         emit_value(code, inst->va_arg.address));
        return;
    }
    /* A scalar travels as a struct of one member would. */
    IrField only = {0, inst->dst->type};
    int64_t size = ir_type_size(only.type);
    IrAggregate wrapper = {.size = size,
                           .align = size,
                           .member_align = size,
                           .is_homogeneous = ir_type_is_floating(only.type),
                           .fields = {&only, 1, 1}};
    LLVMTypeRef type = emit_type(code, only.type, false);
    LLVMValueRef slot = emit_alloca(code, type, 0);
    convention->take(code, list, &wrapper, slot);
    emit_set(code, inst->dst, LLVMBuildLoad2(code->builder, type, slot, ""));
}
