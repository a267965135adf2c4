/* Starts and ends an LLVM function, for the ACU or for a kernel. */
#include "llvm/helpers.h"

#include <string.h>

static void add_text_attribute(const Emitter *emitter, LLVMValueRef function, const char *name,
                               const char *value)
{
    LLVMAddAttributeAtIndex(
        function, LLVMAttributeFunctionIndex,
        LLVMCreateStringAttribute(emitter->context, name, strlen(name), value, strlen(value)));
}

Code emit_code_begin(Emitter *emitter, LLVMValueRef function)
{
    enum { ASYNCHRONOUS = 2 };
    add_text_attribute(emitter, function, "target-cpu", emitter->target->cpu);
    add_text_attribute(emitter, function, "target-features", emitter->target->features);
    add_text_attribute(emitter, function, "probe-stack", "inline-asm");
    emit_add_attribute(emitter, function, "uwtable", ASYNCHRONOUS);
    if (emitter->options->level == 0)
        add_text_attribute(emitter, function, "frame-pointer", "all");

    Code code = {.emitter = emitter,
                 .function = function,
                 .builder = LLVMCreateBuilderInContext(emitter->context),
                 .prologue = LLVMCreateBuilderInContext(emitter->context)};
    LLVMBasicBlockRef entry = emit_block(&code), start = emit_block(&code);
    LLVMPositionBuilderAtEnd(code.prologue, entry);
    LLVMPositionBuilderBefore(code.prologue, LLVMBuildBr(code.prologue, start));
    LLVMPositionBuilderAtEnd(code.builder, start);
    return code;
}

void emit_code_end(Code *code)
{
    LLVMDisposeBuilder(code->builder);
    LLVMDisposeBuilder(code->prologue);
}
