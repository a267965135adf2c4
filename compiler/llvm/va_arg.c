/* va_arg. LLVM's own instruction mishandles structs and long double, so it is spelled out. */
#include "llvm/abi.h"

/* The fields of a va_list, and the layout of the area where a function saves its registers. */
enum { INTEGER_OFFSET = 0, VECTOR_OFFSET = 4, STACK_AREA = 8, SAVE_AREA = 16 };
enum {
    INTEGER_END = 8 * ABI_INTEGER_REGISTERS,
    VECTOR_END = INTEGER_END + 16 * ABI_VECTOR_REGISTERS
};

static LLVMValueRef field(const Code *code, LLVMValueRef list, int offset)
{
    return emit_byte_offset(code, list, emit_i64(code->emitter, offset));
}

static void take_from_stack(Code *code, LLVMValueRef list, const IrAggregate *aggregate,
                            LLVMValueRef to)
{
    const Emitter *emitter = code->emitter;
    LLVMBuilderRef builder = code->builder;
    LLVMValueRef from = LLVMBuildLoad2(builder, emitter->ptr, field(code, list, STACK_AREA), "");
    if (aggregate->align > 8) {
        LLVMValueRef padding =
            LLVMBuildNeg(builder, LLVMBuildPtrToInt(builder, from, emitter->i64, ""), "");
        from = emit_byte_offset(code, from,
                                emit_binary_constant(code, LLVMAnd, padding, aggregate->align - 1));
    }
    LLVMBuildMemCpy(builder, to, 1, from, 1, emit_i64(emitter, aggregate->size));
    LLVMBuildStore(builder,
                   emit_byte_offset(code, from, emit_i64(emitter, (aggregate->size + 7) / 8 * 8)),
                   field(code, list, STACK_AREA));
}

static void take_from_registers(Code *code, LLVMValueRef list, const Passing *passing,
                                const IrAggregate *aggregate, LLVMValueRef to)
{
    const Emitter *emitter = code->emitter;
    LLVMBuilderRef builder = code->builder;
    LLVMValueRef saved = LLVMBuildLoad2(builder, emitter->ptr, field(code, list, SAVE_AREA), "");
    LLVMValueRef scalars[2];
    for (int i = 0; i < passing->count; i++) {
        bool is_integer = passing->types[i] == IR_I64;
        LLVMValueRef cursor = field(code, list, is_integer ? INTEGER_OFFSET : VECTOR_OFFSET);
        LLVMValueRef offset = LLVMBuildLoad2(builder, emitter->i32, cursor, "");
        scalars[i] = LLVMBuildLoad2(builder, emit_scalar_type(emitter, passing->types[i]),
                                    emit_byte_offset(code, saved, offset), "");
        LLVMBuildStore(builder, emit_binary_constant(code, LLVMAdd, offset, is_integer ? 8 : 16),
                       cursor);
    }
    abi_pack(code, passing, aggregate, scalars, to);
}

static LLVMValueRef has_room(Code *code, LLVMValueRef list, int cursor, int limit)
{
    LLVMValueRef offset =
        LLVMBuildLoad2(code->builder, code->emitter->i32, field(code, list, cursor), "");
    return LLVMBuildICmp(code->builder, LLVMIntSLE, offset, emit_i32(code->emitter, limit), "");
}

static void take(Code *code, LLVMValueRef list, const IrAggregate *aggregate, LLVMValueRef to)
{
    Passing passing = abi_classify(aggregate, false);
    if (passing.in_memory) {
        take_from_stack(code, list, aggregate, to);
        return;
    }
    LLVMBasicBlockRef in_registers = emit_block(code), on_stack = emit_block(code),
                      done = emit_block(code);
    LLVMValueRef integers_fit =
        has_room(code, list, INTEGER_OFFSET, INTEGER_END - 8 * passing.integer_count);
    LLVMValueRef vectors_fit =
        has_room(code, list, VECTOR_OFFSET, VECTOR_END - 16 * passing.vector_count);
    LLVMBuildCondBr(code->builder, LLVMBuildAnd(code->builder, integers_fit, vectors_fit, ""),
                    in_registers, on_stack);
    LLVMPositionBuilderAtEnd(code->builder, in_registers);
    take_from_registers(code, list, &passing, aggregate, to);
    LLVMBuildBr(code->builder, done);
    LLVMPositionBuilderAtEnd(code->builder, on_stack);
    take_from_stack(code, list, aggregate, to);
    emit_enter(code, done);
}

void abi_va_arg(Code *code, const IrInst *inst)
{
    LLVMValueRef list = emit_value(code, inst->a);
    if (inst->aggregate) {
        take(code, list, inst->aggregate, emit_value(code, inst->b));
        return;
    }
    /* A scalar travels as a struct of one member would. */
    IrField only = {0, inst->dst->type};
    IrAggregate wrapper = {
        .size = ir_type_size(only.type), .align = ir_type_size(only.type), .fields = {&only, 1, 1}};
    LLVMTypeRef type = emit_type(code, only.type, false);
    LLVMValueRef slot = emit_alloca(code, type, 0);
    take(code, list, &wrapper, slot);
    emit_set(code, inst->dst, LLVMBuildLoad2(code->builder, type, slot, ""));
}
