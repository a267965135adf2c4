/* AArch64's calling convention, AAPCS64. A struct in registers is one piece, an array, which LLVM
   keeps together in neighbouring registers or else on the stack. */
#include "llvm/abi/abi.h"
#include "llvm/helpers.h"

/* The fields of a va_list. An offset counts up to zero, from below the top of its saved registers.
 */
enum { STACK = 0, GENERAL_TOP = 8, VECTOR_TOP = 16, GENERAL_OFFSET = 24, VECTOR_OFFSET = 28 };

/* The vector registers that a struct takes, one for each scalar; 0 if it is not of that kind. */
static int64_t vector_count(const IrAggregate *aggregate)
{
    if (!aggregate->is_homogeneous || !aggregate->fields.count)
        return 0;
    int64_t count = aggregate->size / ir_type_size(aggregate->fields.items[0].type);
    return count <= 4 ? count : 0;
}

static bool goes_by_address(const IrAggregate *aggregate)
{
    return aggregate->size > 16 && !vector_count(aggregate);
}

static int64_t slot_align(const IrAggregate *aggregate)
{
    return aggregate->member_align >= 16 ? 16 : 8;
}

static Passing classify_struct(const Emitter *emitter, const IrAggregate *aggregate)
{
    if (goes_by_address(aggregate))
        return (Passing){.in_memory = true};
    if (aggregate->size == 0)
        return (Passing){0};
    if (vector_count(aggregate)) {
        LLVMTypeRef scalar = emit_scalar_type(emitter, aggregate->fields.items[0].type);
        return (Passing){.count = 1,
                         .types = {LLVMArrayType2(scalar, vector_count(aggregate))},
                         .stack_align = slot_align(aggregate)};
    }
    /* LLVM starts a 128-bit integer at an even register, as such a struct must. */
    return (Passing){.count = 1,
                     .types = {slot_align(aggregate) == 16
                                   ? LLVMInt128TypeInContext(emitter->context)
                                   : LLVMArrayType2(emitter->i64, (aggregate->size + 7) / 8)}};
}

static void classify(const Emitter *emitter, Signature *signature)
{
    if (signature->aggregate_result)
        signature->result = classify_struct(emitter, signature->aggregate_result);
    for (size_t i = 0; i < signature->arguments->count; i++)
        if (signature->arguments->items[i].aggregate)
            signature->passings[i] =
                classify_struct(emitter, signature->arguments->items[i].aggregate);
}

/* Each scalar of a struct in vector registers has 16 bytes to itself. */
static void copy_from_registers(Code *code, const IrAggregate *aggregate, LLVMValueRef from,
                                LLVMValueRef to)
{
    int64_t vectors = vector_count(aggregate), count = vectors ? vectors : 1;
    int64_t size = aggregate->size / count;
    for (int64_t i = 0; i < count; i++)
        LLVMBuildMemCpy(code->builder, abi_at(code, to, i * size), 1, abi_at(code, from, 16 * i), 1,
                        emit_i64(code->emitter, size));
}

static void take_by_value(Code *code, LLVMValueRef list, const IrAggregate *aggregate,
                          LLVMValueRef to)
{
    const Emitter *emitter = code->emitter;
    LLVMBuilderRef builder = code->builder;
    int64_t vectors = vector_count(aggregate), align = slot_align(aggregate);
    LLVMValueRef cursor = abi_at(code, list, vectors ? VECTOR_OFFSET : GENERAL_OFFSET);
    LLVMValueRef start = LLVMBuildLoad2(builder, emitter->i32, cursor, "");
    start = emit_binary_constant(code, LLVMAnd,
                                 emit_binary_constant(code, LLVMAdd, start, align - 1), -align);
    LLVMValueRef end = emit_binary_constant(code, LLVMAdd, start,
                                            vectors ? 16 * vectors : (aggregate->size + 7) / 8 * 8);
    /* Once an argument does not fit, no later one of its kind comes from a register. */
    LLVMBuildStore(builder, end, cursor);

    LLVMBasicBlockRef in_registers = emit_block(code), on_stack = emit_block(code),
                      done = emit_block(code);
    LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntSLE, end, emit_i32(emitter, 0), ""),
                    in_registers, on_stack);
    LLVMPositionBuilderAtEnd(builder, in_registers);
    LLVMValueRef top = LLVMBuildLoad2(builder, emitter->ptr,
                                      abi_at(code, list, vectors ? VECTOR_TOP : GENERAL_TOP), "");
    copy_from_registers(code, aggregate, emit_byte_offset(code, top, start), to);
    LLVMBuildBr(builder, done);
    LLVMPositionBuilderAtEnd(builder, on_stack);
    abi_take_from_stack(code, abi_at(code, list, STACK), aggregate->size, align, to);
    emit_enter(code, done);
}

static void take(Code *code, LLVMValueRef list, const IrAggregate *aggregate, LLVMValueRef to)
{
    const Emitter *emitter = code->emitter;
    if (goes_by_address(aggregate)) {
        LLVMValueRef address = emit_alloca(code, emitter->ptr, 0);
        take_by_value(code, list, &(IrAggregate){.size = 8}, address);
        LLVMBuildMemCpy(code->builder, to, 1,
                        LLVMBuildLoad2(code->builder, emitter->ptr, address, ""), 1,
                        emit_i64(emitter, aggregate->size));
    } else if (aggregate->size) {
        take_by_value(code, list, aggregate, to);
    }
}

const Convention abi_aapcs = {classify, take};
