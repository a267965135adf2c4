/* The System V calling convention for x86-64. A struct travels in memory, or as up to two scalars
   that each hold eight of its bytes. */
#include "llvm/abi/abi.h"
#include "llvm/helpers.h"

enum { INTEGER_REGISTERS = 6, VECTOR_REGISTERS = 8 };

/* The fields of a va_list, and the layout of the area where a function saves its registers. */
enum { INTEGER_OFFSET = 0, VECTOR_OFFSET = 4, STACK_AREA = 8, SAVE_AREA = 16 };
enum { INTEGER_END = 8 * INTEGER_REGISTERS, VECTOR_END = INTEGER_END + 16 * VECTOR_REGISTERS };

static Passing in_memory(const IrAggregate *aggregate)
{
    return (Passing){.in_memory = true,
                     .is_copied_to_stack = true,
                     .stack_align = aggregate->align > 8 ? aggregate->align : 8};
}

static Passing classify_long_double(const Emitter *emitter, const IrAggregate *aggregate,
                                    bool is_result)
{
    VEC_EACH (field, aggregate->fields)
        if (field->type != IR_LONG_DOUBLE || !is_result)
            return in_memory(aggregate);
    return (Passing){.count = 1, .types = {emit_scalar_type(emitter, IR_LONG_DOUBLE)}};
}

/* In a union, integers that share both halves with a long double win over it. */
static bool integers_hide_long_double(const IrAggregate *aggregate)
{
    bool is_integer[2] = {false, false};
    bool has_long_double = false;
    VEC_EACH (field, aggregate->fields) {
        bool is_vector = field->type == IR_F32 || field->type == IR_F64;
        if (is_vector && has_long_double && !is_integer[field->offset / 8])
            return false;
        has_long_double |= field->type == IR_LONG_DOUBLE;
        is_integer[field->offset / 8] |= !ir_type_is_floating(field->type);
    }
    return is_integer[0] && is_integer[1];
}

static Passing classify_struct(const Emitter *emitter, const IrAggregate *aggregate, bool is_result)
{
    if (aggregate->size > 16)
        return in_memory(aggregate);
    IrType halves[2] = {IR_VOID, IR_VOID};
    VEC_EACH (field, aggregate->fields) {
        if (field->offset % ir_type_size(field->type))
            return in_memory(aggregate);
        if (field->type == IR_LONG_DOUBLE && !integers_hide_long_double(aggregate))
            return classify_long_double(emitter, aggregate, is_result);
        IrType *half = &halves[field->offset / 8];
        *half = ir_type_is_floating(field->type) && *half != IR_I64 ? IR_F64 : IR_I64;
    }
    Passing passing = {0};
    for (int i = 0; i < 2; i++) {
        if (halves[i] == IR_VOID)
            continue;
        passing.offsets[passing.count] = 8 * i;
        passing.types[passing.count++] = emit_scalar_type(emitter, halves[i]);
    }
    return passing;
}

typedef struct Registers {
    int integers, vectors;
} Registers;

static Registers registers_for(const Emitter *emitter, const Passing *passing)
{
    int integers = 0;
    for (int i = 0; i < passing->count; i++)
        integers += passing->types[i] == emitter->i64;
    return (Registers){integers, passing->count - integers};
}

/* A struct that finds too few registers goes to the stack whole, where LLVM would split it. */
static void classify(const Emitter *emitter, Signature *signature)
{
    if (signature->aggregate_result)
        signature->result = classify_struct(emitter, signature->aggregate_result, true);
    Registers left = {INTEGER_REGISTERS - signature->result.in_memory, VECTOR_REGISTERS};
    for (size_t i = 0; i < signature->arguments->count; i++) {
        const IrArgument *argument = &signature->arguments->items[i];
        IrType type = argument->value->type;
        Registers wanted = {!ir_type_is_floating(type), type == IR_F32 || type == IR_F64};
        if (argument->aggregate) {
            signature->passings[i] = classify_struct(emitter, argument->aggregate, false);
            wanted = registers_for(emitter, &signature->passings[i]);
        }
        if (wanted.integers <= left.integers && wanted.vectors <= left.vectors)
            left = (Registers){left.integers - wanted.integers, left.vectors - wanted.vectors};
        else if (argument->aggregate)
            signature->passings[i] = in_memory(argument->aggregate);
    }
}

static void take_from_registers(Code *code, LLVMValueRef list, const Passing *passing,
                                const IrAggregate *aggregate, LLVMValueRef to)
{
    const Emitter *emitter = code->emitter;
    LLVMBuilderRef builder = code->builder;
    LLVMValueRef saved = LLVMBuildLoad2(builder, emitter->ptr, abi_at(code, list, SAVE_AREA), "");
    LLVMValueRef pieces[ABI_MAX_PIECES] = {0};
    for (int i = 0; i < passing->count; i++) {
        bool is_integer = passing->types[i] == emitter->i64;
        LLVMValueRef cursor = abi_at(code, list, is_integer ? INTEGER_OFFSET : VECTOR_OFFSET);
        LLVMValueRef offset = LLVMBuildLoad2(builder, emitter->i32, cursor, "");
        pieces[i] =
            LLVMBuildLoad2(builder, passing->types[i], emit_byte_offset(code, saved, offset), "");
        LLVMBuildStore(builder, emit_binary_constant(code, LLVMAdd, offset, is_integer ? 8 : 16),
                       cursor);
    }
    abi_pack(code, passing, aggregate, pieces, to);
}

static LLVMValueRef has_room(Code *code, LLVMValueRef list, int cursor, int limit)
{
    LLVMValueRef offset =
        LLVMBuildLoad2(code->builder, code->emitter->i32, abi_at(code, list, cursor), "");
    return LLVMBuildICmp(code->builder, LLVMIntSLE, offset, emit_i32(code->emitter, limit), "");
}

static void take(Code *code, LLVMValueRef list, const IrAggregate *aggregate, LLVMValueRef to)
{
    Passing passing = classify_struct(code->emitter, aggregate, false);
    LLVMValueRef stack = abi_at(code, list, STACK_AREA);
    if (passing.in_memory) {
        abi_take_from_stack(code, stack, aggregate->size, aggregate->align, to);
        return;
    }
    LLVMBasicBlockRef in_registers = emit_block(code), on_stack = emit_block(code),
                      done = emit_block(code);
    Registers wanted = registers_for(code->emitter, &passing);
    LLVMValueRef integers_fit =
        has_room(code, list, INTEGER_OFFSET, INTEGER_END - 8 * wanted.integers);
    LLVMValueRef vectors_fit =
        has_room(code, list, VECTOR_OFFSET, VECTOR_END - 16 * wanted.vectors);
    LLVMBuildCondBr(code->builder, LLVMBuildAnd(code->builder, integers_fit, vectors_fit, ""),
                    in_registers, on_stack);
    LLVMPositionBuilderAtEnd(code->builder, in_registers);
    take_from_registers(code, list, &passing, aggregate, to);
    LLVMBuildBr(code->builder, done);
    LLVMPositionBuilderAtEnd(code->builder, on_stack);
    abi_take_from_stack(code, stack, aggregate->size, aggregate->align, to);
    emit_enter(code, done);
}

const Convention abi_sysv = {classify, take};
