/* Loads and stores on a plane, by each PE itself or through a network. */
#include "llvm/kernel/planes.h"
#include "llvm/kernel/collective.h"
#include "llvm/kernel/kernel.h"
#include "llvm/operations.h"
#include "llvm/ranks.h"

static const IrRemote own = {.network = IR_OWN};

/* A vector of long double would be packed, so in memory it is one of 128-bit integers. */
LLVMTypeRef emit_stored_type(const Code *code, IrType type, bool is_plural)
{
    if (type != IR_LONG_DOUBLE || !is_plural)
        return emit_type(code, type, is_plural);
    return LLVMVectorType(LLVMIntTypeInContext(code->emitter->context, 128), code->kernel->lanes);
}

static LLVMValueRef convert_lanes(const Code *code, LLVMValueRef vector, LLVMTypeRef element,
                                  LLVMValueRef convert(const Code *, LLVMValueRef, IrType))
{
    LLVMValueRef result = LLVMGetPoison(emit_type_like(vector, element));
    for (int lane = 0; lane < code->kernel->lanes; lane++) {
        LLVMValueRef index = emit_i32(code->emitter, lane);
        LLVMValueRef scalar = convert(
            code, LLVMBuildExtractElement(code->builder, vector, index, ""), IR_LONG_DOUBLE);
        result = LLVMBuildInsertElement(code->builder, result, scalar, index, "");
    }
    return result;
}

LLVMValueRef emit_from_bits(const Code *code, LLVMValueRef bits, IrType type)
{
    LLVMTypeRef scalar = emit_scalar_type(code->emitter, type);
    if (type == IR_LONG_DOUBLE && emit_is_vector(bits))
        return convert_lanes(code, bits, scalar, emit_from_bits);
    if (type == IR_LONG_DOUBLE)
        bits = LLVMBuildTrunc(code->builder, bits,
                              LLVMIntTypeInContext(code->emitter->context, REAL_BITS), "");
    return LLVMBuildCast(code->builder, type == IR_PTR ? LLVMIntToPtr : LLVMBitCast, bits,
                         emit_type_like(bits, scalar), "");
}

LLVMValueRef emit_to_bits(const Code *code, LLVMValueRef value, IrType type)
{
    LLVMContextRef context = code->emitter->context;
    LLVMTypeRef scalar = LLVMIntTypeInContext(context, ir_type_bits(type));
    if (type == IR_LONG_DOUBLE && emit_is_vector(value))
        return convert_lanes(code, value, scalar, emit_to_bits);
    if (type == IR_LONG_DOUBLE)
        return LLVMBuildZExt(
            code->builder,
            LLVMBuildBitCast(code->builder, value, LLVMIntTypeInContext(context, REAL_BITS), ""),
            scalar, "");
    return LLVMBuildCast(code->builder, type == IR_PTR ? LLVMPtrToInt : LLVMBitCast, value,
                         emit_type_like(value, scalar), "");
}

LLVMValueRef emit_from_stored(const Code *code, LLVMValueRef vector, IrType type)
{
    return type == IR_LONG_DOUBLE ? emit_from_bits(code, vector, type) : vector;
}

LLVMValueRef emit_to_stored(const Code *code, LLVMValueRef vector, IrType type)
{
    return type == IR_LONG_DOUBLE ? emit_to_bits(code, vector, type) : vector;
}

Plane emit_plane_of(Code *code, const IrObject *object)
{
    return (Plane){
        .offset = emit_object(code, object), .remote = &own, .tag = emit_pe_tag(code, object)};
}

static bool ends_with_constant(LLVMValueRef value, LLVMOpcode opcode)
{
    return LLVMIsAInstruction(value) && LLVMGetInstructionOpcode(value) == opcode &&
           LLVMIsAConstantInt(LLVMGetOperand(value, 1));
}

/* Constants are added last, here and in `element`, so that many planes can share one register. */
LLVMValueRef emit_plane_start(Code *code, LLVMValueRef offset)
{
    LLVMValueRef stride = emit_machine(code, IR_STRIDE);
    if (LLVMIsConstant(stride) && ends_with_constant(offset, LLVMAdd))
        return emit_byte_offset(code, emit_plane_start(code, LLVMGetOperand(offset, 0)),
                                LLVMBuildMul(code->builder, LLVMGetOperand(offset, 1), stride, ""));
    if (emit_is_vector(offset)) {
        /* Both are below 2^32, which lets one narrow multiplication do. */
        offset = emit_binary_constant(code, LLVMAnd, offset, UINT32_MAX);
        stride = emit_binary_constant(code, LLVMAnd, emit_splat(code, stride), UINT32_MAX);
    }
    return emit_byte_offset(code, emit_machine(code, IR_MEMORY),
                            LLVMBuildMul(code->builder, offset, stride, ""));
}

static LLVMValueRef element(Code *code, LLVMValueRef start, IrType type, LLVMValueRef index)
{
    if (ends_with_constant(start, LLVMGetElementPtr))
        return emit_byte_offset(code, element(code, LLVMGetOperand(start, 0), type, index),
                                LLVMGetOperand(start, 1));
    return LLVMBuildGEP2(code->builder, LLVMArrayType2(code->emitter->i8, ir_type_size(type)),
                         start, &index, 1, "");
}

