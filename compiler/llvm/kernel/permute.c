/* What would be a gather, done by moving lanes between registers: a subscript of a small table,
   and a router fetch whose index follows a pattern. */
#include "llvm/kernel/kernel.h"
#include "llvm/kernel/planes.h"
#include "llvm/operations.h"
#include "llvm/x86/x86.h"

LLVMValueRef emit_window(Code *code, LLVMValueRef low, LLVMValueRef high, int first)
{
    LLVMValueRef window = x86_window(code, low, high, first);
    return window
               ? window
               : LLVMBuildShuffleVector(code->builder, low, high,
                                        emit_iota(code->emitter->i32, code->kernel->lanes, first),
                                        "");
}

/* ---- Tables ---- */

static int count_pieces(const IrInst *load, const Permute *permute)
{
    return (load->memory.table.entries + permute->entries - 1) / permute->entries;
}

/* Whole registers are loaded, which may pass the end of the object but not that of its page. */
static LLVMValueRef is_unreadable(Code *code, const IrInst *load, int64_t bytes)
{
    enum { SMALLEST_PAGE = 4096 };
    LLVMBuilderRef builder = code->builder;
    LLVMTypeRef i64 = code->emitter->i64;
    LLVMValueRef row =
                     LLVMBuildPtrToInt(builder, emit_value(code, load->memory.table.row), i64, ""),
                 start =
                     LLVMBuildPtrToInt(builder, emit_object(code, load->memory.object), i64, "");
    LLVMValueRef last = emit_binary_constant(code, LLVMAdd, start, load->memory.object->size - 1);
    LLVMValueRef limit = emit_binary_constant(
        code, LLVMSub, emit_binary_constant(code, LLVMOr, last, SMALLEST_PAGE - 1), bytes - 1);
    return LLVMBuildOr(builder, LLVMBuildICmp(builder, LLVMIntULT, row, start, ""),
                       LLVMBuildICmp(builder, LLVMIntUGT, row, limit, ""), "");
}

static LLVMValueRef look_up(Code *code, const IrInst *load, const Permute *permute)
{
    LLVMBuilderRef builder = code->builder;
    LLVMTypeRef type = emit_type(code, ir_integer_type(permute->size), true);
    LLVMValueRef indices =
                     LLVMBuildTrunc(builder, emit_vector(code, load->memory.table.index), type, ""),
                 result = NULL;
    for (int64_t first = 0; first < load->memory.table.entries; first += permute->entries) {
        LLVMValueRef table =
            emit_load_aligned(code, LLVMVectorType(LLVMGetElementType(type), permute->entries),
                              emit_byte_offset(code, emit_value(code, load->memory.table.row),
                                               emit_i64(code->emitter, first * permute->size)),
                              1);
        LLVMValueRef part = x86_permute(
            code, permute, emit_tagged(code, table, emit_tag(code, "singular")), indices);
        LLVMValueRef is_here =
            LLVMBuildICmp(builder, LLVMIntUGE, indices, emit_integer(type, first), "");
        result = result ? LLVMBuildSelect(builder, is_here, part, result, "") : part;
    }
    return emit_from_bits(code, result, load->dst->type);
}

LLVMValueRef emit_table_load(Code *code, const IrInst *load)
{
    const Permute *permute =
        load->memory.table.row
            ? x86_find_permute(code->emitter->target, ir_type_size(load->dst->type))
            : NULL;
    if (!permute || (permute->size == 1 && load->memory.table.entries > UINT8_MAX + 1) ||
        2 * count_pieces(load, permute) > code->kernel->lanes ||
        2 * count_pieces(load, permute) > code->emitter->target->vector_bytes / permute->size)
        return emit_acu_gather(code, load);

    LLVMBuilderRef builder = code->builder;
    LLVMValueRef indices = emit_vector(code, load->memory.table.index);
    LLVMValueRef is_beyond =
        LLVMBuildICmp(builder, LLVMIntUGE, indices,
                      emit_integer(LLVMTypeOf(indices), load->memory.table.entries), "");
    int64_t bytes = (int64_t)count_pieces(load, permute) * permute->entries * permute->size;
    LLVMValueRef strays =
        emit_any(code, LLVMBuildAnd(builder, is_beyond, emit_active(code, load), ""));
    Detour detour =
        emit_detour(code, LLVMBuildOr(builder, strays, is_unreadable(code, load, bytes), ""));
    LLVMValueRef gathered = emit_gather(
        code, load->dst->type, (Scattered){.indices = emit_value(code, load->memory.address)},
        emit_active(code, load), emit_tag(code, "singular"));
    emit_detour_otherwise(code, &detour);
    LLVMValueRef found = look_up(code, load, permute);
    emit_detour_rejoin(code, &detour);
    return emit_detour_value(code, &detour, found, gathered);
}

