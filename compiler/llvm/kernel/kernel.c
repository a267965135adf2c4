/* A kernel becomes a function of a range of PEs, and the ACU code that launches it. */
#include "llvm/kernel/kernel.h"
#include "llvm/acu/acu.h"
#include "llvm/acu/polls.h"
#include "llvm/debug/hooks.h"
#include "llvm/kernel/collective.h"
#include "llvm/kernel/sparse.h"
#include "llvm/operations.h"
#include "llvm/ranks.h"

/* In units of MplKernel.cost: work that no second thread could speed up. */
enum { LARGEST_DIRECT_CALL = 8000 };

static const char kernel_mark[] = "mpl-kernel";

bool emit_is_kernel(LLVMValueRef function)
{
    return emit_has_mark(function, kernel_mark);
}

/* The first PE of a row, rounded down or up to a grain, if it is within `limit`. */
static LLVMValueRef clip(Code *code, LLVMValueRef limit, const IrValue *row, bool is_end)
{
    LLVMValueRef pe =
        LLVMBuildMul(code->builder, emit_value(code, row), emit_machine_wide(code, IR_NXPROC), "");
    pe = emit_binary_constant(code, LLVMAdd, pe, is_end ? MPL_GRAIN - 1 : 0);
    pe = emit_binary_constant(code, LLVMAnd, pe, -MPL_GRAIN);
    return emit_intrinsic(code, is_end ? "llvm.smin" : "llvm.smax", &code->emitter->i64, 1,
                          (LLVMValueRef[]){limit, pe}, 2);
}

static void run_rows(Code *code)
{
    const IrInst *inst = code->kernel->inst;
    LLVMValueRef begin = LLVMGetParam(code->function, KERNEL_BEGIN),
                 end = LLVMGetParam(code->function, KERNEL_END);
    if (!inst->a) {
        emit_tile_loops(code, begin, end);
        return;
    }
    code->kernel->body = ++code->emitter->serial;
    begin = clip(code, begin, inst->a, false);
    end = clip(code, end, inst->b, true);
    LLVMBasicBlockRef some = emit_block(code), done = emit_block(code);
    LLVMBuildCondBr(code->builder, LLVMBuildICmp(code->builder, LLVMIntSLT, begin, end, ""), some,
                    done);
    LLVMPositionBuilderAtEnd(code->builder, some);
    emit_tile_loops(code, begin, end);
    emit_enter(code, done);
}

LLVMValueRef emit_kernel_function(Code *acu, Kernel *kernel)
{
    Emitter *emitter = acu->emitter;
    LLVMTypeRef parameters[] = {emitter->ptr, emitter->ptr, emitter->i64, emitter->i64,
                                emitter->ptr};
    const char *name = arena_printf(emitter->arena, "%s.kernel.line%d", acu->source->object->name,
                                    kernel->inst->location.line);
    LLVMValueRef function = LLVMAddFunction(
        emitter->module, name,
        LLVMFunctionType(emitter->void_type, parameters, COUNT_OF(parameters), false));
    LLVMSetLinkage(function, LLVMInternalLinkage);
    emit_add_attribute(emitter, function, "noinline", 0);
    emit_mark(function, kernel_mark);
    if (kernel->record->traits & IR_LOOPS)
        polls_ask_for(function);
    if (kernel->record->prefetches)
        emit_mark_for_prefetch(function);

    Code code = emit_code_begin(emitter, function);
    code.source = acu->source;
    code.temps = acu->temps;
    code.variables = acu->variables;
    code.blocks = acu->blocks;
    code.kernel = kernel;
    emit_debug_function(&code, name, kernel->inst->location);
    kernel->tile_start = LLVMCreateBuilderInContext(emitter->context);
    emit_take_captures(&code);

    run_rows(&code);
    emit_reductions_finish(&code, LLVMGetParam(function, KERNEL_RESULTS));
    emit_outboxes_finish(&code);
    emit_post_exports(&code);
    LLVMBuildRetVoid(code.builder);
    LLVMDisposeBuilder(kernel->tile_start);
    emit_code_end(&code);
    return function;
}

static void launch(Code *acu, const Kernel *kernel, LLVMValueRef function, LLVMValueRef results)
{
    const Emitter *emitter = acu->emitter;
    int64_t grains =
        ((int64_t)emitter->ir->width * emitter->ir->height + MPL_GRAIN - 1) / MPL_GRAIN;
    bool is_queued = kernel->record->is_deferred;
    if (is_queued && !kernel->record->reductions.count) {
        LLVMValueRef arguments[] = {emit_array(acu), emit_description(emitter, kernel, function),
                                    acu->frame->mailbox};
        emit_external_call(acu, "mpl_defer", emitter->void_type, arguments, COUNT_OF(arguments));
    } else if (!is_queued && !emit_is_apart(acu) && grains &&
               grains * (kernel->cost + 1) <= LARGEST_DIRECT_CALL &&
               !(kernel->flags & (MPL_KERNEL_UNEVEN | MPL_KERNEL_ORDERED))) {
        LLVMValueRef arguments[] = {emit_array(acu), acu->frame->mailbox, emit_i64(emitter, 0),
                                    emit_i64(emitter, grains * MPL_GRAIN), results};
        LLVMBuildCall2(acu->builder, LLVMGlobalGetValueType(function), function, arguments,
                       COUNT_OF(arguments), "");
    } else {
        LLVMValueRef arguments[] = {emit_array(acu), emit_with_phases(acu, *kernel, function),
                                    acu->frame->mailbox, results};
        emit_external_call(acu, "mpl_launch", emitter->void_type, arguments, COUNT_OF(arguments));
    }
}

void emit_kernel(Code *acu, IrInst *inst)
{
    Emitter *emitter = acu->emitter;
    if (!acu->frame->results)
        acu->frame->results = emit_alloca(acu, LLVMArrayType2(emitter->i64, MPL_MAX_RESULTS), 0);
    if (emitter->ir->backend == MPL_ON_OPENCL) {
        emit_device_kernel(acu, inst);
        return;
    }
    Kernel kernel = {.acu = acu, .inst = inst, .number = ++emitter->serial};
    emit_plan_kernel(emitter, &kernel);
    emit_busy(acu, true);
    LLVMValueRef domain = emit_choose_domain(acu, inst->kernel);
    kernel.capture_bytes = emit_post_domain(acu, emit_post_captures(acu, inst->kernel), domain);
    kernel.capture_bytes = emit_post_tables(acu, inst->kernel, kernel.capture_bytes);
    launch(acu, &kernel, emit_kernel_function(acu, &kernel), acu->frame->results);
    emit_reductions_receive(acu, inst->kernel, acu->frame->results);
    emit_take_exports(acu, inst->kernel);
    emit_settle_spares(acu, inst, domain);
}
