/* An xnet fetch is a load from elsewhere in the plane. The work is in the wrapping. */
#include "llvm/kernel/interior.h"
#include "llvm/kernel/kernel.h"
#include "llvm/kernel/planes.h"
#include "llvm/loops.h"
#include "llvm/operations.h"

#include <stddef.h>

/* A fetch, with both distances reduced to less than the array's size. */
typedef struct Fetch {
    LLVMValueRef start;
    IrType type;
    LLVMValueRef east, south;
} Fetch;

static LLVMValueRef load_at(Code *code, const Fetch *fetch, LLVMValueRef pe, bool is_aligned)
{
    /* No kernel writes what it fetches. */
    return emit_vector_load(code, fetch->start, fetch->type, pe, is_aligned,
                            emit_tag(code, "unchanging"));
}

/* (a + b) modulo `size`, if the sum is less than twice that. */
static LLVMValueRef add_wrapping(const Code *code, LLVMValueRef a, LLVMValueRef b,
                                 LLVMValueRef size)
{
    if (LLVMIsNull(b))
        return a;
    LLVMValueRef sum = LLVMBuildAdd(code->builder, a, b, "");
    return LLVMBuildSelect(code->builder, emit_is_less(code, sum, size), sum,
                           LLVMBuildSub(code->builder, sum, size, ""), "");
}

static LLVMValueRef lift_negative(const Code *code, LLVMValueRef value, LLVMValueRef size)
{
    return LLVMBuildSelect(code->builder, emit_is_less(code, value, emit_i64(code->emitter, 0)),
                           LLVMBuildAdd(code->builder, value, size, ""), value, "");
}

static LLVMValueRef modulo(const Code *code, LLVMValueRef value, LLVMValueRef size)
{
    return lift_negative(code, LLVMBuildSRem(code->builder, value, size, ""), size);
}

/* Only a distance that leads beyond the array costs a division. */
LLVMValueRef emit_wrap(const Code *code, LLVMValueRef distance, LLVMValueRef size)
{
    LLVMBuilderRef builder = code->builder;
    int64_t fixed = LLVMIsAConstantInt(size) ? LLVMConstIntGetSExtValue(size) : 0;
    if (fixed && (fixed & (fixed - 1)) == 0)
        return emit_binary_constant(code, LLVMAnd, distance, fixed - 1);
    LLVMValueRef near = lift_negative(code, distance, size);
    Detour detour = emit_detour(code, LLVMBuildICmp(builder, LLVMIntUGE, near, size, ""));
    LLVMValueRef far = modulo(code, near, size);
    emit_detour_end(code, &detour);
    return emit_detour_value(code, &detour, near, far);
}

LLVMValueRef emit_distance(Code *code, const IrValue *distance, IrMachine bound)
{
    if (ir_is_constant(distance, 0) || ir_defined_by(distance, IR_WRAP))
        return emit_value(code, distance);
    if (distance->kind != IR_CONSTANT)
        return emit_wrap(code, emit_value(code, distance), emit_machine_wide(code, bound));
    Code prologue = emit_in_prologue(code);
    return modulo(&prologue, emit_value(&prologue, distance), emit_machine_wide(&prologue, bound));
}

/* The lanes before `count` from `first`, and the others from `second`. */
static LLVMValueRef join_at(Code *code, LLVMValueRef count, LLVMValueRef first, LLVMValueRef second)
{
    LLVMTypeRef i32 = code->emitter->i32;
    LLVMValueRef limit = emit_splat(code, LLVMBuildTrunc(code->builder, count, i32, ""));
    return LLVMBuildSelect(code->builder,
                           emit_is_less(code, emit_iota(i32, code->kernel->lanes, 0), limit), first,
                           second, "");
}

/* A vector from a ring of `size` PEs that starts at PE `base`, beginning `index` into it. */
static LLVMValueRef load_ring(Code *code, const Fetch *fetch, LLVMValueRef base, LLVMValueRef index,
                              LLVMValueRef size)
{
    LLVMValueRef pe = LLVMBuildAdd(code->builder, base, index, "");
    LLVMValueRef before_end = load_at(code, fetch, pe, false);
    LLVMValueRef after_end = load_at(code, fetch, LLVMBuildSub(code->builder, pe, size, ""), false);
    return join_at(code, LLVMBuildSub(code->builder, size, index, ""), before_end, after_end);
}

/* Any vector on any shape. A lane's source is a fixed distance on, or one row less if it wraps
   round the east edge; and the whole array is a ring. */
