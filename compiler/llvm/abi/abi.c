#include "llvm/abi/abi.h"

#include "llvm/helpers.h"

#include <string.h>

/* Four long doubles, on AArch64. */
enum { LARGEST_IN_PIECES = 64 };

static LLVMTypeRef result_type(const Emitter *emitter, Passing *passing)
{
    if (passing->count > 1)
        return LLVMStructTypeInContext(emitter->context, passing->types, passing->count, false);
    return passing->types[0] ? passing->types[0] : emitter->void_type;
}

Signature abi_signature(const Emitter *emitter, const IrArgumentList *arguments, size_t fixed_count,
                        bool is_variadic, IrType result, const IrAggregate *aggregate_result)
{
    Signature signature = {.arguments = arguments,
                           .aggregate_result = aggregate_result,
                           .result.types = {emit_scalar_type(emitter, result)},
                           .passings = ARENA_ARRAY(emitter->arena, Passing, arguments->count)};
    abi_convention()->classify(emitter, &signature);

    LLVMTypeRef *types =
        ARENA_ARRAY(emitter->arena, LLVMTypeRef, ABI_MAX_PIECES * arguments->count + 1);
    int count = 0;
    if (signature.result.in_memory)
        types[count++] = emitter->ptr;
    for (size_t i = 0; i < arguments->count; i++) {
        Passing *passing = &signature.passings[i];
        if (passing->in_memory || !arguments->items[i].aggregate) {
            passing->count = 1;
            passing->types[0] = emit_scalar_type(emitter, arguments->items[i].value->type);
        }
        for (int j = 0; j < passing->count && i < fixed_count; j++)
            types[count++] = passing->types[j];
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
        const Passing *passing = &signature->passings[i];
        if (passing->is_copied_to_stack) {
            add_attribute(function_or_call, index,
                          memory_attribute(emitter, "byval", argument->aggregate));
            add_attribute(function_or_call, index,
                          emit_attribute(emitter, "align", passing->stack_align));
        } else if (passing->stack_align) {
            add_attribute(function_or_call, index,
                          emit_attribute(emitter, "alignstack", passing->stack_align));
        } else if (argument->value->type < IR_I32 && !LLVMIsAFunction(function_or_call)) {
            /* Some compilers' functions expect it. Ours do not. */
            add_attribute(function_or_call, index,
                          emit_attribute(emitter, argument->is_signed ? "signext" : "zeroext", 0));
        }
        index += passing->count;
    }
}

/* The pieces may reach past the struct's end, so they go through a buffer. */
static LLVMValueRef buffer(const Code *code)
{
    return emit_alloca(code, LLVMArrayType2(code->emitter->i8, LARGEST_IN_PIECES), 16);
}

void abi_unpack(Code *code, const Passing *passing, const IrAggregate *aggregate,
                LLVMValueRef address, LLVMValueRef *pieces)
{
    const Emitter *emitter = code->emitter;
    LLVMValueRef bytes = buffer(code);
    LLVMBuildMemCpy(code->builder, bytes, 1, address, 1, emit_i64(emitter, aggregate->size));
    for (int i = 0; i < passing->count; i++)
        pieces[i] =
            emit_load_aligned(code, passing->types[i], abi_at(code, bytes, passing->offsets[i]), 8);
}

void abi_pack(Code *code, const Passing *passing, const IrAggregate *aggregate,
              const LLVMValueRef *pieces, LLVMValueRef address)
{
    const Emitter *emitter = code->emitter;
    LLVMValueRef bytes = buffer(code);
    for (int i = 0; i < passing->count; i++)
        emit_store_aligned(code, pieces[i], abi_at(code, bytes, passing->offsets[i]), 8);
    LLVMBuildMemCpy(code->builder, address, 1, bytes, 1, emit_i64(emitter, aggregate->size));
}
