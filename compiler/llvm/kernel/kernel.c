/* A kernel becomes a function of a range of PEs, and the ACU code that launches it. Singular values
   pass between the two through a mailbox on the ACU's stack. */
#include "llvm/emitter.h"

/* In units of MplKernel.cost: work that no second thread could speed up. */
enum { LARGEST_DIRECT_CALL = 8000 };

enum { MAILBOX_ALIGN = 16 };

static const char kernel_mark[] = "mpl-kernel";

/* Returns the offset of a new slot. */
static LLVMValueRef mailbox_reserve(Kernel *kernel, LLVMTypeRef type)
{
    Code *acu = kernel->acu;
    int64_t offset = kernel->mailbox_used;
    kernel->mailbox_used += type == emit_scalar_type(acu->emitter, IR_LONG_DOUBLE) ? 16 : 8;
    if (kernel->mailbox_used > acu->mailbox_size) {
        acu->mailbox_size = kernel->mailbox_used;
        LLVMSetOperand(acu->mailbox, 0, emit_i64(acu->emitter, acu->mailbox_size));
    }
    return emit_i64(acu->emitter, offset);
}

LLVMValueRef emit_capture(Code *code, LLVMValueRef value)
{
    Code *acu = code->kernel->acu;
    Code prologue = emit_in_prologue(code);
    LLVMValueRef offset = mailbox_reserve(code->kernel, LLVMTypeOf(value));
    emit_store_aligned(acu, value, emit_byte_offset(acu, acu->mailbox, offset), 8);
    return emit_load_aligned(&prologue, LLVMTypeOf(value),
                             emit_byte_offset(&prologue, LLVMGetParam(code->function, 0), offset),
                             8);
}

/* Every tile computes the same exports. The range that starts the array posts them, and their
   allocas are replaced by their places in the mailbox. */
static void post_exports(Code *code, LLVMValueRef begin)
{
    Kernel *kernel = code->kernel;
    if (!kernel->inst->exports.count)
        return;
    Detour detour = emit_detour(code, LLVMBuildIsNull(code->builder, begin, ""));
    for (size_t i = 0; i < kernel->inst->exports.count; i++) {
        LLVMTypeRef type = LLVMGetAllocatedType(kernel->exports[i]);
        LLVMValueRef value = LLVMBuildLoad2(code->builder, type, kernel->exports[i], "");
        kernel->exports[i] = mailbox_reserve(kernel, type);
        emit_store_aligned(
            code, value,
            emit_byte_offset(code, LLVMGetParam(code->function, 0), kernel->exports[i]), 8);
    }
    emit_detour_end(code, &detour);
}

static void receive_exports(Code *acu, const Kernel *kernel)
{
    for (size_t i = 0; i < kernel->inst->exports.count; i++) {
        const IrValue *value = kernel->inst->exports.items[i];
        LLVMValueRef slot = emit_byte_offset(acu, acu->mailbox, kernel->exports[i]);
        emit_set(acu, value, emit_load_aligned(acu, emit_type(acu, value->type, false), slot, 8));
    }
}

bool emit_is_kernel(LLVMValueRef function)
{
    return emit_has_mark(function, kernel_mark);
}

static LLVMValueRef emit_kernel_function(Code *acu, Kernel *kernel)
{
    Emitter *emitter = acu->emitter;
    LLVMTypeRef parameters[] = {emitter->ptr, emitter->i64, emitter->i64, emitter->ptr};
    const char *name = arena_printf(emitter->arena, "%s.kernel.line%d", acu->source->object->name,
                                    kernel->inst->location.line);
    LLVMValueRef function = LLVMAddFunction(
        emitter->module, name,
        LLVMFunctionType(emitter->void_type, parameters, COUNT_OF(parameters), false));
    LLVMSetLinkage(function, LLVMInternalLinkage);
    emit_add_attribute(emitter, function, "noinline", 0);
    emit_mark(function, kernel_mark);
    if (kernel->inst->prefetches)
        emit_mark_for_prefetch(function);

    Code code = emit_code_begin(emitter, function);
    code.source = acu->source;
    code.temps = acu->temps;
    code.variables = acu->variables;
    code.blocks = acu->blocks;
    code.kernel = kernel;
    emit_debug_function(&code, name, kernel->inst->location);
    kernel->tile_start = LLVMCreateBuilderInContext(emitter->context);
    kernel->exports = ARENA_ARRAY(emitter->arena, LLVMValueRef, kernel->inst->exports.count);
    for (size_t i = 0; i < kernel->inst->exports.count; i++)
        kernel->exports[i] =
            emit_alloca(&code, emit_type(&code, kernel->inst->exports.items[i]->type, false), 0);

    emit_tile_loops(&code, LLVMGetParam(function, 1), LLVMGetParam(function, 2));
    emit_reductions_finish(&code, LLVMGetParam(function, 3));
    post_exports(&code, LLVMGetParam(function, 1));
    LLVMBuildRetVoid(code.builder);
    LLVMDisposeBuilder(kernel->tile_start);
    emit_code_end(&code);
    return function;
}

