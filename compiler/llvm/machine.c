/* The array that the code runs on, and its state. */
#include "llvm/acu/acu.h"
#include "llvm/kernel/kernel.h"
#include "llvm/kernel/planes.h"
#include "llvm/operations.h"

#include "ir/build.h"

#include <stddef.h>
#include <string.h>

static LLVMValueRef current_array(const Code *code)
{
    const Emitter *emitter = code->emitter;
    LLVMValueRef current = LLVMGetNamedGlobal(emitter->module, "mpl_current");
    if (!current) {
        current = LLVMAddGlobal(emitter->module, emitter->ptr, "mpl_current");
        LLVMSetThreadLocalMode(current, LLVMInitialExecTLSModel);
    }
    return emit_tagged(code, LLVMBuildLoad2(code->prologue, emitter->ptr, current, ""),
                       emit_fixed_tag(code));
}

LLVMValueRef emit_array(const Code *code)
{
    if (code->kernel)
        return LLVMGetParam(code->function, KERNEL_ARRAY);
    if (!code->frame->array)
        code->frame->array = current_array(code);
    return code->frame->array;
}

bool emit_is_apart(const Code *code)
{
    return !code->kernel && code->emitter->ir->backend != MPL_ON_THREADS;
}

LLVMValueRef emit_machine_field(const Code *code, size_t offset)
{
    Code prologue = emit_in_prologue(code);
    return emit_byte_offset(&prologue, emit_array(code), emit_i64(code->emitter, (int64_t)offset));
}

/* Nothing there changes while a kernel runs. */
LLVMValueRef emit_machine_load(const Code *code, size_t offset, LLVMTypeRef type)
{
    LLVMValueRef load = LLVMBuildLoad2(code->kernel ? code->prologue : code->builder, type,
                                       emit_machine_field(code, offset), "");
    return offset < offsetof(MplMachine, active) ? emit_tagged(code, load, emit_fixed_tag(code))
                                                 : load;
}

LLVMValueRef emit_static_cell(const Code *code, const IrObject *object)
{
    Emitter *emitter = code->emitter;
    LLVMValueRef number =
        LLVMBuildLoad2(code->builder, emitter->i64, emit_global(emitter, object), "");
    LLVMSetMetadata(
        number,
        LLVMGetMDKindIDInContext(emitter->context, "invariant.load", strlen("invariant.load")),
        LLVMMDNodeInContext(emitter->context, NULL, 0));
    return LLVMBuildGEP2(code->builder, emitter->i64,
                         emit_machine_load(code, offsetof(MplMachine, cells), emitter->ptr),
                         &number, 1, "");
}

static LLVMValueRef singular_value(const Code *code, IrMachine which)
{
    const Emitter *emitter = code->emitter;
    IrValue *fixed = ir_machine(&(IrBuilder){.module = emitter->ir}, which);
    LLVMTypeRef type = emit_scalar_type(emitter, fixed->type);
    if (fixed->kind == IR_CONSTANT)
        return emit_integer(type, fixed->integer);
    if (which == IR_STRIDE || which == IR_MEMORY)
        return emit_machine_load(
            code, which == IR_STRIDE ? offsetof(MplMachine, stride) : offsetof(MplMachine, memory),
            type);
    return emit_machine_load(
        code, offsetof(MplMachine, nproc) + sizeof(int32_t) * (which - IR_NPROC), type);
}

LLVMValueRef emit_machine_wide(Code *code, IrMachine which)
{
    return LLVMBuildZExt(code->builder, emit_machine(code, which), code->emitter->i64, "");
}

LLVMValueRef emit_machine(Code *code, IrMachine which)
{
    bool is_plural = (which >= IR_IPROC && which <= IR_IYPROC) || which >= IR_EVERYONE;
    return is_plural ? emit_plural_machine(code, which) : singular_value(code, which);
}
