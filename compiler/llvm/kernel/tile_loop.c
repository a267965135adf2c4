/* The loops that take a kernel's body over its range of PEs. If rows are whole tiles, they go row
   by row, and coordinates and xnet are simple. If not, they go straight through the plane. */
#include "llvm/kernel/butterflies.h"
#include "llvm/kernel/planes.h"
#include "llvm/kernel/sparse.h"
#include "llvm/loops.h"
#include "llvm/operations.h"

enum { WIDEST_UNCLIPPED_ROW = 1024, WIDEST_UNSKIPPED_ROW = 128 };

static void loop_straight(Code *code, LLVMValueRef begin, LLVMValueRef end)
{
    Kernel *kernel = code->kernel;
    LLVMBuilderRef builder = code->builder;
    LLVMValueRef width = emit_machine_wide(code, IR_NXPROC),
                 lanes = emit_i64(code->emitter, kernel->lanes);
    LLVMValueRef x_step = LLVMBuildURem(builder, lanes, width, ""),
                 y_step = LLVMBuildUDiv(builder, lanes, width, "");
    LLVMValueRef first_x = LLVMBuildURem(builder, begin, width, ""),
                 first_y = LLVMBuildUDiv(builder, begin, width, "");
    LLVMValueRef first_numbers = emit_counting_from(code, begin);

    Cycle cycle = cycle_begin(code);
    Position first = {cycle_value(code, &cycle, begin), cycle_value(code, &cycle, first_x),
                      cycle_value(code, &cycle, first_y), cycle_value(code, &cycle, first_numbers)};
    Position next = first;
    for (int part = 0; part < kernel->parts; part++) {
        kernel->positions[part] = next;
        LLVMValueRef x = LLVMBuildAdd(builder, next.x, x_step, "");
        LLVMValueRef wraps = LLVMBuildICmp(builder, LLVMIntSGE, x, width, "");
        next.numbers = emit_binary_constant(code, LLVMAdd, next.numbers, kernel->lanes);
        next.pe = emit_plus(code, next.pe, kernel->lanes);
        next.x = LLVMBuildSelect(builder, wraps, LLVMBuildSub(builder, x, width, ""), x, "");
        next.y = LLVMBuildAdd(builder, LLVMBuildAdd(builder, next.y, y_step, ""),
                              LLVMBuildZExt(builder, wraps, code->emitter->i64, ""), "");
    }
    kernel->is_in_row = false;
    emit_tile(code);
    next = emit_interior_from(code, next, end);
    cycle_step(code, first.pe, next.pe);
    cycle_step(code, first.numbers, next.numbers);
    cycle_step(code, first.x, next.x);
    cycle_step(code, first.y, next.y);
    cycle_end(code, &cycle, next.pe, end, false);
}

/* Row `y` if its column `x` is not before the PE `limit`; else the next row. */
static LLVMValueRef row_reaching(Code *code, LLVMValueRef y, LLVMValueRef x, LLVMValueRef limit)
{
    LLVMValueRef row = LLVMBuildNSWMul(code->builder, y, emit_machine_wide(code, IR_NXPROC), "");
    LLVMValueRef is_before = emit_is_less(code, LLVMBuildNSWAdd(code->builder, row, x, ""), limit);
    return LLVMBuildSelect(code->builder, is_before, emit_plus(code, y, 1), y, "");
}

/* Goes down a band of rows before it moves east, so that a fetch that crosses the rows of its
   source uses up each cache line. */