/* An MplKernel, or for a deferred one the MplDeferrable that starts with it. */
static LLVMValueRef describe(const Emitter *emitter, const Kernel *kernel, LLVMValueRef function)
{
    MplDeferrable model = {.kernel = {.cost = kernel->cost + 1,
                                      .flags = kernel->flags,
                                      .result_count = (uint16_t)kernel->reductions.count},
                           .reach = kernel->inst->reach,
                           .capture_bytes = (int32_t)kernel->mailbox_used,
                           .named_bytes = kernel->named_bytes,
                           .pointed_bytes = kernel->pointed_bytes};
    for (size_t i = 0; i < kernel->reductions.count; i++)
        model.kernel.results[i] = emit_reduction_kind(kernel->reductions.items[i].inst);
    size_t skipped = sizeof model.kernel.run,
           size = kernel->inst->is_deferred ? sizeof model : sizeof model.kernel;
    LLVMValueRef fields[] = {function, LLVMConstStringInContext2(emitter->context,
                                                                 (const char *)&model + skipped,
                                                                 size - skipped, true)};
    LLVMValueRef global = emit_private_constant(
        emitter, LLVMConstStructInContext(emitter->context, fields, COUNT_OF(fields), false));
    LLVMSetGlobalConstant(global, false);
    return global;
}

static void launch(Code *acu, const Kernel *kernel, LLVMValueRef function, LLVMValueRef results)
{
    const Emitter *emitter = acu->emitter;
    int64_t tiles = ((int64_t)emitter->ir->width * emitter->ir->height + MPL_TILE - 1) / MPL_TILE;
    if (kernel->inst->is_deferred) {
        LLVMValueRef arguments[] = {describe(emitter, kernel, function), acu->mailbox,
                                    kernel->inst->a ? emit_value(acu, kernel->inst->a)
                                                    : emit_i32(emitter, 0)};
        emit_external_call(acu, "mpl_defer", emitter->void_type, arguments, COUNT_OF(arguments));
    } else if (tiles && tiles * (kernel->cost + 1) <= LARGEST_DIRECT_CALL &&
               !(kernel->flags & (MPL_KERNEL_UNEVEN | MPL_KERNEL_ORDERED))) {
        LLVMValueRef arguments[] = {acu->mailbox, emit_i64(emitter, 0),
                                    emit_i64(emitter, tiles * MPL_TILE), results};
        LLVMBuildCall2(acu->builder, LLVMGlobalGetValueType(function), function, arguments,
                       COUNT_OF(arguments), "");
    } else {
        LLVMValueRef arguments[] = {describe(emitter, kernel, function), acu->mailbox, results};
        emit_external_call(acu, "mpl_launch", emitter->void_type, arguments, COUNT_OF(arguments));
    }
}

static void swap_planes(Code *acu, const IrInst *kernel)
{
    IR_EACH (inst, &kernel->body) {
        if (inst->op != IR_SPILL || !inst->object)
            continue;
        LLVMValueRef old = emit_object(acu, inst->a->plane), spare = emit_object(acu, inst->object);
        LLVMBuildStore(acu->builder, spare, emit_plane_cell(acu, inst->a->plane));
        LLVMBuildStore(acu->builder, old, emit_plane_cell(acu, inst->object));
    }
}

void emit_kernel(Code *acu, IrInst *inst)
{
    Emitter *emitter = acu->emitter;
    if (!acu->mailbox) {
        acu->mailbox = LLVMBuildArrayAlloca(acu->prologue, emitter->i8, emit_i64(emitter, 1), "");
        LLVMSetAlignment(acu->mailbox, MAILBOX_ALIGN);
        acu->results = emit_alloca(acu, LLVMArrayType2(emitter->i64, MPL_MAX_RESULTS), 0);
    }
    Kernel kernel = {.acu = acu, .inst = inst, .number = ++emitter->serial};
    emit_plan_kernel(emitter, &kernel);
    emit_busy(acu, true);
    launch(acu, &kernel, emit_kernel_function(acu, &kernel), acu->results);
    emit_reductions_receive(acu, &kernel, acu->results);
    receive_exports(acu, &kernel);
    swap_planes(acu, inst);
}
