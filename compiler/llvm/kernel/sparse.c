/* The runtime finds each stretch in the set's bits, and the kernel's usual loops run it. A kernel
   that swaps planes must fill the whole of each spare, so it skips only when the set is thin enough
   for copying back to be cheaper. */
#include "llvm/kernel/sparse.h"

#include "llvm/acu/acu.h"
#include "llvm/kernel/kernel.h"
#include "llvm/kernel/planes.h"
#include "llvm/loops.h"
#include "llvm/operations.h"

#include <stddef.h>

/* In units of MplKernel.cost: leaving one stretch and starting the next. */
enum { RESTART_COST = 96, WIDEST_IGNORED_GAP = 8 };

static LLVMValueRef is_partial(const Code *code, LLVMValueRef set)
{
    return LLVMBuildICmp(code->builder, LLVMIntNE, set, emit_i64(code->emitter, MPL_EVERYONE), "");
}

LLVMValueRef emit_choose_domain(Code *acu, const IrKernel *record)
{
    const Emitter *emitter = acu->emitter;
    if (!ir_kernel_skips(record))
        return NULL;
    LLVMValueRef set = record->domain->kind == IR_MACHINE
                           ? emit_machine_load(acu, offsetof(MplMachine, active), emitter->i64)
                           : emit_set_offset(acu, record->domain);
    if (!ir_kernel_swaps(record))
        return set;
    return emit_external_call(acu, "mpl_set_if_thin", emitter->i64,
                              (LLVMValueRef[]){emit_array(acu), set}, 2);
}

static void copy_back(Code *acu, const IrInst *kernel, const IrInst *spill, LLVMValueRef domain)
{
    LLVMValueRef arguments[] = {emit_array(acu),
                                emit_object(acu, spill->a->plane),
                                emit_object(acu, spill->spill.spare),
                                emit_i64(acu->emitter, ir_type_size(spill->a->type)),
                                domain ? domain : emit_value(acu, kernel->a),
                                domain ? NULL : emit_value(acu, kernel->b)};
    emit_external_call(acu, domain ? "mpl_copy_back" : "mpl_copy_rows", acu->emitter->void_type,
                       arguments, COUNT_OF(arguments) - !!domain);
}

static LLVMValueRef leaves_rows_out(Code *acu, const IrInst *kernel)
{
    LLVMValueRef count =
        LLVMBuildSub(acu->builder, emit_value(acu, kernel->b), emit_value(acu, kernel->a), "");
    return LLVMBuildICmp(acu->builder, LLVMIntSLT, count, emit_machine_wide(acu, IR_NYPROC), "");
}

static void swap(Code *acu, const IrInst *spill)
{
    LLVMValueRef old = emit_object(acu, spill->a->plane),
                 spare = emit_object(acu, spill->spill.spare);
    LLVMBuildStore(acu->builder, spare, emit_plane_cell(acu, spill->a->plane));
    LLVMBuildStore(acu->builder, old, emit_plane_cell(acu, spill->spill.spare));
}

void emit_settle_spares(Code *acu, const IrInst *kernel, LLVMValueRef domain)
{
    if (!ir_kernel_swaps(kernel->kernel))
        return;
    Detour detour;
    bool may_copy = domain || kernel->a;
    if (may_copy) {
        detour = emit_detour(acu, domain ? is_partial(acu, domain) : leaves_rows_out(acu, kernel));
        IR_EACH (inst, &kernel->body)
            if (inst->op == IR_SPILL && inst->spill.spare)
                copy_back(acu, kernel, inst, domain);
        emit_detour_otherwise(acu, &detour);
    }
    IR_EACH (inst, &kernel->body)
        if (inst->op == IR_SPILL && inst->spill.spare)
            swap(acu, inst);
    if (may_copy)
        emit_detour_rejoin(acu, &detour);
}

static LLVMValueRef round_down(const Code *code, LLVMValueRef pe, int unit)
{
    return emit_binary_constant(code, LLVMMul, emit_binary_constant(code, LLVMUDiv, pe, unit),
                                unit);
}

