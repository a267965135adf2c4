#include "llvm/kernel/interior.h"

#include "llvm/kernel/planes.h"
#include "llvm/loops.h"
#include "llvm/operations.h"

static bool has_far_step(const Interior *interior, const IrValue *east)
{
    for (int i = 0; i < interior->far_step_count; i++) {
        const IrValue *known = interior->far_steps[i];
        if (known == east || (east->kind == IR_CONSTANT && ir_is_constant(known, east->integer)))
            return true;
    }
    return false;
}

static bool is_far_step(const Kernel *kernel, const IrValue *east)
{
    if (east->kind == IR_CONSTANT)
        return east->integer < -kernel->lanes || east->integer > kernel->lanes;
    return ir_defined_by(east, IR_WRAP) && ir_precedes_kernel(east, kernel->inst);
}

Interior *emit_find_interior(const Emitter *emitter, const Kernel *kernel)
{
    int width = emitter->ir->width;
    int largest =
        kernel->flags & MPL_KERNEL_UNEVEN ? LARGEST_THRICE_EMITTED : LARGEST_TWICE_EMITTED;
    if (!emitter->options->splits_rows || emitter->options->level < 2 || kernel->size > largest ||
        kernel->role != KERNEL_WHOLE ||
        !(kernel->record->traits & (IR_USES_XNET | IR_USES_COORDINATES)) ||
        (width && width <= 2 * kernel->lanes * kernel->parts))
        return NULL;

    Interior *interior = ARENA_NEW(emitter->arena, Interior);
    edges_find(emitter->ir, kernel->inst, &interior->edges);
    VEC_EACH (access, kernel->record->accesses) {
        const IrValue *east = access->map.east;
        if (access->map.network == IR_XNET && is_far_step(kernel, east) &&
            !has_far_step(interior, east) && interior->far_step_count < MOST_FAR_STEPS)
            interior->far_steps[interior->far_step_count++] = east;
    }
    return interior->edges.count || interior->far_step_count ? interior : NULL;
}

/* ---- One row ---- */

static LLVMValueRef at_row_start(Code *code, const RowPlan *plan, const IrValue *value)
{
    static const LLVMOpcode opcodes[] = {
        [IR_ADD] = LLVMAdd, [IR_SUB] = LLVMSub, [IR_MUL] = LLVMMul};
    if (value->kind == IR_MACHINE && value->is_plural)
        return value->machine == IR_IXPROC
                   ? emit_i32(code->emitter, 0)
                   : LLVMBuildTrunc(code->builder,
                                    value->machine == IR_IYPROC ? plan->y : plan->row,
                                    code->emitter->i32, "");
    if (ir_precedes_kernel(value, code->kernel->inst))
        return emit_value(code, value);
    const IrInst *def = value->def;
    LLVMValueRef a = at_row_start(code, plan, def->a);
    return def->op == IR_MOVE ? a
                              : LLVMBuildBinOp(code->builder, opcodes[def->op], a,
                                               at_row_start(code, plan, def->b), "");
}

static LLVMValueRef wide(const Code *code, LLVMValueRef value)
{
    return LLVMBuildSExt(code->builder, value, code->emitter->i64, "");
}

static void narrow(const Code *code, Columns *columns, Columns within)
{
    if (within.first)
        columns->first = emit_greater(code, columns->first, within.first);
    if (within.end)
        columns->end = emit_lesser(code, columns->end, within.end);
}

static LLVMValueRef or_zero(const Code *code, LLVMValueRef holds, LLVMValueRef value)
{
    return LLVMBuildSelect(code->builder, holds, value, emit_i64(code->emitter, 0), "");
}

/* Whether neither side overflows along the row. */
static LLVMValueRef is_exact(const Code *code, const Edge *edge, const LLVMValueRef *sides)
{
    LLVMValueRef holds = LLVMConstAllOnes(code->emitter->i1);
    for (int i = 0; i < 2; i++) {
        if (!edge->slopes[i])
            continue;
        LLVMValueRef raised = emit_binary_constant(code, LLVMAdd, sides[i], 1 << 30);
        LLVMValueRef fits =
            LLVMBuildICmp(code->builder, LLVMIntSGE, raised, emit_i32(code->emitter, 0), "");
        holds = LLVMBuildAnd(code->builder, holds, fits, "");
    }
    return holds;
}

/* Where an inequality has its usual value, which is where slope * x + margin >= 0. */
static Columns solve(Code *code, const Edge *edge, const LLVMValueRef *sides)
{
    int slope = edge->slopes[1] - edge->slopes[0];
    LLVMValueRef margin =
        emit_plus(code, LLVMBuildSub(code->builder, wide(code, sides[1]), wide(code, sides[0]), ""),
                  edge->test->op == IR_SLT ? -1 : 0);
    if (!edge->usual) {
        margin = LLVMBuildNot(code->builder, margin, "");
        slope = -slope;
    }
    if (slope > 0)
        return (Columns){.first = LLVMBuildNeg(code->builder, margin, "")};
    if (slope < 0)
        return (Columns){.end = emit_plus(code, margin, 1)};
    LLVMValueRef holds = emit_is_less(code, emit_i64(code->emitter, -1), margin);
    return (Columns){.end = or_zero(code, holds, emit_machine_wide(code, IR_NXPROC))};
}

