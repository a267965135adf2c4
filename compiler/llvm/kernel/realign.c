/* A singular pointer of unknown origin is nearly always aligned. The code for it is that for an
   aligned one, after a test; if that fails, the runtime supplies an aligned copy of the tile. */
#include "llvm/kernel/kernel.h"
#include "llvm/kernel/planes.h"
#include "llvm/operations.h"

bool emit_can_realign(const Code *code, const Plane *place)
{
    return code->kernel && !place->is_aligned && !place->inst->memory.object &&
           !emit_is_vector(place->offset) &&
           (place->remote->network == IR_OWN || place->remote->network == IR_XNET);
}

static int64_t alignment(IrType type)
{
    return ir_type_size(type) < 4 ? ir_type_size(type) : 4;
}

/* The captured value that the access's address is `*offset` bytes past, or NULL. */
static const IrValue *captured_base(const Kernel *kernel, const IrInst *inst, int64_t *offset)
{
    if (!ir_is_access(inst) || !inst->memory.on_pe || inst->memory.is_aligned ||
        inst->memory.object)
        return NULL;
    const IrValue *base = ir_capture_root(inst->memory.address, offset);
    VEC_EACH (capture, kernel->record->captures)
        if (*capture == base && base->kind == IR_TEMP)
            return base;
    return NULL;
}

LLVMValueRef emit_misalignment(Code *code)
{
    LLVMValueRef all = NULL;
    VEC_EACH (access, code->kernel->record->accesses) {
        int64_t offset = 0, low_bits = (access->bytes < 4 ? access->bytes : 4) - 1;
        const IrValue *base = captured_base(code->kernel, access->inst, &offset);
        if (!base || !low_bits)
            continue;
        LLVMValueRef own = code->temps[base->id].in_prologue;
        own = emit_binary_constant(code, LLVMAnd, emit_binary_constant(code, LLVMAdd, own, offset),
                                   low_bits);
        all = all ? LLVMBuildOr(code->builder, all, own, "") : own;
    }
    return all;
}

static Detour if_misaligned(const Code *code, const Plane *place, IrType type)
{
    if (code->kernel->has_aligned_captures &&
        captured_base(code->kernel, place->inst, &(int64_t){0}))
        return emit_detour(code, LLVMConstNull(code->emitter->i1));
    LLVMValueRef excess = emit_binary_constant(code, LLVMAnd, place->offset, alignment(type) - 1);
    return emit_detour(code, LLVMBuildIsNotNull(code->builder, excess, ""));
}

static Plane aligned(const Code *code, const Plane *place, IrType type, LLVMValueRef memory)
{
    Plane plane = *place;
    plane.offset = emit_binary_constant(code, LLVMAnd, place->offset, -alignment(type));
    plane.is_aligned = true;
    plane.memory = memory;

    return plane;
}

/* Runs on `parts` vectors, from the part `first` on. */
static LLVMValueRef call_runtime(Code *code, const char *name, const Plane *place, IrType type,
                                 int first, int parts)
{
    const Emitter *emitter = code->emitter;
    const IrRemote *remote = place->remote;
    LLVMValueRef zero = emit_i64(emitter, 0);
    LLVMValueRef arguments[] = {place->offset,
                                emit_i64(emitter, ir_type_size(type)),
                                code->kernel->positions[first].pe,
                                emit_i64(emitter, (int64_t)parts * code->kernel->lanes),
                                remote->east ? emit_value(code, remote->east) : zero,
                                remote->south ? emit_value(code, remote->south) : zero};
    LLVMValueRef call =
        emit_external_call(code, name, emitter->ptr, arguments, COUNT_OF(arguments));
    return emit_tagged(code, call, emit_pe_tag(code, NULL));
}

/* The first part does it for all. */
static Plane own_place(Code *code, const Plane *place, IrType type)
{
    Kernel *kernel = code->kernel;
    if (kernel->part == 0) {
        Detour detour = if_misaligned(code, place, type);
        LLVMValueRef copies = call_runtime(code, "mpl_realign", place, type, 0, kernel->parts);
        emit_detour_end(code, &detour);
        kernel->realigned = emit_detour_value(code, &detour, emit_machine(code, IR_MEMORY), copies);
    }
    return aligned(code, place, type, kernel->realigned);
}

LLVMValueRef emit_realigned_load(Code *code, const Plane *place, IrType type)
{
    if (place->remote->network == IR_OWN) {
        Plane plane = own_place(code, place, type);
        return emit_words_load(code, &plane, type);
    }
    Detour detour = if_misaligned(code, place, type);
    Plane plane = aligned(code, place, type,
                          call_runtime(code, "mpl_realign", place, type, code->kernel->part, 1));
    plane.remote = &(IrRemote){.network = IR_OWN};
    LLVMValueRef copy = emit_words_load(code, &plane, type);
    emit_detour_otherwise(code, &detour);
    plane = aligned(code, place, type, NULL);
    LLVMValueRef usual = emit_words_load(code, &plane, type);
    emit_detour_rejoin(code, &detour);
    return emit_detour_value(code, &detour, usual, copy);
}

void emit_realigned_store(Code *code, const Plane *place, IrType type, LLVMValueRef value)
{
    const Kernel *kernel = code->kernel;
    Plane plane = own_place(code, place, type);
    emit_words_store(code, &plane, type, value);
    if (kernel->part == kernel->parts - 1) {
        Detour detour = if_misaligned(code, place, type);
        call_runtime(code, "mpl_realign_back", place, type, 0, kernel->parts);
        emit_detour_end(code, &detour);
    }
}