static LLVMValueRef load_anywhere(Code *code, const Fetch *fetch, LLVMValueRef pe, LLVMValueRef x)
{
    LLVMBuilderRef builder = code->builder;
    LLVMValueRef width = emit_machine_wide(code, IR_NXPROC),
                 count = emit_machine_wide(code, IR_NPROC);
    LLVMValueRef zero = emit_i64(code->emitter, 0);
    LLVMValueRef distance =
        LLVMBuildAdd(builder, LLVMBuildMul(builder, fetch->south, width, ""), fetch->east, "");
    LLVMValueRef straight = add_wrapping(code, pe, distance, count);
    LLVMValueRef wrapped =
        add_wrapping(code, straight, LLVMBuildSub(builder, count, width, ""), count);
    LLVMValueRef room = LLVMBuildTrunc(builder, LLVMBuildSub(builder, width, fetch->east, ""),
                                       code->emitter->i32, "");
    LLVMValueRef is_straight = emit_is_less(code, emit_columns(code, x), emit_splat(code, room));
    LLVMValueRef from_straight = load_ring(code, fetch, zero, straight, count);
    return LLVMBuildSelect(builder, is_straight, from_straight,
                           load_ring(code, fetch, zero, wrapped, count), "");
}

/* load_anywhere is long and seldom needed, so all the module's kernels share it. */
static LLVMValueRef call_load_anywhere(Code *code, const Fetch *fetch, const Position *position)
{
    Emitter *emitter = code->emitter;
    const char *name =
        arena_printf(emitter->arena, "mpl.xnet.%d.%d", fetch->type, code->kernel->lanes);
    LLVMValueRef arguments[] = {emit_array(code), fetch->start, fetch->east,
                                fetch->south,     position->pe, position->x};
    LLVMValueRef call = emit_external_call(code, name, emit_stored_type(code, fetch->type, true),
                                           arguments, COUNT_OF(arguments));
    LLVMValueRef function = LLVMGetCalledValue(call);
    if (LLVMIsDeclaration(function)) {
        LLVMSetLinkage(function, LLVMInternalLinkage);
        emit_add_attribute(emitter, function, "noinline", 0);
        Code helper = emit_code_begin(emitter, function);
        helper.kernel = &(Kernel){.lanes = code->kernel->lanes};
        Fetch own = {LLVMGetParam(function, 1), fetch->type, LLVMGetParam(function, 2),
                     LLVMGetParam(function, 3)};
        LLVMBuildRet(helper.builder, load_anywhere(&helper, &own, LLVMGetParam(function, 4),
                                                   LLVMGetParam(function, 5)));
        emit_code_end(&helper);
    }
    return call;
}

/* A short step within whole rows: two aligned loads and a shuffle, with no branch. */
static LLVMValueRef load_shuffled(Code *code, const Fetch *fetch, LLVMValueRef row, LLVMValueRef x,
                                  int east)
{
    LLVMBuilderRef builder = code->builder;
    int lanes = code->kernel->lanes;
    LLVMValueRef here = load_at(code, fetch, LLVMBuildAdd(builder, row, x, ""), true);
    LLVMValueRef width = emit_machine_wide(code, IR_NXPROC), zero = emit_i64(code->emitter, 0);
    LLVMValueRef beside;
    if (east > 0) {
        beside = emit_binary_constant(code, LLVMAdd, x, lanes);
        beside = LLVMBuildSelect(builder, LLVMBuildICmp(builder, LLVMIntEQ, beside, width, ""),
                                 zero, beside, "");
    } else {
        beside = emit_binary_constant(
            code, LLVMSub, LLVMBuildSelect(builder, LLVMBuildIsNull(builder, x, ""), width, x, ""),
            lanes);
    }
    LLVMValueRef there = load_at(code, fetch, LLVMBuildAdd(builder, row, beside, ""), true);
    return east > 0 ? emit_window(code, here, there, east)
                    : emit_window(code, there, here, lanes + east);
}

