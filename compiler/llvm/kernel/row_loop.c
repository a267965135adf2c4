/* The loops along one row. Most of its tiles are clear of its ends and of all the kernel's edges,
   and get a simpler body than the others. */
#include "llvm/kernel/interior.h"
#include "llvm/loops.h"
#include "llvm/operations.h"

/* A row of so few instructions is unrolled, so that neighbouring tiles share their loads. */
enum { LARGEST_UNROLLED_ROW = 400 };

void emit_tile(Code *code)
{
    Kernel *kernel = code->kernel;
    kernel->body = ++code->emitter->serial;
    LLVMBasicBlockRef start = LLVMGetInsertBlock(code->builder);
    emit_enter(code, emit_block(code));
    LLVMPositionBuilderBefore(kernel->tile_start, LLVMGetBasicBlockTerminator(start));
    emit_list(code, &kernel->inst->body);
    emit_forget_targets(code, &kernel->inst->body);
    for (size_t i = 0; i < kernel->record->exports.count; i++)
        LLVMBuildStore(code->builder, emit_value(code, kernel->record->exports.items[i]),
                       kernel->exports[i]);
}

void emit_tile_in_row(Code *code, LLVMValueRef y, LLVMValueRef row, LLVMValueRef x)
{
    Kernel *kernel = code->kernel;
    for (int part = 0; part < kernel->parts; part++) {
        LLVMValueRef column = emit_plus(code, x, (int64_t)part * kernel->lanes);
        kernel->positions[part] =
            (Position){LLVMBuildNSWAdd(code->builder, row, column, ""), column, y, NULL};
    }
    kernel->is_in_row = true;
    emit_tile(code);
}

static bool unrolls_rows(const Code *code)
{
    const Kernel *kernel = code->kernel;
    return kernel->record->traits & IR_USES_XNET && !(kernel->flags & MPL_KERNEL_UNEVEN) &&
           code->emitter->ir->width / kernel->lanes * kernel->size <= LARGEST_UNROLLED_ROW;
}

/* Returns the column at which it stops. */
static LLVMValueRef loop_along_row(Code *code, LLVMValueRef y, LLVMValueRef row,
                                   LLVMValueRef first_x, LLVMValueRef end_x)
{
    Kernel *kernel = code->kernel;
    int tile = kernel->lanes * kernel->parts;
    Cycle cycle = cycle_begin(code);
    LLVMValueRef x = cycle_value(code, &cycle, first_x);
    emit_tile_in_row(code, y, row, x);
    LLVMValueRef next = emit_plus(code, x, tile);
    cycle_step(code, x, next);
    cycle_end(code, &cycle, next, end_x, LLVMIsConstant(end_x) && unrolls_rows(code));
    return next;
}

/* In a short kernel, the tests for a row's ends would be much of the work. */
static bool peels_rows(const Code *code)
{
    const Kernel *kernel = code->kernel;
    return code->emitter->options->level > 1 && !code->emitter->target->prefers_shuffles &&
           kernel->east_reach && kernel->parts == 1 && kernel->size <= LARGEST_PEELED &&
           !(kernel->flags & MPL_KERNEL_UNEVEN);
}

/* With bodies of their own for the row's first tile and its last. */
static void run_peeled(Code *code, LLVMValueRef y, LLVMValueRef row, LLVMValueRef x,
                       LLVMValueRef end_x)
{
    Kernel *kernel = code->kernel;
    const Emitter *emitter = code->emitter;
    Detour first = emit_if_less(code, x, emit_i64(emitter, 1));
    emit_tile_in_row(code, y, row, emit_i64(emitter, 0));
    emit_detour_end(code, &first);
    x = emit_detour_value(code, &first, x, emit_i64(emitter, kernel->lanes));

    LLVMValueRef last_x =
        emit_binary_constant(code, LLVMSub, emit_machine_wide(code, IR_NXPROC), kernel->lanes);
    LLVMValueRef inner_end = emit_lesser(code, end_x, last_x);
    Detour middle = emit_if_less(code, x, inner_end);
    kernel->is_interior = true;
    LLVMValueRef stop = loop_along_row(code, y, row, x, inner_end);
    kernel->is_interior = false;
    emit_detour_end(code, &middle);

    Detour last = emit_if_less(code, emit_detour_value(code, &middle, x, stop), end_x);
    kernel->is_clear_of_west = true;
    emit_tile_in_row(code, y, row, last_x);
    kernel->is_clear_of_west = false;
    emit_detour_end(code, &last);
}

