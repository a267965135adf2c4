/* A router fetch whose index is affine in the coordinates. Within a row the lanes' sources are
   evenly spaced: one scalar, a vector as it lies or backwards, or scalars a fixed step apart. */
#include "llvm/kernel/kernel.h"
#include "llvm/kernel/planes.h"
#include "llvm/loops.h"
#include "llvm/operations.h"

/* In rows, and in the bytes within which a processor shuffles cheaply. */
enum { BAND = 16, GROUP_BYTES = 16 };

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

static LLVMValueRef load_staged(Code *code, const Mapping *mapping, const Stage *stage)
{
    const Kernel *kernel = code->kernel;
    Detour detour = emit_detour(code, stage->is_empty);
    LLVMValueRef gathered = gather(code, mapping);
    emit_detour_otherwise(code, &detour);
    LLVMTypeRef type = emit_type(code, mapping->type, true);
    LLVMValueRef row = LLVMBuildSub(code->builder, kernel->positions[0].y, kernel->band_top, "");
    LLVMValueRef staged = LLVMBuildLoad2(
        code->builder, type, LLVMBuildGEP2(code->builder, type, stage->rows, &row, 1, ""), "");
    emit_detour_rejoin(code, &detour);
    return emit_detour_value(code, &detour, staged, gathered);
}

