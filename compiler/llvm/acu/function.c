/* A function's entry and exit: parameters, result, and its frame on the PE stack. */
#include "llvm/abi/abi.h"
#include "llvm/acu/acu.h"
#include "llvm/debug/hooks.h"
#include "llvm/operations.h"

#include <stddef.h>
#include <string.h>

void emit_reserve_pe_stack(Code *code, LLVMValueRef top)
{
    const Emitter *emitter = code->emitter;
    LLVMValueRef needed = emit_binary_constant(code, LLVMAdd, top, code->source->outgoing_size);
    LLVMValueRef limit = emit_machine_load(code, offsetof(MplMachine, stack_limit), emitter->i64);
    Detour detour = emit_detour(code, LLVMBuildICmp(code->builder, LLVMIntUGT, needed, limit, ""));
    emit_external_call(code, "mpl_stack_grow", emitter->void_type,
                       (LLVMValueRef[]){emit_site(code), needed}, 2);
    emit_detour_end(code, &detour);
    LLVMBuildStore(code->builder, top, emit_machine_field(code, offsetof(MplMachine, stack_top)));
}

static void take_signature(Code *code)
{
    const Emitter *emitter = code->emitter;
    LLVMValueRef given = emit_machine_load(code, offsetof(MplMachine, signature), emitter->i64);
    Detour detour =
        emit_detour(code, LLVMBuildICmp(code->builder, LLVMIntNE, given,
                                        emit_i64(emitter, (int64_t)code->source->signature), ""));
    emit_fault(code, MPL_FAULT_SIGNATURE, NULL, NULL);
    emit_detour_end(code, &detour);
    LLVMBuildStore(code->builder, emit_i64(emitter, 0),
                   emit_machine_field(code, offsetof(MplMachine, signature)));
}

/* Code for one shape may meet another on an array that mpl_array_new made. */
static void check_shape(Code *code)
{
    const Emitter *emitter = code->emitter;
    int64_t shape = (int64_t)emitter->ir->height << 32 | emitter->ir->width;
    LLVMValueRef found = emit_load_aligned(
        code, emitter->i64, emit_machine_field(code, offsetof(MplMachine, nxproc)), 4);
    Detour detour = emit_detour(
        code, LLVMBuildICmp(code->builder, LLVMIntNE, found, emit_i64(emitter, shape), ""));
    emit_fault(code, MPL_FAULT_SHAPE, NULL, emit_i64(emitter, shape));
    emit_detour_end(code, &detour);
}

/* Calls mpl_enter before anything looks at the machine. Returns the MplEntry, or NULL if the
   function needs none. */
static LLVMValueRef enter(const Code *code)
{
    const Emitter *emitter = code->emitter;
    const IrFunction *function = code->source;
    int flags = (ir_takes_turn(function) ? MPL_ENTRY_TAKES_TURN : 0) |
                (function->uses_pes && !function->signature ? MPL_ENTRY_NEEDS_REST : 0);
    if (!flags && !function->uses_pes)
        return NULL;

    /* The personality answers for one entry in each frame. */
    LLVMValueRef personality = LLVMGetNamedFunction(emitter->module, "mpl_personality");
    LLVMSetPersonalityFn(code->function,
                         personality
                             ? personality
                             : LLVMAddFunction(emitter->module, "mpl_personality",
                                               LLVMFunctionType(emitter->i32, NULL, 0, true)));
    emit_add_attribute(emitter, code->function, "noinline", 0);

    Code prologue = emit_in_prologue(code);
    LLVMValueRef entry =
        emit_alloca(code, LLVMArrayType2(emitter->i8, sizeof(MplEntry)), _Alignof(MplEntry));
    code->frame->array =
        emit_external_call(&prologue, "mpl_enter", emitter->ptr,
                           (LLVMValueRef[]){entry, emit_site(code), emit_i32(emitter, flags)}, 3);
    LLVMAddCallSiteAttribute(code->frame->array, LLVMAttributeReturnIndex,
                             emit_attribute(emitter, "dereferenceable", sizeof(MplMachine)));
    LLVMAddCallSiteAttribute(code->frame->array, LLVMAttributeReturnIndex,
                             emit_attribute(emitter, "align", _Alignof(MplMachine)));
    return entry;
}

