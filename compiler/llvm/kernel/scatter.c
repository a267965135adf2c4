/* Loads and stores at an address for each lane. Where the processor has no instruction for them,
   LLVM would test each lane's mask with a branch. Here inactive lanes get a harmless address. */
#include "llvm/kernel/kernel.h"
#include "llvm/kernel/planes.h"

static bool has_instruction(const Code *code, IrType type)
{
    return code->emitter->target->has_gather &&
           (ir_type_size(type) == 4 || ir_type_size(type) == 8);
}

static LLVMValueRef pointers_of(const Code *code, const Scattered *places)
{
    if (!places->start)
        return places->indices;
    return LLVMBuildGEP2(code->builder, LLVMArrayType2(code->emitter->i8, places->size),
                         places->start, (LLVMValueRef[]){places->indices}, 1, "");
}

/* A vector on the stack. A lane is cheaper to load than to extract, if LLVM can be kept from seeing
   that they are one, and loads are so much in demand that each takes two lanes of 32 bits. */
typedef struct Lanes {
    LLVMValueRef memory, pair;
} Lanes;

static Lanes set_down(const Code *code, LLVMValueRef vector)
{
    Lanes lanes = {.memory = emit_alloca(code, LLVMTypeOf(vector), 0)};
    LLVMSetVolatile(LLVMBuildStore(code->builder, vector, lanes.memory), true);
    return lanes;
}

static LLVMValueRef load_part(const Code *code, const Lanes *lanes, LLVMTypeRef type, int part)
{
    LLVMValueRef index = emit_i32(code->emitter, part);
    LLVMValueRef load = LLVMBuildLoad2(
        code->builder, type, LLVMBuildGEP2(code->builder, type, lanes->memory, &index, 1, ""), "");
    LLVMSetVolatile(load, true);
    return load;
}

/* Lanes are picked up in order. */
static LLVMValueRef pick_up(const Code *code, Lanes *lanes, int lane)
{
    LLVMTypeRef type = LLVMGetElementType(LLVMGetAllocatedType(lanes->memory));
    if (type != code->emitter->i32)
        return load_part(code, lanes, type, lane);
    if (lane % 2 == 0)
        lanes->pair = load_part(code, lanes, code->emitter->i64, lane / 2);
    return LLVMBuildTrunc(
        code->builder, emit_binary_constant(code, LLVMLShr, lanes->pair, lane % 2 * 32), type, "");
}

/* An inactive lane gets index 0, or if there is no start, the address of some scrap. */
static Lanes set_down_places(const Code *code, const Scattered *places, LLVMValueRef mask)
{
    LLVMValueRef harmless =
        places->start
            ? LLVMConstNull(LLVMTypeOf(places->indices))
            : emit_splat(code,
                         emit_alloca(code, emit_scalar_type(code->emitter, IR_LONG_DOUBLE), 0));
    return set_down(code, LLVMBuildSelect(code->builder, mask, places->indices, harmless, ""));
}

static LLVMValueRef lane_pointer(const Code *code, Scattered places, Lanes *indices, int lane)
{
    places.indices = pick_up(code, indices, lane);
    return pointers_of(code, &places);
}

LLVMValueRef emit_gather(Code *code, IrType type, Scattered places, LLVMValueRef mask,
                         LLVMValueRef tag)
{
    LLVMTypeRef stored = emit_stored_type(code, type, true);
    LLVMValueRef result = LLVMConstNull(stored);
    if (has_instruction(code, type)) {
        LLVMValueRef arguments[] = {pointers_of(code, &places), emit_i32(code->emitter, 1), mask,
                                    result};
        LLVMTypeRef types[] = {stored, LLVMTypeOf(arguments[0])};
        return emit_tagged(code, emit_masked(code, "llvm.masked.gather", types, arguments), tag);
    }
    Lanes indices = set_down_places(code, &places, mask);
    for (int lane = 0; lane < code->kernel->lanes; lane++) {
        LLVMValueRef load = emit_load_aligned(code, LLVMGetElementType(stored),
                                              lane_pointer(code, places, &indices, lane), 1);
        result = LLVMBuildInsertElement(code->builder, result, emit_tagged(code, load, tag),
                                        emit_i32(code->emitter, lane), "");
    }
    return emit_from_stored(code, result, type);
}

static void store_lanes(Code *code, LLVMValueRef value, Scattered places, Lanes indices,
                        LLVMValueRef tag)
{
    Lanes values = set_down(code, value);
    for (int lane = 0; lane < code->kernel->lanes; lane++) {
        LLVMValueRef pointer = lane_pointer(code, places, &indices, lane);
        emit_tagged(code, emit_store_aligned(code, pick_up(code, &values, lane), pointer, 1), tag);
    }
}

void emit_scatter(Code *code, IrType type, LLVMValueRef value, Scattered places, LLVMValueRef mask,
                  LLVMValueRef tag)
{
    value = emit_to_stored(code, emit_splat(code, value), type);
    if (has_instruction(code, type)) {
        LLVMValueRef arguments[] = {value, pointers_of(code, &places), emit_i32(code->emitter, 1),
                                    mask};
        LLVMTypeRef types[] = {LLVMTypeOf(value), LLVMTypeOf(arguments[1])};
        emit_tagged(code, emit_masked(code, "llvm.masked.scatter", types, arguments), tag);
        return;
    }
    if (!places.start) {
        store_lanes(code, value, places, set_down_places(code, &places, mask), tag);
        return;
    }
    /* Indices will do if all lanes store. Otherwise it takes whole addresses. */
    value = type == IR_F32 ? emit_to_bits(code, value, type) : value;
    Detour detour = emit_detour(code, emit_any(code, LLVMBuildNot(code->builder, mask, "")));
    Scattered addresses = {.indices = pointers_of(code, &places)};
    store_lanes(code, value, addresses, set_down_places(code, &addresses, mask), tag);
    emit_detour_otherwise(code, &detour);
    store_lanes(code, value, places, set_down(code, places.indices), tag);
    emit_detour_rejoin(code, &detour);
}
