/* The runtime's state. */
#include "llvm/kernel/kernel.h"
#include "llvm/operations.h"

#include "ir/build.h"

#include <stddef.h>

LLVMValueRef emit_machine_field(const Code *code, size_t offset)
{
    const Emitter *emitter = code->emitter;
    LLVMValueRef machine = LLVMGetNamedGlobal(emitter->module, "mpl_machine");
    if (!machine) {
        machine = LLVMAddGlobal(emitter->module, LLVMArrayType2(emitter->i8, sizeof(MplMachine)),
                                "mpl_machine");
        LLVMSetAlignment(machine, _Alignof(MplMachine));
    }
    return emit_byte_offset(code, machine, emit_i64(emitter, (int64_t)offset));
}

/* Nothing there changes while a kernel runs. */
LLVMValueRef emit_machine_load(const Code *code, size_t offset, LLVMTypeRef type)
{
    return LLVMBuildLoad2(code->kernel ? code->prologue : code->builder, type,
                          emit_machine_field(code, offset), "");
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
