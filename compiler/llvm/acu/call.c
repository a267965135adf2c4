/* Calls, and the runtime state that they carry: the active set and the plural signature. */
#include "llvm/abi/abi.h"
#include "llvm/acu/acu.h"
#include "llvm/kernel/planes.h"
#include "llvm/operations.h"

#include <stddef.h>

static LLVMValueRef callee_of(Code *code, const IrInst *inst, LLVMTypeRef type)
{
    if (inst->call->callee->kind != IR_ADDRESS || inst->call->callee->object->storage != IR_CODE)
        return emit_value(code, inst->call->callee);
    return emit_declare_function(code->emitter, inst->call->callee->object, type);
}

/* The callee may change a struct that it gets by address, and LLVM takes one that it is to copy to
   be as aligned as the stack. */
static LLVMValueRef aligned_copy(Code *code, const IrAggregate *aggregate, LLVMValueRef address)
{
    LLVMValueRef copy = emit_alloca(code, LLVMArrayType2(code->emitter->i8, aggregate->size),
                                    aggregate->align > 8 ? aggregate->align : 8);
    LLVMBuildMemCpy(code->builder, copy, 1, address, 1, emit_i64(code->emitter, aggregate->size));
    return copy;
}

static size_t gather_arguments(Code *code, const IrInst *inst, const Signature *signature,
                               LLVMValueRef *values)
{
    size_t count = 0;
    if (signature->result.in_memory)
        values[count++] = emit_value(code, inst->call->result_address);
    for (size_t i = 0; i < signature->arguments->count; i++) {
        const IrArgument *argument = &signature->arguments->items[i];
        const Passing *passing = &signature->passings[i];
        LLVMValueRef value = emit_value(code, argument->value);
        if (argument->aggregate && !passing->in_memory)
            abi_unpack(code, passing, argument->aggregate, value, values + count);
        else
            values[count] =
                argument->aggregate ? aligned_copy(code, argument->aggregate, value) : value;
        count += passing->count;
    }
    return count;
}

static void receive_result(Code *code, const IrInst *inst, const Signature *signature,
                           LLVMValueRef call)
{
    if (inst->dst) {
        emit_set(code, inst->dst, call);
    } else if (inst->call->result && signature->result.count) {
        LLVMValueRef pieces[ABI_MAX_PIECES] = {call};
        for (int i = 0; i < signature->result.count && signature->result.count > 1; i++)
            pieces[i] = LLVMBuildExtractValue(code->builder, call, i, "");
        abi_pack(code, &signature->result, inst->call->result, pieces,
                 emit_value(code, inst->call->result_address));
    }
}

static void call_by_convention(Code *code, const IrInst *inst)
{
    const Emitter *emitter = code->emitter;
    const IrCall *call = inst->call;
    Signature signature =
        abi_signature(emitter, &call->arguments, call->fixed_count, call->is_variadic,
                      inst->dst ? inst->dst->type : IR_VOID, call->result);
    LLVMValueRef *values =
        ARENA_ARRAY(emitter->arena, LLVMValueRef, ABI_MAX_PIECES * call->arguments.count + 1);
    size_t count = gather_arguments(code, inst, &signature, values);
    LLVMValueRef result = LLVMBuildCall2(code->builder, signature.type,
                                         callee_of(code, inst, signature.type), values, count, "");
    abi_add_attributes(emitter, &signature, result);
    receive_result(code, inst, &signature, result);
}

LLVMValueRef emit_set_offset(Code *code, const IrValue *set)
{
    return set->kind == IR_MACHINE ? emit_i64(code->emitter, MPL_EVERYONE)
                                   : emit_object(code, set->plane);
}

/* A function that expects these plural parts clears the signature. */
static void check_signature_taken(Code *code)
{
    LLVMValueRef left =
        emit_machine_load(code, offsetof(MplMachine, signature), code->emitter->i64);
    Detour detour = emit_detour(code, LLVMBuildIsNotNull(code->builder, left, ""));
    emit_fault(code, MPL_FAULT_SIGNATURE, NULL, NULL);
    emit_detour_end(code, &detour);
}

/* A longjmp skips the code that would have put these back. */
static void call_returning_twice(Code *code, const IrInst *inst)
{
    const Emitter *emitter = code->emitter;
    static const size_t fields[] = {offsetof(MplMachine, active), offsetof(MplMachine, stack_top)};
    LLVMValueRef saved[COUNT_OF(fields)];
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        saved[i] = emit_alloca(code, emitter->i64, 0);
        LLVMSetVolatile(LLVMBuildStore(code->builder,
                                       emit_machine_load(code, fields[i], emitter->i64), saved[i]),
                        true);
    }
    call_by_convention(code, inst);
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        LLVMValueRef value = LLVMBuildLoad2(code->builder, emitter->i64, saved[i], "");
        LLVMSetVolatile(value, true);
        LLVMBuildStore(code->builder, value, emit_machine_field(code, fields[i]));
    }
    if (code->source->uses_pes)
        emit_external_call(code, "mpl_discard", emitter->void_type,
                           (LLVMValueRef[]){emit_array(code)}, 1);
}

void emit_call(Code *code, const IrInst *inst)
{
    const Emitter *emitter = code->emitter;
    const IrCall *call = inst->call;
    LLVMValueRef callers = NULL;
    emit_busy(code, call->signature);
    if (inst->mask) {
        callers = emit_machine_load(code, offsetof(MplMachine, active), emitter->i64);
        LLVMBuildStore(code->builder, emit_set_offset(code, inst->mask),
                       emit_machine_field(code, offsetof(MplMachine, active)));
    }
    if (call->signature)
        LLVMBuildStore(code->builder, emit_i64(emitter, (int64_t)call->signature),
                       emit_machine_field(code, offsetof(MplMachine, signature)));
    if (call->is_library || call->signature)
        LLVMBuildStore(code->builder, emit_site(code),
                       emit_machine_field(code, offsetof(MplMachine, call_site)));

    if (ir_callee(inst) && ir_callee(inst)->returns_twice)
        call_returning_twice(code, inst);
    else
        call_by_convention(code, inst);

    if (call->signature && !call->is_library)
        check_signature_taken(code);
    if (callers)
        LLVMBuildStore(code->builder, callers,
                       emit_machine_field(code, offsetof(MplMachine, active)));
}
