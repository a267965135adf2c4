/* A router fetch whose index is affine in the coordinates. Within a row the lanes' sources are
   evenly spaced: one scalar, a vector as it lies or backwards, or scalars a fixed step apart. */
#include "llvm/kernel/kernel.h"
#include "llvm/kernel/planes.h"
#include "llvm/operations.h"

typedef struct Mapping {
    LLVMValueRef start;
    IrType type;
    const Plane *plane;
    const IrRemote *map;
} Mapping;

/* The coordinates are both 32-bit scalars, or both vectors. */
static LLVMValueRef source_of(Code *code, const IrRemote *map, LLVMValueRef x, LLVMValueRef y)
{
    LLVMValueRef (*get)(Code *, const IrValue *) = emit_is_vector(x) ? emit_vector : emit_value;
    LLVMValueRef across = LLVMBuildMul(code->builder, x, get(code, map->east), "");
    LLVMValueRef down = LLVMBuildMul(code->builder, y, get(code, map->south), "");
    return LLVMBuildAdd(code->builder, LLVMBuildAdd(code->builder, down, get(code, map->by), ""),
                        across, "");
}

static LLVMValueRef gather(Code *code, const Mapping *mapping)
{
    LLVMValueRef x = emit_machine(code, IR_IXPROC), y = emit_machine(code, IR_IYPROC);
    LLVMValueRef mask = emit_active(code, mapping->plane->inst);
    Scattered places = {mapping->start, source_of(code, mapping->map, x, y),
                        ir_type_size(mapping->type)};
    return emit_gather(code, mapping->type, places, mask, mapping->plane->tag);
}

static LLVMValueRef load_scalar(Code *code, const Mapping *mapping, LLVMValueRef pe)
{
    LLVMValueRef offset = emit_binary_constant(code, LLVMMul, pe, ir_type_size(mapping->type));
    LLVMValueRef load = emit_load_aligned(code, emit_type(code, mapping->type, false),
                                          emit_byte_offset(code, mapping->start, offset), 1);
    return emit_tagged(code, load, mapping->plane->tag);
}

static LLVMValueRef load_vector(Code *code, const Mapping *mapping, LLVMValueRef pe)
{
    return emit_from_stored(
        code, emit_vector_load(code, mapping->start, mapping->type, pe, false, mapping->plane->tag),
        mapping->type);
}

static LLVMValueRef load_backwards(Code *code, const Mapping *mapping, LLVMValueRef first)
{
    int lanes = code->kernel->lanes;
    LLVMValueRef order[MPL_GRAIN];
    for (int i = 0; i < lanes; i++)
        order[i] = emit_i32(code->emitter, lanes - 1 - i);
    LLVMValueRef vector =
        load_vector(code, mapping, emit_binary_constant(code, LLVMSub, first, lanes - 1));
    return LLVMBuildShuffleVector(code->builder, vector, vector, LLVMConstVector(order, lanes), "");
}

static LLVMValueRef load_spaced(Code *code, const Mapping *mapping, LLVMValueRef first,
                                LLVMValueRef step)
{
    const IrValue *east = mapping->map->east;
    if (ir_is_constant(east, 0))
        return emit_splat(code, load_scalar(code, mapping, first));
    if (ir_is_constant(east, 1))
        return load_vector(code, mapping, first);
    if (ir_is_constant(east, -1))
        return load_backwards(code, mapping, first);
    LLVMValueRef vector = LLVMGetPoison(emit_type(code, mapping->type, true));
    Mapping from_first = *mapping;
    from_first.start =
        emit_byte_offset(code, mapping->start,
                         emit_binary_constant(code, LLVMMul, first, ir_type_size(mapping->type)));
    for (int lane = 0; lane < code->kernel->lanes; lane++) {
        LLVMValueRef scalar =
            load_scalar(code, &from_first, emit_binary_constant(code, LLVMMul, step, lane));
        vector = LLVMBuildInsertElement(code->builder, vector, scalar,
                                        emit_i32(code->emitter, lane), "");
    }
    return vector;
}

