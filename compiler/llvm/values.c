/* Operands, on the ACU and in kernels. */
#include "llvm/acu/acu.h"
#include "llvm/kernel/kernel.h"
#include "llvm/kernel/planes.h"
#include "llvm/operations.h"

#include <assert.h>
#include <stddef.h>
#include <string.h>

Code emit_in_prologue(const Code *code)
{
    Code prologue = *code;
    prologue.builder = code->prologue;
    return prologue;
}

static LLVMValueRef long_double_constant(const Emitter *emitter, Real value)
{
    uint64_t words[2] = {0};
    memcpy(words, &value, REAL_BITS / 8);
    LLVMValueRef bits = LLVMConstIntOfArbitraryPrecision(
        LLVMIntTypeInContext(emitter->context, REAL_BITS), 2, words);
    return LLVMConstBitCast(bits, emit_scalar_type(emitter, IR_LONG_DOUBLE));
}

static LLVMValueRef constant(const Emitter *emitter, const IrValue *value)
{
    LLVMTypeRef type = emit_scalar_type(emitter, value->type);
    if (value->type == IR_LONG_DOUBLE)
        return long_double_constant(emitter, value->floating);
    if (ir_type_is_floating(value->type))
        return LLVMConstReal(type, (double)value->floating);
    if (value->type == IR_PTR)
        return LLVMConstIntToPtr(emit_i64(emitter, value->integer), type);
    return emit_integer(type, value->integer);
}

static LLVMValueRef frame_offset(Code *code, int64_t offset)
{
    Kernel *kernel = code->kernel;
    return emit_binary_constant(code, LLVMAdd, kernel ? kernel->frame : code->frame->offset,
                                offset);
}

LLVMValueRef emit_plane_cell(Code *code, const IrObject *plane)
{
    if (plane->storage == IR_STATIC)
        return emit_static_cell(code, plane);
    Binding *binding = &code->emitter->objects[plane->id];
    if (!binding->on_acu) {
        Code prologue = emit_in_prologue(code);
        binding->on_acu = emit_alloca(code, code->emitter->i64, 0);
        LLVMBuildStore(code->prologue, frame_offset(&prologue, plane->offset), binding->on_acu);
    }
    return binding->on_acu;
}

/* Old programs test scalars that they never set, and LLVM would delete the code that follows. */
static LLVMValueRef emit_local(Code *code, LLVMTypeRef type, int64_t align)
{
    LLVMValueRef slot = emit_alloca(code, type, align);
    if (LLVMGetTypeKind(type) != LLVMArrayTypeKind)
        LLVMBuildStore(code->prologue, LLVMConstNull(type), slot);
    else if (LLVMGetArrayLength2(type) <= sizeof(uint64_t)) /* a store would split it into bytes */
        LLVMBuildMemSet(code->prologue, slot, LLVMConstNull(code->emitter->i8),
                        emit_i64(code->emitter, (int64_t)LLVMGetArrayLength2(type)), 1);
    return slot;
}

static LLVMValueRef object_here(Code *code, const IrObject *object)
{
    Emitter *emitter = code->emitter;
    if (object->is_plural && (object->storage == IR_STATIC || object->is_swapped)) {
        LLVMValueRef cell = emit_plane_cell(code, object);
        return emit_tagged(code, LLVMBuildLoad2(code->builder, emitter->i64, cell, ""),
                           emit_fixed_tag(code));
    }
    if (!object->is_defined && object->name && strcmp(object->name, MPL_MACHINE_NAME) == 0)
        return emit_array(code);
    if (object->storage == IR_OUTGOING)
        return emit_binary_constant(
            code, LLVMAdd, emit_machine_load(code, offsetof(MplMachine, stack_top), emitter->i64),
            object->offset);
    if (object->is_plural)
        return frame_offset(code, object->offset);
    if (object->storage != IR_LOCAL)
        return emit_global(emitter, object);
    Binding *binding = &emitter->objects[object->id];
    if (!binding->on_acu)
        binding->on_acu =
            emit_local(code, LLVMArrayType2(emitter->i8, object->size), object->align);
    return binding->on_acu;
}

LLVMValueRef emit_object(Code *code, const IrObject *object)
{
    Kernel *kernel = code->kernel;
    if (object->is_in_tile)
        return emit_i64(code->emitter, 0);
    if (!kernel)
        return object_here(code, object);
    Binding *binding = &code->emitter->objects[object->id];
    if (binding->kernel != kernel->number) {
        Code prologue = emit_in_prologue(code);
        assert(ir_whereabouts(object) != IR_CAPTURED);
        binding->in_prologue = object_here(&prologue, object);
        binding->kernel = kernel->number;
    }
    return binding->in_prologue;
}