static LLVMValueRef first_pe(const Code *code)
{
    return code->kernel->positions[code->kernel->part].pe;
}

static LLVMValueRef bits_address(Code *code, LLVMValueRef start)
{
    return emit_byte_offset(code, start, emit_binary_constant(code, LLVMLShr, first_pe(code), 3));
}

static LLVMTypeRef bits_type(const Code *code)
{
    return LLVMIntTypeInContext(code->emitter->context, code->kernel->lanes);
}

/* Lanes of bytes are too narrow for all the bits, so each gets the byte that has its own. */
static LLVMValueRef byte_mask_from_bits(const Code *code, LLVMValueRef bits)
{
    const Emitter *emitter = code->emitter;
    int lanes = code->kernel->lanes;
    LLVMValueRef sources[MPL_GRAIN], own_bits[MPL_GRAIN];
    for (int lane = 0; lane < lanes; lane++) {
        sources[lane] = emit_i32(emitter, lane / 8);
        own_bits[lane] = emit_integer(emitter->i8, (int8_t)(1 << lane % 8));
    }
    LLVMValueRef bytes =
        LLVMBuildBitCast(code->builder, bits, LLVMVectorType(emitter->i8, lanes / 8), "");
    bytes =
        LLVMBuildShuffleVector(code->builder, bytes, bytes, LLVMConstVector(sources, lanes), "");
    bytes = LLVMBuildAnd(code->builder, bytes, LLVMConstVector(own_bits, lanes), "");
    return LLVMBuildIsNotNull(code->builder, bytes, "");
}

/* Without mask registers, LLVM would make a narrow mask and widen it at each use. */
LLVMValueRef emit_mask_from_bits(const Code *code, LLVMValueRef bits)
{
    LLVMBuilderRef builder = code->builder;
    const Target *target = code->emitter->target;
    int lanes = code->kernel->lanes, lane_bits = 8 * target->vector_bytes / lanes;
    if (!target->has_wide_sets)
        return LLVMBuildBitCast(builder, bits, emit_type(code, IR_I1, true), "");
    if (lane_bits < lanes)
        return byte_mask_from_bits(code, bits);
    LLVMTypeRef lane = LLVMIntTypeInContext(code->emitter->context, lane_bits);
    LLVMValueRef own_bit = LLVMBuildShl(builder, emit_splat(code, emit_integer(lane, 1)),
                                        emit_iota(lane, lanes, 0), "");
    /* Each lane gets several copies, as bits of their own width can be broadcast from memory. */
    bits = LLVMBuildBitCast(builder, emit_splat_to(code, bits, lane_bits), LLVMTypeOf(own_bit), "");
    return LLVMBuildIsNotNull(builder, LLVMBuildAnd(builder, bits, own_bit, ""), "");
}

LLVMValueRef emit_bits_load(Code *code, LLVMValueRef start, LLVMValueRef tag)
{
    LLVMValueRef bits = emit_load_aligned(code, bits_type(code), bits_address(code, start), 1);
    return emit_mask_from_bits(code, emit_tagged(code, bits, tag));
}

/* Memory in a tile is laid out as that of an array with only the tile's PEs. */
static LLVMValueRef start_of(Code *code, const Plane *plane, IrType type)
{
    if (!plane->memory)
        return emit_in_region(code, emit_plane_start(code, plane->offset), type);
    LLVMValueRef stride =
        plane->is_in_tile
            ? emit_i64(code->emitter, (int64_t)code->kernel->lanes * code->kernel->parts)
            : emit_machine(code, IR_STRIDE);
    if (emit_is_vector(plane->offset))
        stride = emit_splat(code, stride);
    return emit_byte_offset(code, plane->memory,
                            LLVMBuildMul(code->builder, plane->offset, stride, ""));
}

static LLVMValueRef own_index(const Code *code, const Plane *plane)
{
    return plane->is_in_tile
               ? emit_i64(code->emitter, (int64_t)code->kernel->part * code->kernel->lanes)
               : first_pe(code);
}

static bool is_scattered(const Plane *plane)
{
    return plane->remote->network == IR_ROUTER || emit_is_vector(plane->offset);
}

static Scattered scattered_places(Code *code, const Plane *plane, LLVMValueRef start, IrType type)
{
    const Kernel *kernel = code->kernel;
    LLVMValueRef pe = plane->remote->pe   ? emit_vector(code, plane->remote->pe)
                      : plane->is_in_tile ? emit_iota(code->emitter->i32, kernel->lanes,
                                                      kernel->part * kernel->lanes)
                                          : emit_machine(code, IR_IPROC);
    return emit_is_vector(start) ? (Scattered){.indices = element(code, start, type, pe)}
                                 : (Scattered){start, pe, ir_type_size(type)};
}