static LLVMValueRef times(Code *code, LLVMValueRef a, const IrValue *factor)
{
    return LLVMBuildMul(
        code->builder, a,
        LLVMBuildSExt(code->builder, emit_value(code, factor), code->emitter->i64, ""), "");
}

static LLVMValueRef is_outside(Code *code, LLVMValueRef pe)
{
    return LLVMBuildICmp(code->builder, LLVMIntUGE, pe, emit_machine_wide(code, IR_NPROC), "");
}

/* Inactive PEs may name anything, so a vector that leaves the array, or its row, is gathered. */
LLVMValueRef emit_map_load(Code *code, LLVMValueRef start, IrType type, const Plane *plane)
{
    LLVMBuilderRef builder = code->builder;
    const Kernel *kernel = code->kernel;
    const Position *at = &kernel->positions[kernel->part];
    const IrRemote *map = plane->remote;
    const Mapping mapping = {start, type, plane, map};
    LLVMValueRef one = emit_i64(code->emitter, 1), step = times(code, one, map->east);
    LLVMValueRef row =
        LLVMBuildAdd(builder, times(code, at->y, map->south), times(code, one, map->by), "");
    LLVMValueRef first = LLVMBuildAdd(builder, row, times(code, at->x, map->east), "");
    if (kernel->is_in_row && ir_is_line(map))
        return load_spaced(code, &mapping, first, step);

    LLVMValueRef strays = LLVMConstNull(code->emitter->i1);
    if (!ir_is_line(map)) {
        LLVMValueRef last = LLVMBuildAdd(
            builder, first, emit_binary_constant(code, LLVMMul, step, kernel->lanes - 1), "");
        strays = LLVMBuildOr(builder, is_outside(code, first), is_outside(code, last), "");
    }
    if (!kernel->is_in_row) {
        LLVMValueRef end = emit_binary_constant(code, LLVMAdd, at->x, kernel->lanes);
        strays = LLVMBuildOr(
            builder, strays,
            LLVMBuildICmp(builder, LLVMIntSGT, end, emit_machine_wide(code, IR_NXPROC), ""), "");
    }
    Detour detour = emit_detour(code, strays);
    LLVMValueRef gathered = gather(code, &mapping);
    emit_detour_otherwise(code, &detour);
    LLVMValueRef spaced = load_spaced(code, &mapping, first, step);
    emit_detour_rejoin(code, &detour);
    return emit_detour_value(code, &detour, spaced, gathered);
}

/* A singular value from outside the kernel that holds whenever the check runs, or NULL. */
static const IrValue *alarm_of(const Kernel *kernel, const IrInst *check)
{
    const IrInst *branch = check->parent;
    return branch->op == IR_IF && !branch->otherwise.first &&
                   ir_precedes_kernel(branch->a, kernel->inst)
               ? branch->a
               : NULL;
}

bool emit_transposes(const Kernel *kernel)
{
    bool transposes = false;
    VEC_EACH (access, kernel->record->accesses) {
        const IrRemote *map = &access->map;
        transposes |= map->route == IR_ROUTE_AFFINE && !ir_is_constant(map->east, 0) &&
                      !ir_is_constant(map->east, 1) &&
                      (ir_is_constant(map->south, 1) || ir_is_constant(map->south, -1));
    }
    VEC_EACH (check, kernel->record->checks)
        transposes = transposes && alarm_of(kernel, *check);
    return transposes && !(kernel->record->traits & (IR_SERIAL | IR_ORDERED | IR_LOOPS));
}

/* A fault names the first PE that has it, so where one may come the rows go one by one. */
LLVMValueRef emit_band_height(Code *code)
{
    enum { BAND = 16 };
    LLVMValueRef height = emit_i64(code->emitter, BAND);
    VEC_EACH (check, code->kernel->record->checks)
        height = LLVMBuildSelect(code->builder, emit_value(code, alarm_of(code->kernel, *check)),
                                 emit_i64(code->emitter, 1), height, "");
    return height;
}