static void add_inequality(Code *code, RowPlan *plan, const Edge *edge, const LLVMValueRef *sides)
{
    LLVMValueRef exact = is_exact(code, edge, sides);
    Columns usual = solve(code, edge, sides);
    narrow(code, &plan->clear, usual);
    plan->clear.end = or_zero(code, exact, plan->clear.end);
    if (!edge->bounds)
        return;
    Columns busy = plan->busy;
    narrow(code, &busy, usual);
    plan->busy.first = LLVMBuildSelect(code->builder, exact, busy.first, plan->busy.first, "");
    plan->busy.end = LLVMBuildSelect(code->builder, exact, busy.end, plan->busy.end, "");
}

/* An equation holds modulo 2^32 just when it holds exactly. */
static void add_equation(const Code *code, RowPlan *plan, const Edge *edge,
                         const LLVMValueRef *sides)
{
    int slope = edge->slopes[1] - edge->slopes[0];
    if (slope) {
        LLVMValueRef column =
            wide(code, LLVMBuildSub(code->builder, sides[slope < 0], sides[slope > 0], ""));
        plan->breaks[plan->break_count++] = (Columns){column, emit_plus(code, column, 1)};
        return;
    }
    LLVMIntPredicate usual = (edge->test->op == IR_EQ) == edge->usual ? LLVMIntEQ : LLVMIntNE;
    LLVMValueRef holds = LLVMBuildICmp(code->builder, usual, sides[0], sides[1], "");
    plan->clear.end = or_zero(code, holds, plan->clear.end);
    if (edge->bounds)
        plan->busy.end = or_zero(code, holds, plan->busy.end);
}

RowPlan emit_plan_row(Code *code, LLVMValueRef y, LLVMValueRef row, bool avoids_ends)
{
    Kernel *kernel = code->kernel;
    kernel->body = ++code->emitter->serial; /* one in which nothing is set yet */
    LLVMValueRef width = emit_machine_wide(code, IR_NXPROC);
    int reach = avoids_ends ? kernel->east_reach : 0;
    RowPlan plan = {.y = y,
                    .row = row,
                    .avoids_ends = avoids_ends,
                    .clear = {emit_i64(code->emitter, reach), emit_plus(code, width, -reach)},
                    .busy = {emit_i64(code->emitter, 0), width}};
    const Interior *interior = kernel->interior;
    for (int i = 0; interior && i < interior->edges.count; i++) {
        const Edge *edge = &interior->edges.items[i];
        LLVMValueRef sides[2];
        sides[0] = at_row_start(code, &plan, edge->test->a);
        sides[1] = at_row_start(code, &plan, edge->test->b);
        if (edge->test->op <= IR_NE)
            add_equation(code, &plan, edge, sides);
        else
            add_inequality(code, &plan, edge, sides);
    }
    for (int i = 0; interior && i < interior->far_step_count; i++) {
        LLVMValueRef east = emit_distance(code, interior->far_steps[i], IR_NXPROC);
        LLVMValueRef column = LLVMBuildSub(code->builder, width, east, "");
        plan.breaks[plan.break_count++] = (Columns){column, column};
    }
    return plan;
}

LLVMValueRef emit_interior_end(const Code *code, const RowPlan *plan, LLVMValueRef x)
{
    LLVMValueRef end = plan->clear.end;
    for (const Columns *gap = plan->breaks; gap < plan->breaks + plan->break_count; gap++)
        end = LLVMBuildSelect(code->builder, emit_is_less(code, x, gap->end),
                              emit_lesser(code, end, gap->first), end, "");
    end = emit_plus(code, end, 1 - code->kernel->lanes * code->kernel->parts);
    return LLVMBuildSelect(code->builder, emit_is_less(code, x, plan->clear.first), x, end, "");
}

/* ---- One tile ---- */

LLVMValueRef emit_decided_edge(const Code *code, const IrInst *test)
{
    const Kernel *kernel = code->kernel;
    const Interior *interior = kernel && kernel->interior_start ? kernel->interior : NULL;
    for (int i = 0; interior && i < interior->edges.count; i++)
        if (interior->edges.items[i].test == test)
            return emit_integer(emit_type(code, IR_I1, true), -interior->edges.items[i].usual);
    return NULL;
}

bool emit_is_steady_step(const Kernel *kernel, const IrValue *east)
{
    return kernel->interior_start && kernel->interior && has_far_step(kernel->interior, east);
}