/* ---- Routes ---- */

/* Lane i gets lane i ^ by. */
static LLVMValueRef exchange_lanes(const Code *code, LLVMValueRef vector, IrType type,
                                   LLVMValueRef by)
{
    LLVMBuilderRef builder = code->builder;
    int lanes = code->kernel->lanes;
    const Permute *permute = x86_find_permute(code->emitter->target, ir_type_size(type));
    if (permute && permute->entries == lanes && !permute->works_on_bytes) {
        LLVMTypeRef element = emit_scalar_type(code->emitter, ir_integer_type(permute->size));
        LLVMValueRef indices =
            LLVMBuildXor(builder, emit_iota(element, lanes, 0),
                         emit_splat(code, LLVMBuildTrunc(builder, by, element, "")), "");
        return emit_from_bits(
            code, x86_permute(code, permute, emit_to_bits(code, vector, type), indices), type);
    }
    for (int bit = 1; bit < lanes; bit *= 2) {
        LLVMValueRef order[MPL_GRAIN];
        for (int i = 0; i < lanes; i++)
            order[i] = emit_i32(code->emitter, i ^ bit);
        vector = LLVMBuildSelect(
            builder, LLVMBuildIsNull(builder, emit_binary_constant(code, LLVMAnd, by, bit), ""),
            vector,
            LLVMBuildShuffleVector(builder, vector, vector, LLVMConstVector(order, lanes), ""), "");
    }
    return vector;
}

/* The first PE of the vector whose numbers differ from this one's by the bits `far`. */
static LLVMValueRef partner_vector(const Code *code, LLVMValueRef far)
{
    const Kernel *kernel = code->kernel;
    LLVMValueRef pe = kernel->positions[kernel->part].pe;
    if (kernel->partners == PARTNERS_IN_VECTOR)
        return pe;
    if (kernel->partners != PARTNERS_FAR)
        return LLVMBuildXor(code->builder, pe, far, "");
    LLVMValueRef tile = LLVMBuildXor(code->builder, kernel->positions[0].pe, far, "");
    return emit_binary_constant(code, LLVMAdd, tile, (int64_t)kernel->part * kernel->lanes);
}

/* A step that leaves the array is a fault on any active PE, but this vector may have none. It is
   cut short, to stay within the margins of PE memory. */
LLVMValueRef emit_route_load(Code *code, LLVMValueRef start, IrType type, const Plane *plane)
{
    LLVMBuilderRef builder = code->builder;
    LLVMTypeRef i64 = code->emitter->i64;
    LLVMValueRef pe = code->kernel->positions[code->kernel->part].pe;
    LLVMValueRef by = LLVMBuildSExt(builder, emit_value(code, plane->remote->by), i64, "");
    LLVMValueRef span =
        LLVMBuildShl(builder, emit_i64(code->emitter, 1), emit_machine_wide(code, IR_LNPROC), "");
    if (plane->remote->route == IR_ROUTE_OFFSET) {
        by = emit_intrinsic(code, "llvm.smin", &i64, 1, (LLVMValueRef[]){by, span}, 2);
        by = emit_intrinsic(code, "llvm.smax", &i64, 1,
                            (LLVMValueRef[]){by, LLVMBuildNeg(builder, span, "")}, 2);
        return emit_vector_load(code, start, type, LLVMBuildAdd(builder, pe, by, ""), false,
                                plane->tag);
    }
    LLVMValueRef far =
        LLVMBuildAnd(builder, emit_binary_constant(code, LLVMAnd, by, -code->kernel->lanes),
                     emit_binary_constant(code, LLVMSub, span, 1), "");
    LLVMValueRef loaded =
        emit_vector_load(code, start, type, partner_vector(code, far), true, plane->tag);
    Partners partners = code->kernel->partners;
    if (partners == PARTNERS_FAR || partners == PARTNERS_IN_TILE)
        return loaded;
    if (partners == PARTNERS_IN_VECTOR || code->emitter->target->prefers_shuffles)
        return exchange_lanes(code, loaded, type, by);

    /* Moving lanes is dearer here, and most stages of a butterfly exchange whole vectors. */
    LLVMValueRef near = emit_binary_constant(code, LLVMAnd, by, code->kernel->lanes - 1);
    Detour detour = emit_detour(code, LLVMBuildIsNotNull(builder, near, ""));
    LLVMValueRef exchanged = exchange_lanes(code, loaded, type, by);
    emit_detour_end(code, &detour);
    return emit_detour_value(code, &detour, loaded, exchanged);
}