/* A misaligned load of 64 bytes always takes two cache lines. Shorter ones beat the shuffle. */
static LLVMValueRef load_nearby(Code *code, const Fetch *fetch, LLVMValueRef row, LLVMValueRef x,
                                int east)
{
    LLVMBuilderRef builder = code->builder;
    LLVMValueRef pe = LLVMBuildAdd(builder, row, x, "");
    if (code->kernel->is_interior || (east < 0 && code->kernel->is_clear_of_west))
        return load_at(code, fetch, emit_binary_constant(code, LLVMAdd, pe, east), false);
    if (!east)
        return load_at(code, fetch, pe, true);
    if (code->emitter->target->prefers_shuffles)
        return load_shuffled(code, fetch, row, x, east);
    LLVMValueRef last = emit_binary_constant(code, LLVMSub, emit_machine_wide(code, IR_NXPROC),
                                             code->kernel->lanes);
    Detour detour =
        emit_detour(code, LLVMBuildICmp(builder, LLVMIntEQ, x,
                                        east > 0 ? last : LLVMConstNull(LLVMTypeOf(x)), ""));
    LLVMValueRef at_edge = load_shuffled(code, fetch, row, x, east);
    emit_detour_otherwise(code, &detour);
    LLVMValueRef inside =
        load_at(code, fetch, emit_binary_constant(code, LLVMAdd, pe, east), false);
    emit_detour_rejoin(code, &detour);
    return emit_detour_value(code, &detour, inside, at_edge);
}

static bool is_short(const Code *code, const IrValue *east)
{
    return east->kind == IR_CONSTANT && east->integer >= -code->kernel->lanes &&
           east->integer <= code->kernel->lanes;
}

static LLVMValueRef crosses_edge(const Code *code, LLVMValueRef x, int count, LLVMValueRef width)
{
    return emit_is_less(code, width, emit_binary_constant(code, LLVMAdd, x, count));
}

/* Any step within whole rows. Unless they are short, one test serves all the tile's vectors. */
static LLVMValueRef load_far(Code *code, const Fetch *fetch, LLVMValueRef row)
{
    const Kernel *kernel = code->kernel;
    int tile = kernel->lanes * kernel->parts;
    bool is_long = !code->emitter->ir->width || code->emitter->ir->width >= 4 * tile;
    int first = is_long ? 0 : kernel->part;
    LLVMValueRef width = emit_machine_wide(code, IR_NXPROC);
    LLVMValueRef x = add_wrapping(code, kernel->positions[first].x, fetch->east, width);
    LLVMValueRef pe = emit_binary_constant(code, LLVMAdd, LLVMBuildAdd(code->builder, row, x, ""),
                                           (int64_t)(kernel->part - first) * kernel->lanes);
    LLVMValueRef usual = load_at(code, fetch, pe, false);
    Detour detour = emit_detour(code, crosses_edge(code, x, is_long ? tile : kernel->lanes, width));
    x = add_wrapping(code, kernel->positions[kernel->part].x, fetch->east, width);
    LLVMValueRef wrapped = load_ring(code, fetch, row, x, width);
    emit_detour_end(code, &detour);
    return emit_detour_value(code, &detour, usual, wrapped);
}

static LLVMValueRef load_far_inside(Code *code, const Fetch *fetch, LLVMValueRef row)
{
    const Kernel *kernel = code->kernel;
    LLVMValueRef start = kernel->interior_start;
    LLVMValueRef source =
        add_wrapping(code, start, fetch->east, emit_machine_wide(code, IR_NXPROC));
    LLVMValueRef base =
        LLVMBuildAdd(code->builder, row, LLVMBuildSub(code->builder, source, start, ""), "");
    return load_at(code, fetch,
                   LLVMBuildAdd(code->builder, base, kernel->positions[kernel->part].x, ""), false);
}

/* The lanes that are less than `distance` from an edge, in a vector that is near one. */
static LLVMValueRef near_edge(Code *code, size_t table, LLVMValueRef x, LLVMValueRef distance)
{
    LLVMBuilderRef builder = code->builder;
    LLVMValueRef before_end = LLVMBuildSub(builder, x, emit_machine_wide(code, IR_NXPROC), "");
    x = LLVMBuildSelect(builder, emit_is_less(code, x, emit_i64(code->emitter, MPL_EDGE)), x,
                        before_end, "");
    LLVMValueRef room =
        emit_load_aligned(code, emit_type(code, IR_I8, true),
                          emit_byte_offset(code, emit_machine_field(code, table + MPL_EDGE), x), 1);
    return emit_is_less(code, emit_tagged(code, room, emit_tag(code, "unchanging")),
                        emit_splat(code, LLVMBuildTrunc(builder, distance, code->emitter->i8, "")));
}

