/* The operations that move data: which memory they mean, and in which layout. */
#include "llvm/acu/acu.h"
#include "llvm/kernel/planes.h"
#include "llvm/operations.h"
#include "llvm/ranks.h"

#include <stddef.h>

static Plane plane_at(Code *code, const IrInst *inst)
{
    bool is_in_tile = inst->memory.object && inst->memory.object->is_in_tile;
    return (Plane){.offset = emit_value(code, inst->memory.address),
                   .remote = &inst->remote,
                   .inst = inst,
                   .tag = emit_pe_tag(code, inst->memory.object),
                   .memory = is_in_tile ? emit_tile_memory(code, inst->memory.object) : NULL,
                   .is_in_tile = is_in_tile,
                   .is_aligned = inst->memory.is_aligned};
}

bool emit_is_one_plane(const IrInst *access, IrType type)
{
    const IrMemory *memory = &access->memory;
    return (memory->object && memory->object->is_typed) ||
           (memory->is_aligned && ir_type_size(type) == 4);
}

static LLVMValueRef load(Code *code, const IrInst *inst)
{
    IrType type = inst->dst->type;
    if (inst->memory.on_pe) {
        Plane plane = plane_at(code, inst);
        return emit_is_one_plane(inst, type) ? emit_plane_load(code, &plane, type)
                                             : emit_words_load(code, &plane, type);
    }
    if (inst->memory.address->is_plural)
        return emit_table_load(code, inst);
    LLVMValueRef address = emit_acu_address(code, inst);
    if (inst->memory.is_speculative && !code->kernel)
        address = emit_external_call(
            code, "mpl_readable", code->emitter->ptr,
            (LLVMValueRef[]){address, emit_i64(code->emitter, ir_type_size(type))}, 2);
    LLVMValueRef value = emit_load_aligned(code, emit_type(code, type, false), address, 1);
    LLVMSetVolatile(value, inst->memory.is_volatile);
    return emit_tagged(code, value, emit_tag(code, "singular"));
}

static void store(Code *code, const IrInst *inst)
{
    IrType type = inst->memory.value->type;
    LLVMValueRef value = emit_value(code, inst->memory.value);
    if (inst->memory.on_pe) {
        Plane plane = plane_at(code, inst);
        (emit_is_one_plane(inst, type) ? emit_plane_store : emit_words_store)(code, &plane, type,
                                                                              value);
    } else if (inst->memory.address->is_plural) {
        emit_acu_scatter(code, inst, value);
    } else {
        LLVMValueRef access =
            emit_store_aligned(code, value, emit_value(code, inst->memory.address), 1);
        LLVMSetVolatile(access, inst->memory.is_volatile);
        emit_tagged(code, access, code->kernel ? NULL : emit_tag(code, "singular"));
    }
}

static Plane remote_plane(Code *code, const IrInst *inst, const IrValue *value)
{
    Plane plane = emit_plane_of(code, value->plane);
    plane.remote = &inst->remote;
    plane.inst = inst;
    return plane;
}

/* Whether one PE is in a set. */
static LLVMValueRef fetch_member(Code *code, const IrInst *inst)
{
    const Emitter *emitter = code->emitter;
    LLVMBuilderRef builder = code->builder;
    LLVMValueRef offset = inst->a->kind == IR_MACHINE
                              ? emit_machine_load(code, offsetof(MplMachine, active), emitter->i64)
                              : emit_object(code, inst->a->plane);
    LLVMValueRef pe = emit_value(code, inst->remote.pe);
    if (emit_is_apart(code)) {
        LLVMValueRef arguments[] = {emit_array(code), offset,
                                    LLVMBuildZExt(builder, pe, emitter->i64, "")};
        return LLVMBuildIsNotNull(
            builder, emit_external_call(code, "mpl_is_member", emitter->i32, arguments, 3), "");
    }
    LLVMValueRef byte =
        emit_load_aligned(code, emitter->i8,
                          emit_byte_offset(code, emit_plane_start(code, offset),
                                           emit_binary_constant(code, LLVMLShr, pe, 3)),
                          1);
    LLVMValueRef bit =
        LLVMBuildTrunc(builder, emit_binary_constant(code, LLVMAnd, pe, 7), emitter->i8, "");
    return LLVMBuildTrunc(builder, LLVMBuildLShr(builder, byte, bit, ""), emitter->i1, "");
}

static void copy(Code *code, const IrInst *inst)
{
    LLVMValueRef to = emit_value(code, inst->bulk.to), from = emit_value(code, inst->bulk.from),
                 size = emit_value(code, inst->bulk.bytes);
    if (inst->bulk.on_pe && emit_is_apart(code)) {
        emit_external_call(code, "mpl_copy_planes", code->emitter->void_type,
                           (LLVMValueRef[]){emit_array(code), to, from, size}, 4);
        return;
    }
    if (inst->bulk.on_pe) {
        size = LLVMBuildMul(code->builder, size, emit_machine(code, IR_STRIDE), "");
        LLVMBuildMemCpy(code->builder, emit_plane_start(code, to), MPL_GRAIN,
                        emit_plane_start(code, from), MPL_GRAIN, size);
        return;
    }
    LLVMValueRef call = LLVMBuildMemMove(code->builder, to, 1, from, 1, size);
    LLVMSetOperand(call, 3, emit_integer(code->emitter->i1, inst->bulk.is_volatile));
}

