/* Prefetches for the kernels that passes/kernels/streams.c chose. They are added after LLVM's
   optimiser, so that they hinder nothing, and only the accesses that remain get one. */
#include "llvm/kernel/kernel.h"
#include "llvm/kernel/planes.h"

/* Into the second-level cache: the first has too few slots for misses in flight. */
enum { BYTES_AHEAD = 768, FOR_READING = 0, SECOND_LEVEL = 2, DATA_CACHE = 1 };

static const char prefetch_mark[] = "mpl-prefetch";

void emit_prefetch(const Code *code, LLVMValueRef address)
{
    Emitter *emitter = code->emitter;
    LLVMValueRef arguments[] = {address, emit_i32(emitter, FOR_READING),
                                emit_i32(emitter, SECOND_LEVEL), emit_i32(emitter, DATA_CACHE)};
    emit_intrinsic(code, "llvm.prefetch", &emitter->ptr, 1, arguments, COUNT_OF(arguments));
}

void emit_mark_for_prefetch(LLVMValueRef kernel)
{
    emit_mark(kernel, prefetch_mark);
}

/* The address of a load, store or masked store of a whole vector; else NULL. */
static LLVMValueRef stream_address(const Emitter *emitter, LLVMValueRef inst)
{
    if (!emit_is_tagged(emitter, inst))
        return NULL;
    bool is_load = LLVMIsALoadInst(inst);
    LLVMValueRef address = LLVMGetOperand(inst, is_load ? 0 : 1);
    bool is_vector = emit_is_vector(is_load ? inst : LLVMGetOperand(inst, 0));
    return is_vector && LLVMTypeOf(address) == emitter->ptr ? address : NULL;
}

static void prefetch_block(const Code *code, LLVMBasicBlockRef block)
{
    Emitter *emitter = code->emitter;
    Map seen = {0};
    for (LLVMValueRef inst = LLVMGetFirstInstruction(block); inst;
         inst = LLVMGetNextInstruction(inst)) {
        LLVMValueRef address = stream_address(emitter, inst);
        if (!address)
            continue;
        const char *name = arena_printf(emitter->arena, "%p", (void *)address);
        if (map_get(&seen, name))
            continue;
        map_put(emitter->arena, &seen, name, address);
        LLVMPositionBuilderBefore(code->builder, inst);
        emit_prefetch(code, emit_byte_offset(code, address, emit_i64(emitter, BYTES_AHEAD)));
    }
}

void emit_prefetches(Emitter *emitter)
{
    Code code = {.emitter = emitter, .builder = LLVMCreateBuilderInContext(emitter->context)};
    for (LLVMValueRef function = LLVMGetFirstFunction(emitter->module); function;
         function = LLVMGetNextFunction(function)) {
        if (!emit_has_mark(function, prefetch_mark))
            continue;
        for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
             block = LLVMGetNextBasicBlock(block))
            prefetch_block(&code, block);
    }
    LLVMDisposeBuilder(code.builder);
}