/* One call gets room for all the kernel's objects, and its argument grows as they are met. */
LLVMValueRef emit_tile_memory(Code *code, const IrObject *object)
{
    const Emitter *emitter = code->emitter;
    Kernel *kernel = code->kernel;
    Binding *binding = &emitter->objects[object->id];
    if (!binding->in_prologue) {
        Code prologue = emit_in_prologue(code);
        if (!kernel->tile_memory)
            kernel->tile_memory = emit_external_call(&prologue, "mpl_tile_memory", emitter->ptr,
                                                     (LLVMValueRef[]){emit_i64(emitter, 0)}, 1);
        int64_t stride = (int64_t)kernel->lanes * kernel->parts, margin = MPL_MARGIN * stride;
        int64_t start = LLVMConstIntGetSExtValue(LLVMGetOperand(kernel->tile_memory, 0)) + margin;
        int64_t end = (start + object->size * stride + margin + MPL_GRAIN - 1) & -MPL_GRAIN;
        LLVMSetOperand(kernel->tile_memory, 0, emit_i64(emitter, end));
        binding->in_prologue =
            emit_byte_offset(&prologue, kernel->tile_memory, emit_i64(emitter, start));
    }
    return binding->in_prologue;
}

/* A singular value from outside the kernel: one of its captures, or an offset of one. */
static LLVMValueRef captured(Code *code, Binding *binding, const IrValue *value)
{
    if (binding->kernel != code->kernel->number) {
        Code prologue = emit_in_prologue(code);
        assert(ir_defined_by(value, IR_OFFSET));
        binding->in_prologue = emit_pure(&prologue, value->def);
        binding->kernel = code->kernel->number;
    }
    return binding->in_prologue;
}

LLVMValueRef emit_variable(Code *code, const IrValue *variable)
{
    Kernel *kernel = code->kernel;
    Binding *binding = &code->variables[variable->id];
    LLVMTypeRef type = emit_type(code, variable->type, variable->is_plural);
    if (!kernel) {
        if (!binding->on_acu)
            binding->on_acu = emit_local(code, type, 0);
        return binding->on_acu;
    }
    if (binding->body != kernel->body) {
        /* Each tile starts afresh: from the ACU's value, or from zero until it is filled. */
        binding->body = kernel->body;
        LLVMValueRef first =
            variable->is_plural ? LLVMConstNull(type) : captured(code, binding, variable);
        for (int part = 0; part < (variable->is_plural ? kernel->parts : 1); part++) {
            binding->in_tile[part] = emit_alloca(code, type, 0);
            LLVMBuildStore(kernel->tile_start, first, binding->in_tile[part]);
        }
    }
    return binding->in_tile[variable->is_plural ? kernel->part : 0];
}

static LLVMValueRef temp_value(Code *code, const IrValue *temp)
{
    Binding *binding = &code->temps[temp->id];
    if (!code->kernel)
        return binding->on_acu;
    if (binding->body == code->kernel->body)
        return binding->in_tile[temp->is_plural ? code->kernel->part : 0];
    if (!temp->is_plural)
        return captured(code, binding, temp);
    Plane plane = emit_plane_of(code, temp->plane);
    return emit_plane_load(code, &plane, temp->type);
}

LLVMValueRef emit_value(Code *code, const IrValue *value)
{
    switch (value->kind) {
    case IR_CONSTANT: return constant(code->emitter, value);
    case IR_ADDRESS: return emit_object(code, value->object);
    case IR_MACHINE: return emit_machine(code, value->machine);
    case IR_TEMP: return temp_value(code, value);
    default:
        return LLVMBuildLoad2(code->builder, emit_type(code, value->type, value->is_plural),
                              emit_variable(code, value), "");
    }
}

LLVMValueRef emit_vector(Code *code, const IrValue *value)
{
    return emit_splat(code, emit_value(code, value));
}

void emit_set(Code *code, const IrValue *dst, LLVMValueRef value)
{
    if (dst->is_plural)
        value = emit_splat(code, value);
    if (dst->kind == IR_VARIABLE) {
        LLVMBuildStore(code->builder, value, emit_variable(code, dst));
        return;
    }
    Binding *binding = &code->temps[dst->id];
    if (!code->kernel) {
        binding->on_acu = value;
        return;
    }
    binding->body = code->kernel->body;
    binding->in_tile[dst->is_plural ? code->kernel->part : 0] = value;
    if (dst->plane) {
        Plane plane = emit_plane_of(code, dst->plane);
        emit_plane_store(code, &plane, dst->type, value);
    }
}

LLVMValueRef emit_active(Code *code, const IrInst *inst)
{
    return inst && inst->mask ? emit_value(code, inst->mask) : emit_machine(code, IR_EVERYONE);
}