/* The sets that the kernel makes have no members among the PEs that it passes over. */
static void clear_subsets(Code *code, LLVMValueRef begin, LLVMValueRef end)
{
    VEC_EACH (subset, code->kernel->record->subsets) {
        LLVMValueRef bits = emit_plane_start(code, emit_object(code, (*subset)->plane));
        LLVMValueRef count = LLVMBuildSub(code->builder, end, begin, "");
        LLVMBuildMemSet(
            code->builder,
            emit_byte_offset(code, bits, emit_binary_constant(code, LLVMLShr, begin, 3)),
            LLVMConstNull(code->emitter->i8), emit_binary_constant(code, LLVMLShr, count, 3), 1);
    }
}

/* Narrows a range to its first stretch. */
static void find_stretch(Code *code, Stretches *range, int unit)
{
    const Emitter *emitter = code->emitter;
    const Kernel *kernel = code->kernel;
    int64_t gap = RESTART_COST / (kernel->cost + 1);
    LLVMValueRef arguments[] = {
        emit_plane_start(code, kernel->domain), range->begin, range->end,
        emit_i64(emitter, gap < WIDEST_IGNORED_GAP ? gap : WIDEST_IGNORED_GAP)};
    LLVMTypeRef pair = LLVMStructTypeInContext(
        emitter->context, (LLVMTypeRef[]){emitter->i64, emitter->i64}, 2, false);
    LLVMValueRef found =
        emit_external_call(code, "mpl_first_stretch", pair, arguments, COUNT_OF(arguments));
    LLVMValueRef begin = LLVMBuildExtractValue(code->builder, found, 0, ""),
                 end = LLVMBuildExtractValue(code->builder, found, 1, "");
    if (kernel->record->exports.count) {
        /* The array's first tile computes them. */
        LLVMValueRef is_first = LLVMBuildIsNull(code->builder, range->begin, "");
        begin = LLVMBuildSelect(code->builder, is_first, range->begin, begin, "");
        end = LLVMBuildSelect(code->builder, is_first, emit_i64(emitter, unit ? unit : MPL_GRAIN),
                              end, "");
    }
    if (unit) {
        begin = round_down(code, begin, unit);
        end = round_down(code, emit_binary_constant(code, LLVMAdd, end, unit - 1), unit);
    }
    clear_subsets(code, range->begin, begin);
    range->begin = begin;
    range->end = end;
}

Stretches emit_stretches_begin(Code *code, LLVMValueRef begin, LLVMValueRef end, int unit)
{
    LLVMBuilderRef builder = code->builder;
    if (!code->kernel->domain)
        return (Stretches){.begin = begin, .end = end};
    LLVMBasicBlockRef before = LLVMGetInsertBlock(builder), some = emit_block(code);
    Stretches stretches = {
        .end = end, .limit = end, .head = emit_block(code), .done = emit_block(code)};
    emit_enter(code, stretches.head);
    stretches.begin = stretches.place = LLVMBuildPhi(builder, code->emitter->i64, "");
    LLVMAddIncoming(stretches.place, &begin, &before, 1);

    Detour detour = emit_detour(code, is_partial(code, code->kernel->domain));
    find_stretch(code, &stretches, unit);
    emit_detour_end(code, &detour);
    stretches.begin = emit_detour_value(code, &detour, stretches.place, stretches.begin);
    stretches.end = emit_detour_value(code, &detour, end, stretches.end);
    LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntSLT, stretches.begin, end, ""), some,
                    stretches.done);
    LLVMMoveBasicBlockAfter(some, LLVMGetInsertBlock(builder));
    LLVMPositionBuilderAtEnd(builder, some);
    return stretches;
}

void emit_stretches_end(Code *code, const Stretches *stretches)
{
    LLVMBuilderRef builder = code->builder;
    if (!stretches->head)
        return;
    LLVMBasicBlockRef last = LLVMGetInsertBlock(builder);
    LLVMValueRef next = stretches->end;
    LLVMAddIncoming(stretches->place, &next, &last, 1);
    LLVMValueRef goes_on = LLVMBuildICmp(builder, LLVMIntSLT, next, stretches->limit, "");
    emit_unrolling(code, LLVMBuildCondBr(builder, goes_on, stretches->head, stretches->done),
                   false);
    LLVMMoveBasicBlockAfter(stretches->done, last);
    LLVMPositionBuilderAtEnd(builder, stretches->done);
}