/* Runs the tiles from `x` on that start before `end_x`, and returns the column after them. */
static LLVMValueRef loop_inside(Code *code, const RowPlan *plan, LLVMValueRef x, LLVMValueRef end_x)
{
    Kernel *kernel = code->kernel;
    kernel->is_interior = plan->avoids_ends;
    kernel->interior_start = x;
    LLVMValueRef stop = loop_along_row(code, plan->y, plan->row, x, end_x);
    kernel->is_interior = false;
    kernel->interior_start = NULL;
    return stop;
}

static void run_split(Code *code, LLVMValueRef y, LLVMValueRef row, LLVMValueRef first_x,
                      LLVMValueRef end_x)
{
    int tile = code->kernel->lanes * code->kernel->parts;
    RowPlan plan = emit_plan_row(code, y, row, !code->emitter->target->prefers_shuffles);
    first_x =
        emit_greater(code, first_x, emit_binary_constant(code, LLVMAnd, plan.busy.first, -tile));
    end_x = emit_lesser(code, end_x, plan.busy.end);
    Detour some = emit_if_less(code, first_x, end_x);

    Cycle cycle = cycle_begin(code);
    LLVMValueRef x = cycle_value(code, &cycle, first_x);
    LLVMValueRef inner_end = emit_lesser(code, emit_interior_end(code, &plan, x), end_x);
    Detour inside = emit_if_less(code, x, inner_end);
    LLVMValueRef stop = loop_inside(code, &plan, x, inner_end);
    emit_detour_otherwise(code, &inside);
    emit_tile_in_row(code, y, row, x);
    LLVMValueRef next = emit_plus(code, x, tile);
    emit_detour_rejoin(code, &inside);
    next = emit_detour_value(code, &inside, next, stop);
    cycle_step(code, x, next);
    cycle_end(code, &cycle, next, end_x, false);
    emit_detour_end(code, &some);
}

void emit_row(Code *code, LLVMValueRef y, LLVMValueRef row, LLVMValueRef x, LLVMValueRef end_x)
{
    bool unrolls = LLVMIsConstant(end_x) && unrolls_rows(code);
    if (!unrolls && code->kernel->interior)
        run_split(code, y, row, x, end_x);
    else if (!unrolls && peels_rows(code))
        run_peeled(code, y, row, x, end_x);
    else
        loop_along_row(code, y, row, x, end_x);
}

static bool has_interior(const Code *code)
{
    const Kernel *kernel = code->kernel;
    int width = code->emitter->ir->width;
    return kernel->interior ||
           (code->emitter->options->level > 1 && kernel->record->traits & IR_USES_XNET &&
            kernel->size <= LARGEST_THRICE_EMITTED && !(kernel->flags & MPL_KERNEL_UNEVEN) &&
            (!width || width > 2 * kernel->lanes * kernel->parts));
}

Position emit_interior_from(Code *code, Position at, LLVMValueRef end)
{
    if (!has_interior(code))
        return at;
    LLVMBuilderRef builder = code->builder;
    LLVMValueRef row = LLVMBuildSub(builder, at.pe, at.x, "");
    RowPlan plan = emit_plan_row(code, at.y, row, true);
    LLVMValueRef left =
        LLVMBuildSub(builder, emit_lesser(code, end, emit_machine_wide(code, IR_NPROC)), row, "");
    LLVMValueRef end_x =
        emit_lesser(code, emit_interior_end(code, &plan, at.x),
                    emit_plus(code, left, 1 - code->kernel->lanes * code->kernel->parts));

    Detour run = emit_if_less(code, at.x, end_x);
    LLVMValueRef x = loop_inside(code, &plan, at.x, end_x);
    emit_detour_end(code, &run);
    x = emit_detour_value(code, &run, at.x, x);
    LLVMValueRef pe = LLVMBuildAdd(builder, row, x, "");
    return (Position){pe, x, at.y, emit_counting_from(code, pe)};
}