/* A short step east or west from the vector at `pe`, which may span several rows. */
static LLVMValueRef load_beside(Code *code, const Fetch *fetch, LLVMValueRef pe, int east)
{
    LLVMBuilderRef builder = code->builder;
    if (!east)
        return load_at(code, fetch, pe, false);
    Code prologue = emit_in_prologue(code);
    LLVMValueRef x = code->kernel->positions[code->kernel->part].x,
                 width = emit_machine_wide(code, IR_NXPROC);
    LLVMValueRef distance =
        LLVMBuildURem(code->prologue, emit_i64(code->emitter, east < 0 ? -east : east),
                      emit_machine_wide(&prologue, IR_NXPROC), "");
    pe = LLVMBuildBinOp(builder, east > 0 ? LLVMAdd : LLVMSub, pe, distance, "");
    LLVMValueRef usual = load_at(code, fetch, pe, false);

    LLVMValueRef wraps = crosses_edge(code, x, code->kernel->lanes + (east > 0 ? east : 0), width);
    if (east < 0)
        wraps =
            LLVMBuildOr(builder, wraps, emit_is_less(code, x, emit_i64(code->emitter, -east)), "");
    Detour detour = emit_detour(code, wraps);
    LLVMValueRef across = load_at(
        code, fetch, LLVMBuildBinOp(builder, east > 0 ? LLVMSub : LLVMAdd, pe, width, ""), false);
    size_t table = east > 0 ? offsetof(MplMachine, room_east) : offsetof(MplMachine, room_west);
    LLVMValueRef wrapped =
        LLVMBuildSelect(builder, near_edge(code, table, x, distance), across, usual, "");
    emit_detour_end(code, &detour);
    return emit_detour_value(code, &detour, usual, wrapped);
}

/* Rows are not whole vectors. The PEs north or south of a vector are still one, unless they pass
   the end of the array; a long step east needs them to be in one row too. */
static LLVMValueRef load_across_rows(Code *code, const Fetch *fetch, LLVMValueRef down,
                                     const IrValue *east)
{
    int lanes = code->kernel->lanes;
    const Position *position = &code->kernel->positions[code->kernel->part];
    LLVMValueRef width = emit_machine_wide(code, IR_NXPROC),
                 count = emit_machine_wide(code, IR_NPROC);
    LLVMValueRef pe = add_wrapping(code, position->pe, down, count);
    if (is_short(code, east) && LLVMIsNull(down))
        return load_beside(code, fetch, pe, (int)east->integer);

    LLVMValueRef x = add_wrapping(code, position->x, fetch->east, width);
    Detour detour =
        emit_detour(code, is_short(code, east)
                              ? crosses_edge(code, pe, lanes, count)
                              : LLVMBuildOr(code->builder, crosses_edge(code, x, lanes, width),
                                            crosses_edge(code, position->x, lanes, width), ""));
    LLVMValueRef wrapped = call_load_anywhere(code, fetch, position);
    emit_detour_otherwise(code, &detour);
    LLVMValueRef usual =
        is_short(code, east)
            ? load_beside(code, fetch, pe, (int)east->integer)
            : load_at(code, fetch,
                      LLVMBuildAdd(code->builder, LLVMBuildSub(code->builder, pe, position->x, ""),
                                   x, ""),
                      false);
    emit_detour_rejoin(code, &detour);
    return emit_detour_value(code, &detour, usual, wrapped);
}

LLVMValueRef emit_xnet_load(Code *code, LLVMValueRef start, IrType type, const IrRemote *remote)
{
    LLVMBuilderRef builder = code->builder;
    const Kernel *kernel = code->kernel;
    const Position *position = &kernel->positions[kernel->part];
    Fetch fetch = {start, type, emit_distance(code, remote->east, IR_NXPROC),
                   emit_distance(code, remote->south, IR_NYPROC)};
    LLVMValueRef width = emit_machine_wide(code, IR_NXPROC);
    LLVMValueRef down =
        LLVMIsNull(fetch.south) ? fetch.south : LLVMBuildMul(builder, fetch.south, width, "");
    if (!kernel->is_in_row)
        return load_across_rows(code, &fetch, down, remote->east);
    LLVMValueRef row = add_wrapping(code, LLVMBuildSub(builder, position->pe, position->x, ""),
                                    down, emit_machine_wide(code, IR_NPROC));
    if (emit_is_steady_step(kernel, remote->east))
        return load_far_inside(code, &fetch, row);
    return is_short(code, remote->east)
               ? load_nearby(code, &fetch, row, position->x, (int)remote->east->integer)
               : load_far(code, &fetch, row);
}
