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

/* A lane is cheaper to load than to extract, if LLVM can be kept from seeing that they are one. */
static LLVMValueRef set_down(const Code *code, LLVMValueRef vector)
{
    LLVMValueRef lanes = emit_alloca(code, LLVMTypeOf(vector), 0);
    LLVMSetVolatile(LLVMBuildStore(code->builder, vector, lanes), true);
    return lanes;
}

static LLVMValueRef pick_up(const Code *code, LLVMValueRef lanes, int lane)
{
    LLVMTypeRef type = LLVMGetElementType(LLVMGetAllocatedType(lanes));
    LLVMValueRef index = emit_i32(code->emitter, lane);
    LLVMValueRef load = LLVMBuildLoad2(
        code->builder, type, LLVMBuildGEP2(code->builder, type, lanes, &index, 1, ""), "");
    LLVMSetVolatile(load, true);
    return load;
}

/* With `is_load`, an inactive lane may as well use index 0. */
static Scattered set_down_places(const Code *code, Scattered places, LLVMValueRef mask,
                                 bool is_load)
{
    LLVMValueRef harmless = LLVMConstNull(LLVMTypeOf(places.indices));
    if (!places.start || !(is_load || LLVMIsConstant(mask))) {
        places = (Scattered){.indices = pointers_of(code, &places)};
        harmless =
            emit_splat(code, emit_alloca(code, emit_scalar_type(code->emitter, IR_LONG_DOUBLE), 0));
    }
    places.indices =
        set_down(code, LLVMBuildSelect(code->builder, mask, places.indices, harmless, ""));
    return places;
}

static LLVMValueRef lane_pointer(const Code *code, Scattered places, int lane)
{
    places.indices = pick_up(code, places.indices, lane);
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
    places = set_down_places(code, places, mask, true);
    for (int lane = 0; lane < code->kernel->lanes; lane++) {
        LLVMValueRef load = emit_load_aligned(code, LLVMGetElementType(stored),
                                              lane_pointer(code, places, lane), 1);
        result = LLVMBuildInsertElement(code->builder, result, emit_tagged(code, load, tag),
                                        emit_i32(code->emitter, lane), "");
    }
    return emit_from_stored(code, result, type);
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
    places = set_down_places(code, places, mask, false);
    value = set_down(code, value);
    for (int lane = 0; lane < code->kernel->lanes; lane++) {
        LLVMValueRef pointer = lane_pointer(code, places, lane);
        emit_tagged(code, emit_store_aligned(code, pick_up(code, value, lane), pointer, 1), tag);
    }
}
