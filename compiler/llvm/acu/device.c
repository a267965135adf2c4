/* With --gpu a kernel is OpenCL text. The ACU's code holds that and its record, and launches it. */
#include "opencl/opencl.h"
#include "llvm/acu/acu.h"
#include "llvm/kernel/kernel.h"
#include "llvm/kernel/sparse.h"
#include "llvm/operations.h"

#include <stddef.h>
#include <string.h>

static LLVMValueRef bytes_of(const Emitter *emitter, const void *bytes, size_t size)
{
    return LLVMConstStringInContext2(emitter->context, bytes, size, true);
}

static LLVMValueRef text_of(const Emitter *emitter, const char *text)
{
    return emit_private_constant(emitter, bytes_of(emitter, text, strlen(text) + 1));
}

static LLVMValueRef struct_of(const Emitter *emitter, LLVMValueRef *fields, size_t count)
{
    return LLVMConstStructInContext(emitter->context, fields, count, false);
}

static LLVMValueRef aligned_constant(const Emitter *emitter, LLVMValueRef value)
{
    LLVMValueRef global = emit_private_constant(emitter, value);
    LLVMSetAlignment(global, sizeof(void *));
    return global;
}

static LLVMValueRef writable(const Emitter *emitter, LLVMValueRef value)
{
    LLVMValueRef global = aligned_constant(emitter, value);
    LLVMSetGlobalConstant(global, false);
    return global;
}

static LLVMValueRef program_of(const Emitter *emitter, LLVMValueRef text)
{
    const CodegenOptions *options = emitter->options;
    LLVMValueRef fields[] = {text, text_of(emitter, emitter->ir->name),
                             emit_i64(emitter, (options->contract ? MPL_PROGRAM_CONTRACTS : 0) |
                                                   (options->fast_math ? MPL_PROGRAM_IS_FAST : 0)),
                             LLVMConstNull(LLVMArrayType2(emitter->ptr, MPL_VARIANTS))};
    return struct_of(emitter, fields, COUNT_OF(fields));
}

static LLVMValueRef describe_tables(const Emitter *emitter, const IrKernel *record)
{
    MplTable *tables = ARENA_ARRAY(emitter->arena, MplTable, record->tables.count);
    for (size_t i = 0; i < record->tables.count; i++) {
        const IrObject *object = record->tables.items[i];
        tables[i] = (MplTable){(int32_t)emit_capture_offset(record, NULL, object),
                               object->is_constant && object->storage == IR_STATIC &&
                                   !object->is_thread_local,
                               object->size};
    }
    return aligned_constant(emitter,
                            bytes_of(emitter, tables, record->tables.count * sizeof *tables));
}

static LLVMValueRef describe_checks(const Code *acu, const IrKernel *record)
{
    Emitter *emitter = acu->emitter;
    LLVMValueRef *sites = ARENA_ARRAY(emitter->arena, LLVMValueRef, record->checks.count);
    for (size_t i = 0; i < record->checks.count; i++) {
        const IrInst *inst = record->checks.items[i];
        Code there = *acu;
        there.location = inst->location.file ? inst->location : acu->location;
        LLVMValueRef fields[] = {emit_site(&there),
                                 inst->check.subject ? emit_global(emitter, inst->check.subject)
                                                     : LLVMConstNull(emitter->ptr),
                                 emit_i64(emitter, inst->check.fault)};
        sites[i] = struct_of(emitter, fields, COUNT_OF(fields));
    }
    return aligned_constant(emitter, struct_of(emitter, sites, record->checks.count));
}

/* An MplDeviceKernel. */
static LLVMValueRef describe(const Code *acu, const IrKernel *record, OpenclKernel printed,
                             int64_t capture_bytes)
{
    const Emitter *emitter = acu->emitter;
    MplDeviceKernel model = {.kernel.capture_bytes = (int32_t)capture_bytes,
                             .kernel.result_count = (uint16_t)record->reductions.count,
                             .table_count = (int32_t)record->tables.count,
                             .check_count = (int32_t)record->checks.count,
                             .export_count = (int32_t)record->exports.count,
                             .flags = printed.flags,
                             .parts = printed.parts,
                             .tests = printed.tests};
    for (size_t i = 0; i < record->reductions.count; i++)
        model.kernel.results[i] = emit_reduction_kind(record->reductions.items[i]);
    size_t tail = offsetof(MplDeviceKernel, table_count);
    LLVMValueRef fields[] = {
        bytes_of(emitter, &model.kernel, sizeof model.kernel),
        emitter->device_program,
        writable(emitter, LLVMConstNull(LLVMArrayType2(emitter->ptr, MPL_VARIANTS))),
        text_of(emitter, printed.name),
        emit_site(acu),
        describe_tables(emitter, record),
        describe_checks(acu, record),
        bytes_of(emitter, (const char *)&model + tail, sizeof model - tail)};
    return aligned_constant(emitter, struct_of(emitter, fields, COUNT_OF(fields)));
}

void emit_device_kernel(Code *acu, IrInst *inst)
{
    Emitter *emitter = acu->emitter;
    const IrKernel *record = inst->kernel;
    OpenclKernel printed = opencl_kernel(emitter->ir, acu->source, inst);
    for (const char *at = printed.text; *at; at++)
        VEC_PUSH(emitter->arena, emitter->device_text, *at);
    if (!emitter->device_program)
        emitter->device_program =
            writable(emitter, program_of(emitter, LLVMConstNull(emitter->ptr)));

    emit_busy(acu, true);
    int64_t capture_bytes = emit_post_captures(acu, record);
    LLVMValueRef arguments[] = {emit_array(acu), describe(acu, record, printed, capture_bytes),
                                acu->frame->mailbox, acu->frame->results};
    bool is_deferred = record->is_deferred && !record->reductions.count;
    emit_external_call(acu, is_deferred ? "mpl_defer" : "mpl_launch", emitter->void_type, arguments,
                       COUNT_OF(arguments) - is_deferred);
    emit_reductions_receive(acu, record, acu->frame->results);
    emit_take_exports(acu, record);
    emit_settle_spares(acu, inst, NULL);
}

void emit_device_program(Emitter *emitter)
{
    if (!emitter->device_program)
        return;
    VEC_PUSH(emitter->arena, emitter->device_text, '\0');
    LLVMSetInitializer(emitter->device_program,
                       program_of(emitter, text_of(emitter, emitter->device_text.items)));
}