/* Inactive PEs may name anything, so a vector that leaves the array, or its row, is gathered. */
LLVMValueRef emit_map_load(Code *code, LLVMValueRef start, IrType type, const Plane *plane)
{
    LLVMBuilderRef builder = code->builder;
    const Kernel *kernel = code->kernel;
    const Position *at = &kernel->positions[kernel->part];
    const IrRemote *map = plane->remote;
    const Mapping mapping = {start, type, plane, map};
    VEC_EACH (stage, kernel->stages)
        if (stage->inst == plane->inst)
            return load_staged(code, &mapping, stage);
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

static bool goes_down_columns(const IrRemote *map)
{
    return map->route == IR_ROUTE_AFFINE && !ir_is_constant(map->east, 0) &&
           !ir_is_constant(map->east, 1) &&
           (ir_is_constant(map->south, 1) || ir_is_constant(map->south, -1));
}

bool emit_transposes(const Kernel *kernel)
{
    bool transposes = false;
    VEC_EACH (access, kernel->record->accesses)
        transposes |= goes_down_columns(&access->map);
    VEC_EACH (check, kernel->record->checks)
        transposes = transposes && alarm_of(kernel, *check);
    return transposes && !(kernel->record->traits & (IR_SERIAL | IR_ORDERED | IR_LOOPS));
}

/* A fault names the first PE that has it, so where one may come the rows go one by one. */
LLVMValueRef emit_band_height(Code *code)
{
    LLVMValueRef height = emit_i64(code->emitter, BAND);
    VEC_EACH (check, code->kernel->record->checks)
        height = LLVMBuildSelect(code->builder, emit_value(code, alarm_of(code->kernel, *check)),
                                 emit_i64(code->emitter, 1), height, "");
    return height;
}

/* ---- Transposing a tile's width of a band at once ---- */

/* Takes lanes from the two by turns: in each group, from the low halves or from the high. */
static LLVMValueRef interleave(const Code *code, LLVMValueRef a, LLVMValueRef b, int group,
                               bool is_high)
{
    int lanes = code->kernel->lanes;
    LLVMValueRef order[MPL_GRAIN];
    for (int lane = 0; lane < lanes; lane++) {
        int place = lane % group;
        order[lane] = emit_i32(code->emitter,
                               lane - place + place / 2 + is_high * group / 2 + place % 2 * lanes);
    }
    return LLVMBuildShuffleVector(code->builder, a, b, LLVMConstVector(order, lanes), "");
}

/* `count` lanes, from runs of `group` PEs that start at `pe` and lie `gap` apart. */
static LLVMValueRef load_runs(Code *code, const Mapping *mapping, LLVMValueRef pe, LLVMValueRef gap,
                              int group, int count)
{
    if (count == group) {
        LLVMValueRef offset = emit_binary_constant(code, LLVMMul, pe, ir_type_size(mapping->type));
        LLVMTypeRef type = LLVMVectorType(emit_type(code, mapping->type, false), group);
        return emit_load_aligned(code, type, emit_byte_offset(code, mapping->start, offset), 1);
    }
    LLVMValueRef further = LLVMBuildAdd(
        code->builder, pe, emit_binary_constant(code, LLVMMul, gap, count / 2 / group), "");
    LLVMValueRef low = load_runs(code, mapping, pe, gap, group, count / 2);
    LLVMValueRef high = load_runs(code, mapping, further, gap, group, count / 2);
    return LLVMBuildShuffleVector(code->builder, low, high, emit_iota(code->emitter->i32, count, 0),
                                  "");
}

/* `least` is the lowest of the first column's sources. */
static void fill_stage(Code *code, const Mapping *mapping, LLVMValueRef rows, LLVMValueRef least,
                       LLVMValueRef step)
{
    int lanes = code->kernel->lanes, group = GROUP_BYTES / (int)ir_type_size(mapping->type);
    group = group < lanes ? group : lanes;
    LLVMValueRef gap = emit_binary_constant(code, LLVMMul, step, group);
    Cycle cycle = cycle_begin(code);
    LLVMValueRef done = cycle_value(code, &cycle, emit_i64(code->emitter, 0));
    LLVMValueRef vectors[2][GROUP_BYTES], first = LLVMBuildAdd(code->builder, least, done, "");
    for (int i = 0; i < group; i++) {
        LLVMValueRef pe =
            LLVMBuildAdd(code->builder, first, emit_binary_constant(code, LLVMMul, step, i), "");
        vectors[0][i] = load_runs(code, mapping, pe, gap, group, lanes);
    }
    int side = 0;
    for (int span = 1; span < group; span *= 2, side = !side)
        for (int i = 0; i < group; i++)
            vectors[!side][i] = interleave(code, vectors[side][i / 2],
                                           vectors[side][(i + group) / 2], group, i % 2);
    for (int i = 0; i < group; i++) {
        LLVMValueRef row = emit_plus(code, done, i);
        if (mapping->map->south->integer < 0)
            row = LLVMBuildSub(code->builder, emit_i64(code->emitter, BAND - 1), row, "");
        LLVMValueRef vector = vectors[side][i];
        LLVMBuildStore(code->builder, vector,
                       LLVMBuildGEP2(code->builder, LLVMTypeOf(vector), rows, &row, 1, ""));
    }
    LLVMValueRef next = emit_plus(code, done, group);
    cycle_step(code, done, next);
    cycle_end(code, &cycle, next, emit_i64(code->emitter, BAND), false);
}

/* The offset of the one plane that it reads, if the ACU knows that and the map; else NULL. */
static LLVMValueRef known_plane(Code *code, const IrAccess *access, IrType type)
{
    const IrInst *kernel = code->kernel->inst, *inst = access->inst;
    if (!ir_precedes_kernel(access->map.east, kernel) ||
        !ir_precedes_kernel(access->map.by, kernel))
        return NULL;
    if (access->holder)
        return emit_object(code, access->holder->plane);
    const IrValue *address = inst->memory.address;
    bool is_sure = (inst->memory.object && !access->address.stride) || inst->parent == kernel;
    return is_sure && !address->is_plural && ir_precedes_kernel(address, kernel) &&
                   emit_is_one_plane(inst, type)
               ? emit_value(code, address)
               : NULL;
}

static void stage_access(Code *code, const IrAccess *access, LLVMValueRef x, LLVMValueRef top)
{
    LLVMBuilderRef builder = code->builder;
    Kernel *kernel = code->kernel;
    const IrRemote *map = &access->map;
    IrType type = access->inst->dst->type;
    LLVMValueRef plane = type == IR_LONG_DOUBLE ? NULL : known_plane(code, access, type);
    if (!plane)
        return;
    LLVMValueRef one = emit_i64(code->emitter, 1), step = times(code, one, map->east);
    LLVMValueRef down =
        times(code, emit_plus(code, top, map->south->integer < 0 ? BAND - 1 : 0), map->south);
    LLVMValueRef least =
        LLVMBuildAdd(builder, LLVMBuildAdd(builder, down, times(code, one, map->by), ""),
                     times(code, x, map->east), "");
    LLVMValueRef across = emit_binary_constant(code, LLVMMul, step, kernel->lanes - 1);
    Stage stage = {.inst = access->inst,
                   .rows = emit_alloca(code, LLVMArrayType2(emit_type(code, type, true), BAND), 0),
                   .is_empty = LLVMConstNull(code->emitter->i1)};
    for (int corner = 0; corner < 4; corner++) {
        LLVMValueRef pe =
            emit_plus(code, corner / 2 ? LLVMBuildAdd(builder, least, across, "") : least,
                      corner % 2 * (BAND - 1));
        stage.is_empty = LLVMBuildOr(builder, stage.is_empty, is_outside(code, pe), "");
    }
    Detour detour = emit_detour(code, stage.is_empty);
    emit_detour_otherwise(code, &detour);
    fill_stage(code, &(Mapping){emit_plane_start(code, plane), type, NULL, map}, stage.rows, least,
               step);
    emit_detour_rejoin(code, &detour);
    VEC_PUSH(code->emitter->arena, kernel->stages, stage);
}

void emit_stages(Code *code, LLVMValueRef x, LLVMValueRef top)
{
    Kernel *kernel = code->kernel;
    kernel->band_top = top;
    VEC_EACH (access, kernel->record->accesses)
        if (kernel->parts == 1 && !access->writes && goes_down_columns(&access->map))
            stage_access(code, access, x, top);
}