static void loop_by_bands(Code *code, LLVMValueRef begin, LLVMValueRef end)
{
    Kernel *kernel = code->kernel;
    LLVMBuilderRef builder = code->builder;
    LLVMValueRef width = emit_machine_wide(code, IR_NXPROC);
    LLVMValueRef first_y = LLVMBuildUDiv(builder, begin, width, "");
    LLVMValueRef end_y =
        emit_plus(code, LLVMBuildUDiv(builder, emit_plus(code, end, -1), width, ""), 1);
    kernel->body = ++code->emitter->serial;
    LLVMValueRef height = emit_band_height(code);
    Cycle bands = cycle_begin(code);
    LLVMValueRef top = cycle_value(code, &bands, first_y);
    LLVMValueRef next_top = LLVMBuildNSWAdd(builder, top, height, "");
    LLVMValueRef bottom = emit_lesser(code, next_top, end_y);
    Cycle across = cycle_begin(code);
    LLVMValueRef x = cycle_value(code, &across, emit_i64(code->emitter, 0));
    LLVMValueRef low = row_reaching(code, top, x, begin);
    LLVMValueRef high = row_reaching(code, emit_plus(code, bottom, -1), x, end);
    Detour some = emit_if_less(code, low, high);
    emit_stages(code, x, top);
    Cycle down = cycle_begin(code);
    LLVMValueRef y = cycle_value(code, &down, low);
    emit_tile_in_row(code, y, LLVMBuildNSWMul(builder, y, width, ""), x);
    kernel->stages.count = 0;
    LLVMValueRef next_y = emit_plus(code, y, 1);
    cycle_step(code, y, next_y);
    cycle_end(code, &down, next_y, high, false);
    emit_detour_end(code, &some);

    LLVMValueRef next_x = emit_plus(code, x, (int64_t)kernel->lanes * kernel->parts);
    cycle_step(code, x, next_x);
    cycle_end(code, &across, next_x, width, false);
    cycle_step(code, top, next_top);
    cycle_end(code, &bands, next_top, end_y, false);
}

static void loop_by_clipped_rows(Code *code, LLVMValueRef begin, LLVMValueRef end)
{
    if (emit_transposes(code->kernel)) {
        loop_by_bands(code, begin, end);
        return;
    }
    LLVMBuilderRef builder = code->builder;
    LLVMTypeRef i64 = code->emitter->i64;
    LLVMValueRef width = emit_machine_wide(code, IR_NXPROC);
    LLVMValueRef first_x = LLVMBuildURem(builder, begin, width, ""),
                 first_y = LLVMBuildUDiv(builder, begin, width, "");
    Cycle cycle = cycle_begin(code);
    LLVMValueRef x = cycle_value(code, &cycle, first_x), y = cycle_value(code, &cycle, first_y);
    LLVMValueRef row = LLVMBuildNSWMul(builder, y, width, "");
    LLVMValueRef end_x = emit_lesser(code, width, LLVMBuildSub(builder, end, row, ""));
    emit_row(code, y, row, x, end_x);
    LLVMValueRef next_y = emit_plus(code, y, 1), next_row = LLVMBuildAdd(builder, row, width, "");
    cycle_step(code, x, LLVMConstNull(i64));
    cycle_step(code, y, next_y);
    cycle_end(code, &cycle, next_row, end, false);
}

static LLVMValueRef next_row_start(const Code *code, LLVMValueRef pe, int width)
{
    LLVMValueRef y = emit_binary_constant(code, LLVMUDiv, emit_plus(code, pe, width - 1), width);
    return emit_binary_constant(code, LLVMMul, y, width);
}

/* Each range takes the rows that start in it, so every row is a loop of known length. */
static void loop_by_full_rows(Code *code, LLVMValueRef begin, LLVMValueRef end)
{
    int width = code->emitter->ir->width;
    begin = next_row_start(code, begin, width);
    end = next_row_start(code, end, width);
    Detour some = emit_if_less(code, begin, end);
    Stretches stretches = emit_stretches_begin(code, begin, end, width);
    LLVMValueRef first_y = emit_binary_constant(code, LLVMUDiv, stretches.begin, width),
                 end_y = emit_binary_constant(code, LLVMUDiv, stretches.end, width);
    Cycle cycle = cycle_begin(code);
    LLVMValueRef y = cycle_value(code, &cycle, first_y), end_x = emit_i64(code->emitter, width);
    emit_row(code, y, LLVMBuildNSWMul(code->builder, y, end_x, ""), emit_i64(code->emitter, 0),
             end_x);
    LLVMValueRef next = emit_plus(code, y, 1);
    cycle_step(code, y, next);
    cycle_end(code, &cycle, next, end_y, false);
    emit_stretches_end(code, &stretches);
    emit_detour_end(code, &some);
}

typedef void RangeLoop(Code *code, LLVMValueRef begin, LLVMValueRef end);

/* In a long kernel, wrapping and coordinates are a small part, and a second body is slow to
   compile. */
