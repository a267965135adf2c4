/* Singular values pass to a kernel through a mailbox on the ACU's stack, which it only reads. In
   order: the record's captures, its objects, the frame, the address to which exports go, and
   the set that a sparse kernel goes by. */
#include "llvm/acu/acu.h"
#include "llvm/kernel/kernel.h"
#include "llvm/kernel/sparse.h"
#include "llvm/operations.h"

enum { SLOT = 8, EXPORT_SLOT = 16, MAILBOX_ALIGN = 16 };

static int64_t slot_size(const IrValue *value)
{
    return value->type == IR_LONG_DOUBLE ? 2 * SLOT : SLOT;
}

int64_t emit_capture_offset(const IrKernel *record, const IrValue *value, const IrObject *object)
{
    int64_t offset = 0;
    VEC_EACH (capture, record->captures) {
        if (*capture == value)
            return offset;
        offset += slot_size(*capture);
    }
    for (size_t i = 0; i < record->objects.count && record->objects.items[i] != object; i++)
        offset += SLOT;
    return offset;
}

/* All of a function's kernels share one, which grows to suit the largest. */
static LLVMValueRef shared_room(const Code *acu, LLVMValueRef *room, int64_t bytes)
{
    const Emitter *emitter = acu->emitter;
    if (!*room) {
        *room = LLVMBuildArrayAlloca(acu->prologue, emitter->i8, emit_i64(emitter, 1), "");
        LLVMSetAlignment(*room, MAILBOX_ALIGN);
    }
    if (bytes > LLVMConstIntGetSExtValue(LLVMGetOperand(*room, 0)))
        LLVMSetOperand(*room, 0, emit_i64(emitter, bytes));
    return *room;
}

static LLVMValueRef place(const Code *code, LLVMValueRef room, int64_t offset)
{
    return emit_byte_offset(code, room, emit_i64(code->emitter, offset));
}

static void post(Code *acu, int64_t *offset, int64_t size, LLVMValueRef value)
{
    *offset += size;
    emit_store_aligned(acu, value,
                       place(acu, shared_room(acu, &acu->frame->mailbox, *offset), *offset - size),
                       SLOT);
}

int64_t emit_post_captures(Code *acu, const IrKernel *record)
{
    int64_t offset = 0;
    shared_room(acu, &acu->frame->mailbox, 0);
    VEC_EACH (capture, record->captures)
        post(acu, &offset, slot_size(*capture), emit_value(acu, *capture));
    VEC_EACH (object, record->objects)
        post(acu, &offset, SLOT, emit_object(acu, *object));
    if (record->uses_frame)
        post(acu, &offset, SLOT, acu->frame->offset);
    if (record->exports.count)
        post(acu, &offset, SLOT,
             shared_room(acu, &acu->frame->exports, (int64_t)record->exports.count * EXPORT_SLOT));
    return offset;
}

int64_t emit_post_domain(Code *acu, int64_t offset, LLVMValueRef domain)
{
    if (domain)
        post(acu, &offset, SLOT, domain);
    return offset;
}

static LLVMValueRef take(const Code *code, int64_t *offset, int64_t size, IrType type)
{
    Code prologue = emit_in_prologue(code);
    LLVMValueRef slot = place(&prologue, LLVMGetParam(code->function, KERNEL_CAPTURES), *offset);
    *offset += size;
    return emit_load_aligned(&prologue, emit_scalar_type(code->emitter, type), slot, SLOT);
}

static void bind(const Code *code, Binding *binding, LLVMValueRef value)
{
    binding->in_prologue = value;
    binding->kernel = code->kernel->number;
}

void emit_take_captures(Code *code)
{
    Kernel *kernel = code->kernel;
    const IrKernel *record = kernel->record;
    int64_t offset = 0;
    VEC_EACH (entry, record->captures) {
        const IrValue *value = *entry;
        bind(code, &(value->kind == IR_TEMP ? code->temps : code->variables)[value->id],
             take(code, &offset, slot_size(value), value->type));
    }
    VEC_EACH (object, record->objects)
        bind(code, &code->emitter->objects[(*object)->id],
             take(code, &offset, SLOT, (*object)->is_plural ? IR_I64 : IR_PTR));
    if (record->uses_frame)
        kernel->frame = take(code, &offset, SLOT, IR_I64);
    offset += record->exports.count ? SLOT : 0;
    if (ir_kernel_skips(record))
        kernel->domain = take(code, &offset, SLOT, IR_I64);
    kernel->exports = ARENA_ARRAY(code->emitter->arena, LLVMValueRef, record->exports.count);
    for (size_t i = 0; i < record->exports.count; i++)
        kernel->exports[i] =
            emit_alloca(code, emit_type(code, record->exports.items[i]->type, false), 0);
}

/* Every tile computes the same exports, and the range that starts the array posts them. */
void emit_post_exports(Code *code)
{
    const Kernel *kernel = code->kernel;
    const IrKernel *record = kernel->record;
    if (!record->exports.count)
        return;
    int64_t offset = emit_capture_offset(record, NULL, NULL) + (record->uses_frame ? SLOT : 0);
    LLVMValueRef room = take(code, &offset, SLOT, IR_PTR);
    Detour detour = emit_detour(
        code, LLVMBuildIsNull(code->builder, LLVMGetParam(code->function, KERNEL_BEGIN), ""));
    for (size_t i = 0; i < record->exports.count; i++) {
        LLVMTypeRef type = LLVMGetAllocatedType(kernel->exports[i]);
        emit_store_aligned(code, LLVMBuildLoad2(code->builder, type, kernel->exports[i], ""),
                           place(code, room, (int64_t)i * EXPORT_SLOT), SLOT);
    }
    emit_detour_end(code, &detour);
}

void emit_take_exports(Code *acu, const IrKernel *record)
{
    for (size_t i = 0; i < record->exports.count; i++) {
        const IrValue *value = record->exports.items[i];
        LLVMValueRef slot = place(acu, acu->frame->exports, (int64_t)i * EXPORT_SLOT);
        emit_set(acu, value,
                 emit_load_aligned(acu, emit_type(acu, value->type, false), slot, SLOT));
    }
}