static LLVMValueRef scattered_mask(Code *code, const Plane *plane)
{
    LLVMValueRef mask = emit_active(code, plane->inst);
    return plane->only ? LLVMBuildAnd(code->builder, mask, plane->only, "") : mask;
}

static int64_t vector_alignment(const Code *code, IrType type)
{
    int64_t size = ir_type_size(type) * code->kernel->lanes;
    return size < MPL_GRAIN ? size : MPL_GRAIN;
}

LLVMValueRef emit_vector_load(Code *code, LLVMValueRef start, IrType type, LLVMValueRef pe,
                              bool is_aligned, LLVMValueRef tag)
{
    LLVMValueRef load =
        emit_load_aligned(code, emit_stored_type(code, type, true), element(code, start, type, pe),
                          is_aligned ? vector_alignment(code, type) : 1);
    return emit_tagged(code, load, tag);
}

static LLVMValueRef load_own(Code *code, const Plane *plane, LLVMValueRef start, IrType type)
{
    return emit_vector_load(code, start, type, own_index(code, plane), !plane->is_in_tile,
                            plane->tag);
}

static LLVMValueRef gather(Code *code, const Plane *plane, LLVMValueRef start, IrType type)
{
    Scattered places = scattered_places(code, plane, start, type);
    if (plane->remote->network == IR_OWN)
        return emit_own_gather(code, plane, type, places.indices, scattered_mask(code, plane));
    return emit_gather(code, type, places, scattered_mask(code, plane), plane->tag);
}

/* Where the scalar that `proc` names is, or else a copy of it. */
static LLVMValueRef one_pe(Code *code, const Plane *plane, IrType type, bool writes)
{
    const Emitter *emitter = code->emitter;
    if (!emit_is_apart(code)) {
        LLVMValueRef start = start_of(code, plane, type);
        return element(code, start, type, emit_value(code, plane->remote->pe));
    }
    LLVMValueRef arguments[] = {
        emit_array(code), plane->offset, emit_i64(emitter, ir_type_size(type)),
        LLVMBuildZExt(code->builder, emit_value(code, plane->remote->pe), emitter->i64, ""),
        emit_i32(emitter, writes)};
    return emit_external_call(code, "mpl_reach", emitter->ptr, arguments, COUNT_OF(arguments));
}

LLVMValueRef emit_plane_load(Code *code, const Plane *plane, IrType type)
{
    if (plane->remote->network == IR_PROC) {
        LLVMValueRef pointer = one_pe(code, plane, type, false);
        return emit_tagged(code, emit_load_aligned(code, emit_type(code, type, false), pointer, 1),
                           plane->tag);
    }
    LLVMValueRef start = start_of(code, plane, type);
    if (plane->remote->route == IR_ROUTE_AFFINE)
        return emit_map_load(code, start, type, plane);
    if (plane->remote->by)
        return emit_from_stored(code, emit_route_load(code, start, type, plane), type);
    if (is_scattered(plane))
        return gather(code, plane, start, type);
    if (plane->remote->network == IR_XNET)
        return emit_from_stored(code, emit_xnet_load(code, start, type, plane->remote), type);
    if (type == IR_I1)
        return emit_bits_load(code, start, plane->tag);
    return emit_from_stored(code, load_own(code, plane, start, type), type);
}

/* A thread owns whole vectors, so where masked stores are slow it may rewrite the other lanes. */
static void store_own(Code *code, const Plane *plane, LLVMValueRef start, IrType type,
                      LLVMValueRef value)
{
    LLVMValueRef pointer = element(code, start, type, own_index(code, plane));
    LLVMValueRef mask =
        plane->inst && plane->inst->mask ? emit_value(code, plane->inst->mask) : NULL;
    int64_t align = plane->is_in_tile ? 1 : vector_alignment(code, type);
    if (mask && code->emitter->target->has_mask_registers && type != IR_LONG_DOUBLE) {
        emit_tagged(code, emit_masked_store(code, value, pointer, align, mask), plane->tag);
        return;
    }
    if (mask)
        value = LLVMBuildSelect(code->builder, mask, value, load_own(code, plane, start, type), "");
    emit_tagged(code, emit_store_aligned(code, value, pointer, align), plane->tag);
}

void emit_plane_store(Code *code, const Plane *plane, IrType type, LLVMValueRef value)
{
    if (plane->remote->network == IR_PROC) {
        LLVMValueRef pointer = one_pe(code, plane, type, true);
        emit_tagged(code, emit_store_aligned(code, value, pointer, 1), plane->tag);
        return;
    }
    LLVMValueRef start = start_of(code, plane, type);
    if (is_scattered(plane)) {
        if (!emit_post_send(code, plane, start, type, value))
            emit_scatter(code, type, value, scattered_places(code, plane, start, type),
                         scattered_mask(code, plane), plane->tag);
    } else if (type == IR_I1) {
        LLVMValueRef bits = LLVMBuildBitCast(code->builder, value, bits_type(code), "");
        emit_tagged(code, emit_store_aligned(code, bits, bits_address(code, start), 1), plane->tag);
    } else {
        store_own(code, plane, start, type, emit_to_stored(code, emit_splat(code, value), type));
    }
}
