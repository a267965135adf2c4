/* Walks the structured code, turning its control flow into basic blocks. */
#include "llvm/abi/abi.h"
#include "llvm/acu/acu.h"
#include "llvm/debug/hooks.h"
#include "llvm/kernel/butterflies.h"
#include "llvm/kernel/interior.h"
#include "llvm/kernel/planes.h"
#include "llvm/loops.h"
#include "llvm/operations.h"

static LLVMBasicBlockRef block_of(Code *code, const IrInst *target)
{
    if (!code->blocks[target->id])
        code->blocks[target->id] = emit_block(code);
    return code->blocks[target->id];
}

/* Whatever follows a jump needs a block, though nothing leads there. */
static void after_jump(Code *code)
{
    LLVMPositionBuilderAtEnd(code->builder, emit_block(code));
}

static void emit_if(Code *code, const IrInst *inst)
{
    LLVMBasicBlockRef then = emit_block(code), otherwise = emit_block(code),
                      done = emit_block(code);
    LLVMValueRef branch =
        LLVMBuildCondBr(code->builder, emit_value(code, inst->a), then, otherwise);
    if (inst->branch.is_rare)
        emit_rarely_taken(code, branch);
    LLVMPositionBuilderAtEnd(code->builder, then);
    emit_list(code, &inst->body);
    LLVMBuildBr(code->builder, done);
    LLVMMoveBasicBlockAfter(otherwise, LLVMGetInsertBlock(code->builder));
    LLVMPositionBuilderAtEnd(code->builder, otherwise);
    emit_list(code, &inst->otherwise);
    emit_enter(code, done);
}

static void emit_loop(Code *code, const IrInst *inst)
{
    LLVMBasicBlockRef head = emit_block(code);
    emit_enter(code, head);
    emit_list(code, &inst->body);
    emit_locate(code, inst->location);
    LLVMValueRef back = LLVMBuildBr(code->builder, head);
    if (code->kernel)
        emit_unrolling(code, back, false);
    after_jump(code);
}

static void emit_skip(Code *code, const IrInst *inst)
{
    Kernel *kernel = code->kernel;
    LLVMValueRef set = emit_vector(code, inst->a);
    for (kernel->part = 1; kernel->part < kernel->parts; kernel->part++)
        set = LLVMBuildOr(code->builder, set, emit_vector(code, inst->a), "");
    kernel->part = 0;
    LLVMBasicBlockRef rest = emit_block(code);
    LLVMBuildCondBr(code->builder, emit_any(code, set), rest, block_of(code, inst->target));
    LLVMPositionBuilderAtEnd(code->builder, rest);
}

static void emit_switch(Code *code, const IrInst *inst)
{
    LLVMBuilderRef builder = code->builder;
    LLVMValueRef value = emit_value(code, inst->a);
    LLVMTypeRef type = LLVMTypeOf(value);
    VEC_EACH (entry, inst->cases) {
        if (entry->low == entry->high)
            continue;
        LLVMValueRef span =
            emit_integer(type, (int64_t)((uint64_t)entry->high - (uint64_t)entry->low));
        LLVMValueRef is_inside = LLVMBuildICmp(
            builder, LLVMIntULE, emit_binary_constant(code, LLVMSub, value, entry->low), span, "");
        LLVMBasicBlockRef rest = emit_block(code);
        LLVMBuildCondBr(builder, is_inside, block_of(code, entry->label), rest);
        LLVMPositionBuilderAtEnd(builder, rest);
    }
    LLVMValueRef jump =
        LLVMBuildSwitch(builder, value, block_of(code, inst->target), inst->cases.count);
    VEC_EACH (entry, inst->cases)
        if (entry->low == entry->high)
            LLVMAddCase(jump, emit_integer(type, entry->low), block_of(code, entry->label));
    after_jump(code);
}

/* All jumps to a kernel's blocks and labels are inside it, and its next body gets new ones. */
static void forget_target(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    ((Code *)context)->blocks[inst->id] = NULL;
}

void emit_forget_targets(Code *code, IrList *list)
{
    ir_walk(list, forget_target, code);
}

static void emit_move(Code *code, const IrInst *inst)
{
    LLVMValueRef value = emit_value(code, inst->a);
    if (inst->mask)
        value = LLVMBuildSelect(code->builder, emit_value(code, inst->mask),
                                emit_splat(code, value), emit_value(code, inst->dst), "");
    emit_set(code, inst->dst, value);
}

static void emit_computation(Code *code, const IrInst *inst)
{
    LLVMValueRef simpler = emit_decided_edge(code, inst);
    simpler = simpler ? simpler : emit_column_test(code, inst);
    simpler = simpler ? simpler : emit_tile_bits(code, inst);
    emit_set(code, inst->dst, simpler ? simpler : emit_pure(code, inst));
}

static void emit_operation(Code *code, const IrInst *inst)
{
    /* It may be waiting for a signal handler, or for another thread. */
    if (ir_is_volatile(inst) && !ir_on_pe(inst))
        emit_busy(code, false);
    switch (inst->op) {
    case IR_MOVE: emit_move(code, inst); break;
    case IR_SLIDE: emit_set(code, inst->dst, emit_slide(code, inst)); break;
    case IR_REDUCE: emit_reduce(code, inst); break;
    case IR_SCAN: emit_scan(code, inst); break;
    case IR_FLUSH:
        emit_external_call(code, "mpl_flush", code->emitter->void_type,
                           (LLVMValueRef[]){emit_array(code)}, 1);
        break;
    case IR_CHECK: emit_check(code, inst); break;
    case IR_CALL: (inst->call->is_statement ? emit_debug_statement : emit_call)(code, inst); break;
    case IR_VA_ARG: abi_va_arg(code, inst); break;
    case IR_TRAP: emit_intrinsic(code, "llvm.trap", NULL, 0, NULL, 0); break;
    default:
        if (ir_op_flags(inst->op) & IR_PURE)
            emit_computation(code, inst);
        else
            emit_memory(code, inst);
    }
}

static void emit_for_each_part(Code *code, const IrInst *inst)
{
    Kernel *kernel = code->kernel;
    emit_operation(code, inst);
    if (!kernel || !ir_is_plural(inst))
        return;
    for (kernel->part = 1; kernel->part < kernel->parts; kernel->part++)
        emit_operation(code, inst);
    kernel->part = 0;
}

void emit_list(Code *code, const IrList *list)
{
    IR_EACH (inst, list) {
        emit_locate(code, inst->location);
        switch (inst->op) {
        case IR_BLOCK:
            emit_list(code, &inst->body);
            emit_enter(code, block_of(code, inst));
            break;
        case IR_LABEL: emit_enter(code, block_of(code, inst)); break;
        case IR_EXIT:
        case IR_GOTO:
            LLVMBuildBr(code->builder, block_of(code, inst->target));
            after_jump(code);
            break;
        case IR_IF: emit_if(code, inst); break;
        case IR_LOOP: emit_loop(code, inst); break;
        case IR_SKIP: emit_skip(code, inst); break;
        case IR_SWITCH: emit_switch(code, inst); break;
        case IR_KERNEL: emit_kernel(code, inst); break;
        default: emit_for_each_part(code, inst);
        }
    }
}