void emit_busy(const Code *code, bool is_busy)
{
    if (code->kernel || !code->source->uses_pes)
        return;
    LLVMValueRef store =
        emit_store_aligned(code, emit_integer(code->emitter->i8, is_busy),
                           emit_machine_field(code, offsetof(MplMachine, is_busy)), 1);
    LLVMSetVolatile(store, true);
    LLVMSetOrdering(store, LLVMAtomicOrderingRelease);
}

static LLVMValueRef room_for(Code *code, const IrAggregate *aggregate)
{
    return emit_alloca(code, LLVMArrayType2(code->emitter->i8, aggregate->size), aggregate->align);
}

static void receive_parameters(Code *code, const Signature *signature)
{
    const IrArgument *result = &code->source->result;
    unsigned index = 0;
    if (result->aggregate)
        emit_set(code, result->value,
                 signature->result.in_memory ? LLVMGetParam(code->function, index++)
                                             : room_for(code, result->aggregate));
    for (size_t i = 0; i < signature->arguments->count; i++) {
        const IrArgument *parameter = &signature->arguments->items[i];
        const Passing *passing = &signature->passings[i];
        LLVMValueRef scalars[2] = {0};
        for (int j = 0; j < passing->count; j++)
            scalars[j] = LLVMGetParam(code->function, index++);
        LLVMValueRef value = scalars[0];
        if (parameter->aggregate && !passing->in_memory) {
            value = room_for(code, parameter->aggregate);
            abi_pack(code, passing, parameter->aggregate, scalars, value);
        }
        emit_set(code, parameter->value, value);
    }
}

static void return_result(Code *code, const Signature *signature)
{
    const IrArgument *result = &code->source->result;
    if (result->value && !result->aggregate) {
        LLVMBuildRet(code->builder, emit_value(code, result->value));
    } else if (!signature->result.count) {
        LLVMBuildRetVoid(code->builder);
    } else {
        LLVMValueRef scalars[2];
        abi_unpack(code, &signature->result, result->aggregate, emit_value(code, result->value),
                   scalars);
        if (signature->result.count == 1)
            LLVMBuildRet(code->builder, scalars[0]);
        else
            LLVMBuildAggregateRet(code->builder, scalars, 2);
    }
}

static void mark_function(const Emitter *emitter, const IrFunction *function,
                          const Signature *signature, LLVMValueRef value)
{
    abi_add_attributes(emitter, signature, value);
    const IrArgument *result = &function->result;
    if (result->value && result->value->type < IR_I32)
        LLVMAddAttributeAtIndex(
            value, LLVMAttributeReturnIndex,
            emit_attribute(emitter, result->is_signed ? "signext" : "zeroext", 0));
    if (function->is_noinline || function->calls_setjmp)
        emit_add_attribute(emitter, value, "noinline", 0);
}

void emit_function(Emitter *emitter, IrFunction *function)
{
    Arena scratch = {0};
    ir_number(function);
    Signature signature = abi_function_signature(emitter, function);
    Code code = emit_code_begin(emitter, emit_global(emitter, function->object));
    code.source = function;
    code.frame = &(Frame){0};
    code.temps = ARENA_ARRAY(&scratch, Binding, function->temp_count);
    code.variables = ARENA_ARRAY(&scratch, Binding, function->variables.count);
    code.loops_by_variable = ARENA_ARRAY(&scratch, const IrInst *, function->variables.count);
    code.blocks = ARENA_ARRAY(&scratch, LLVMBasicBlockRef, function->inst_count);
    mark_function(emitter, function, &signature, code.function);
    emit_debug_function(&code, function->object->name, function->location);

    LLVMValueRef entry = enter(&code);
    receive_parameters(&code, &signature);
    if (entry && emitter->ir->width)
        check_shape(&code);
    if (function->signature)
        take_signature(&code);
    if (function->frame_size || function->outgoing_size || function->moves_pe_stack) {
        Code prologue = emit_in_prologue(&code);
        code.frame->offset =
            emit_machine_load(&prologue, offsetof(MplMachine, stack_top), emitter->i64);
        emit_reserve_pe_stack(
            &code, emit_binary_constant(&code, LLVMAdd, code.frame->offset, function->frame_size));
    }
    emit_list(&code, &function->body);
    emit_debug_variables(&code);
    if (entry)
        emit_external_call(&code, "mpl_leave", emitter->void_type, &entry, 1);
    return_result(&code, &signature);
    emit_code_end(&code);
    arena_free(&scratch);
}
