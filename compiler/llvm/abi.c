#include "llvm/abi.h"

#include <string.h>

static Passing classify_long_double(const IrAggregate *aggregate, bool is_result)
{
    VEC_EACH (field, aggregate->fields)
        if (field->type != IR_F80 || !is_result)
            return (Passing){.in_memory = true};
    return (Passing){.count = 1, .types = {IR_F80}};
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
        has_long_double |= field->type == IR_F80;
        is_integer[field->offset / 8] |= !ir_type_is_floating(field->type);
    }
    return is_integer[0] && is_integer[1];
}

Passing abi_classify(const IrAggregate *aggregate, bool is_result)
{
    if (aggregate->size > 16)
        return (Passing){.in_memory = true};
    IrType halves[2] = {IR_VOID, IR_VOID};
    VEC_EACH (field, aggregate->fields) {
        if (field->offset % ir_type_size(field->type))
            return (Passing){.in_memory = true};
        if (field->type == IR_F80 && !integers_hide_long_double(aggregate))
            return classify_long_double(aggregate, is_result);
        IrType *half = &halves[field->offset / 8];
        *half = ir_type_is_floating(field->type) && *half != IR_I64 ? IR_F64 : IR_I64;
    }
    Passing passing = {0};
    for (int i = 0; i < 2; i++) {
        if (halves[i] == IR_VOID)
            continue;
        passing.offsets[passing.count] = 8 * i;
        passing.types[passing.count++] = halves[i];
        passing.integer_count += halves[i] == IR_I64;
        passing.vector_count += halves[i] == IR_F64;
    }
    return passing;
}

static LLVMTypeRef result_type(const Emitter *emitter, const Passing *passing)
{
    LLVMTypeRef types[] = {emit_scalar_type(emitter, passing->types[0]),
                           emit_scalar_type(emitter, passing->types[1])};
    return passing->count == 2 ? LLVMStructTypeInContext(emitter->context, types, 2, false)
                               : types[0];
}

/* Takes registers for the argument, or sends the whole of it to the stack. */
static Passing assign_registers(const IrArgument *argument, int *integers, int *vectors)
{
    IrType type = argument->value->type;
    Passing passing = {.count = 1,
                       .types = {type},
                       .integer_count = !ir_type_is_floating(type),
                       .vector_count = type == IR_F32 || type == IR_F64};
    if (argument->aggregate)
        passing = abi_classify(argument->aggregate, false);
    if (*integers + passing.integer_count <= ABI_INTEGER_REGISTERS &&
        *vectors + passing.vector_count <= ABI_VECTOR_REGISTERS) {
        *integers += passing.integer_count;
        *vectors += passing.vector_count;
    } else if (argument->aggregate) {
        passing.in_memory = true;
    }
    return passing.in_memory ? (Passing){.in_memory = true, .count = 1, .types = {IR_PTR}}
                             : passing;
}

Signature abi_signature(const Emitter *emitter, const IrArgumentList *arguments, size_t fixed_count,
                        bool is_variadic, IrType result, const IrAggregate *aggregate_result)
{
    Signature signature = {.arguments = arguments, .aggregate_result = aggregate_result};
    signature.result =
        aggregate_result ? abi_classify(aggregate_result, true) : (Passing){.types = {result}};
    signature.passings = ARENA_ARRAY(emitter->arena, Passing, arguments->count);
    LLVMTypeRef *types = ARENA_ARRAY(emitter->arena, LLVMTypeRef, 2 * arguments->count + 1);
    int count = 0, integers = signature.result.in_memory, vectors = 0;
    if (signature.result.in_memory)
        types[count++] = emitter->ptr;
    for (size_t i = 0; i < arguments->count; i++) {
        const Passing *passing = &signature.passings[i];
        signature.passings[i] = assign_registers(&arguments->items[i], &integers, &vectors);
        for (int j = 0; j < passing->count && i < fixed_count; j++)
            types[count++] = emit_scalar_type(emitter, passing->types[j]);
    }
    signature.type =
        LLVMFunctionType(result_type(emitter, &signature.result), types, count, is_variadic);
    return signature;
}

Signature abi_function_signature(const Emitter *emitter, const IrFunction *function)
{
    const IrArgument *result = &function->result;
    return abi_signature(emitter, &function->parameters, function->parameters.count,
                         function->is_variadic, result->value ? result->value->type : IR_VOID,
                         result->aggregate);
}

static void add_attribute(LLVMValueRef function_or_call, unsigned index, LLVMAttributeRef attribute)
{
    if (LLVMIsAFunction(function_or_call))
        LLVMAddAttributeAtIndex(function_or_call, index, attribute);
    else
        LLVMAddCallSiteAttribute(function_or_call, index, attribute);
}

static LLVMAttributeRef memory_attribute(const Emitter *emitter, const char *name,
                                         const IrAggregate *aggregate)
{
    return LLVMCreateTypeAttribute(emitter->context,
                                   LLVMGetEnumAttributeKindForName(name, strlen(name)),
                                   LLVMArrayType2(emitter->i8, aggregate->size));
}

void abi_add_attributes(const Emitter *emitter, const Signature *signature,
                        LLVMValueRef function_or_call)
{
    unsigned index = 1;
    if (signature->result.in_memory)
        add_attribute(function_or_call, index++,
                      memory_attribute(emitter, "sret", signature->aggregate_result));
    for (size_t i = 0; i < signature->arguments->count; i++) {
        const IrArgument *argument = &signature->arguments->items[i];
        if (signature->passings[i].in_memory) {
            int64_t align = argument->aggregate->align > 8 ? argument->aggregate->align : 8;
            add_attribute(function_or_call, index,
                          memory_attribute(emitter, "byval", argument->aggregate));
            add_attribute(function_or_call, index, emit_attribute(emitter, "align", align));
        } else if (argument->value->type < IR_I32 && !LLVMIsAFunction(function_or_call)) {
            /* Some compilers' functions expect it. Ours do not. */
            add_attribute(function_or_call, index,
                          emit_attribute(emitter, argument->is_signed ? "signext" : "zeroext", 0));
        }
        index += signature->passings[i].count;
    }
}

/* The scalars may reach past the struct's end, so they go through a buffer. */
static LLVMValueRef buffer(const Code *code)
{
    return emit_alloca(code, LLVMArrayType2(code->emitter->i8, 16), 16);
}

void abi_unpack(Code *code, const Passing *passing, const IrAggregate *aggregate,
                LLVMValueRef address, LLVMValueRef *scalars)
{
    const Emitter *emitter = code->emitter;
    LLVMValueRef bytes = buffer(code);
    LLVMBuildMemCpy(code->builder, bytes, 1, address, 1, emit_i64(emitter, aggregate->size));
    for (int i = 0; i < passing->count; i++)
        scalars[i] = emit_load_aligned(
            code, emit_scalar_type(emitter, passing->types[i]),
            emit_byte_offset(code, bytes, emit_i64(emitter, passing->offsets[i])), 8);
}

void abi_pack(Code *code, const Passing *passing, const IrAggregate *aggregate,
              const LLVMValueRef *scalars, LLVMValueRef address)
{
    const Emitter *emitter = code->emitter;
    LLVMValueRef bytes = buffer(code);
    for (int i = 0; i < passing->count; i++)
        emit_store_aligned(code, scalars[i],
                           emit_byte_offset(code, bytes, emit_i64(emitter, passing->offsets[i])),
                           8);
    LLVMBuildMemCpy(code->builder, address, 1, bytes, 1, emit_i64(emitter, aggregate->size));
}