/* A plural array of run-time size reads as zero, like any other. */
static LLVMValueRef allocate_on_pes(Code *code, LLVMValueRef size)
{
    const Emitter *emitter = code->emitter;
    LLVMValueRef start = emit_machine_load(code, offsetof(MplMachine, stack_top), emitter->i64);
    LLVMTypeRef i64 = emitter->i64;
    size = emit_intrinsic(code, "llvm.umin", &i64, 1,
                          (LLVMValueRef[]){size, emit_i64(emitter, INT64_C(1) << 40)}, 2);
    size = emit_binary_constant(code, LLVMAnd,
                                emit_binary_constant(code, LLVMAdd, size, MPL_FRAME_ALIGN - 1),
                                -MPL_FRAME_ALIGN);
    emit_reserve_pe_stack(code, LLVMBuildAdd(code->builder, start, size, ""));
    if (emit_is_apart(code))
        emit_external_call(code, "mpl_zero_planes", emitter->void_type,
                           (LLVMValueRef[]){emit_array(code), start, size}, 3);
    else
        LLVMBuildMemSet(code->builder, emit_plane_start(code, start), LLVMConstNull(emitter->i8),
                        LLVMBuildMul(code->builder, size, emit_machine(code, IR_STRIDE), ""),
                        MPL_GRAIN);
    return start;
}

static void use_pe_stack(Code *code, const IrInst *inst)
{
    if (inst->op == IR_ALLOCATE)
        emit_set(code, inst->dst, allocate_on_pes(code, emit_value(code, inst->a)));
    else if (inst->op == IR_STACK_GET)
        emit_set(code, inst->dst,
                 emit_machine_load(code, offsetof(MplMachine, stack_top), code->emitter->i64));
    else
        LLVMBuildStore(code->builder, emit_value(code, inst->a),
                       emit_machine_field(code, offsetof(MplMachine, stack_top)));
}

static void use_acu_stack(Code *code, const IrInst *inst)
{
    static const char *const intrinsics[] = {[IR_STACK_GET] = "llvm.stacksave",
                                             [IR_STACK_SET] = "llvm.stackrestore",
                                             [IR_VA_START] = "llvm.va_start",
                                             [IR_VA_COPY] = "llvm.va_copy"};
    LLVMValueRef operands[] = {inst->a ? emit_value(code, inst->a) : NULL,
                               inst->b ? emit_value(code, inst->b) : NULL};
    LLVMValueRef result;
    if (inst->op == IR_ALLOCATE) {
        result = LLVMBuildArrayAlloca(code->builder, code->emitter->i8, operands[0], "");
        LLVMSetAlignment(result, _Alignof(max_align_t));
    } else {
        result = emit_intrinsic(code, intrinsics[inst->op], &code->emitter->ptr, 1, operands,
                                !!inst->a + !!inst->b);
    }
    if (inst->dst)
        emit_set(code, inst->dst, result);
}

void emit_memory(Code *code, const IrInst *inst)
{
    Plane plane;
    switch (inst->op) {
    case IR_LOAD: emit_set(code, inst->dst, load(code, inst)); break;
    case IR_STORE: store(code, inst); break;
    case IR_FETCH:
        if (inst->a->type == IR_I1 && inst->remote.network == IR_PROC) {
            emit_set(code, inst->dst, fetch_member(code, inst));
            break;
        }
        plane = remote_plane(code, inst, inst->a);
        emit_set(code, inst->dst, emit_plane_load(code, &plane, inst->a->type));
        break;
    case IR_SEND:
        plane = remote_plane(code, inst, inst->dst);
        emit_plane_store(code, &plane, inst->a->type, emit_value(code, inst->a));
        break;
    case IR_FILL:
        plane = emit_plane_of(code, inst->a->plane);
        emit_set(code, inst->a, emit_plane_load(code, &plane, inst->a->type));
        break;
    case IR_SPILL:
        plane = emit_plane_of(code, inst->spill.spare ? inst->spill.spare : inst->a->plane);
        emit_plane_store(code, &plane, inst->a->type, emit_value(code, inst->a));
        break;
    case IR_COPY: copy(code, inst); break;
    case IR_ZERO:
        LLVMBuildMemSet(code->builder, emit_value(code, inst->bulk.to),
                        LLVMConstNull(code->emitter->i8), emit_value(code, inst->bulk.bytes), 1);
        break;
    default: (ir_on_pe(inst) ? use_pe_stack : use_acu_stack)(code, inst);
    }
}