static bool is_worth_two_bodies(const Kernel *kernel)
{
    if (!(kernel->record->traits & IR_USES_XNET))
        return kernel->size <= LARGEST_PEELED && !(kernel->flags & MPL_KERNEL_UNEVEN);
    return kernel->size <= LARGEST_TWICE_EMITTED &&
           (!(kernel->flags & MPL_KERNEL_UNEVEN) || kernel->record->traits & IR_LOOPS_ON_XNET);
}

/* Nonzero unless the rows are whole tiles. */
static LLVMValueRef raggedness(Code *code)
{
    const Kernel *kernel = code->kernel;
    LLVMValueRef odd_columns = emit_binary_constant(
        code, LLVMAnd, emit_machine_wide(code, IR_NXPROC), kernel->lanes * kernel->parts - 1);
    LLVMValueRef odd_pes =
        emit_binary_constant(code, LLVMAnd, emit_machine_wide(code, IR_NPROC), MPL_GRAIN - 1);
    return LLVMBuildOr(code->builder, odd_columns, odd_pes, "");
}

/* The usual loop counts on `obstacle` being zero, and on aligned pointers. */
static void loop_either_way(Code *code, LLVMValueRef begin, LLVMValueRef end, RangeLoop *usual,
                            LLVMValueRef obstacle)
{
    LLVMBasicBlockRef clear = emit_block(code), hindered = emit_block(code),
                      done = emit_block(code);
    LLVMBuildCondBr(code->builder, LLVMBuildIsNull(code->builder, obstacle, ""), clear, hindered);
    LLVMPositionBuilderAtEnd(code->builder, clear);
    code->kernel->has_aligned_captures = true;
    usual(code, begin, end);
    code->kernel->has_aligned_captures = false;
    LLVMBuildBr(code->builder, done);
    LLVMPositionBuilderAtEnd(code->builder, hindered);
    loop_straight(code, begin, end);
    emit_enter(code, done);
}

/* A rank's share may end at any section, and must not leave the rest of a row to another. */
static bool has_rows_in_shares(const IrModule *ir)
{
    return ir->backend != MPL_ON_MPI || (ir->width && MPL_REDUCE_SECTION % ir->width == 0);
}

void emit_case_loops(Code *code, LLVMValueRef begin, LLVMValueRef end)
{
    const Kernel *kernel = code->kernel;
    const IrModule *ir = code->emitter->ir;
    int level = code->emitter->options->level;
    bool has_whole_rows = ir->width && ir->width % (kernel->lanes * kernel->parts) == 0 &&
                          ir->width * ir->height % MPL_GRAIN == 0;
    bool goes_by_rows = level > 0 &&
                        kernel->record->traits & (IR_USES_XNET | IR_USES_COORDINATES) &&
                        (ir->width ? has_whole_rows : is_worth_two_bodies(kernel));
    LLVMValueRef obstacle = NULL;
    if (goes_by_rows && !ir->width) {
        LLVMValueRef misalignment = emit_misalignment(code);
        obstacle = raggedness(code);
        obstacle = misalignment ? LLVMBuildOr(code->builder, obstacle, misalignment, "") : obstacle;
    } else if (level > 1 && kernel->size <= LARGEST_THRICE_EMITTED &&
               !(kernel->flags & MPL_KERNEL_UNEVEN)) {
        obstacle = emit_misalignment(code);
    }
    if (goes_by_rows && !obstacle && !(kernel->flags & (MPL_KERNEL_ORDERED | MPL_KERNEL_UNEVEN)) &&
        !emit_transposes(kernel) && has_rows_in_shares(ir) &&
        ir->width <= (kernel->domain ? WIDEST_UNSKIPPED_ROW : WIDEST_UNCLIPPED_ROW)) {
        loop_by_full_rows(code, begin, end);
        return;
    }
    RangeLoop *usual = goes_by_rows ? loop_by_clipped_rows : loop_straight;
    Stretches stretches = emit_stretches_begin(code, begin, end, 0);
    if (obstacle)
        loop_either_way(code, stretches.begin, stretches.end, usual, obstacle);
    else
        usual(code, stretches.begin, stretches.end);
    emit_stretches_end(code, &stretches);
}

void emit_tile_loops(Code *code, LLVMValueRef begin, LLVMValueRef end)
{
    (code->kernel->butterfly ? emit_butterfly_loops : emit_case_loops)(code, begin, end);
}
