/* A kernel whose effects all lie under tests of the coordinates need only run the rows that those
   admit. The ACU works them out, and they become the kernel's operands. */
#include "analysis/edges.h"
#include "analysis/effects.h"
#include "analysis/region.h"
#include "passes/steps.h"

enum { MOST_SETS = 8, NARROW_BORDER = 4, COPY_WEIGHT = 2 };

typedef struct Clipper {
    Pass *pass;
    IrFunction *function;
    Reaching reaching;
    bool has_clipped;
} Clipper;

/* Whether the value is a small constant, give or take the array's size. */
static bool is_border(const IrValue *value)
{
    const IrInst *def = value->kind == IR_TEMP ? value->def : NULL;
    if (def && (def->op == IR_ADD || def->op == IR_SUB || def->op == IR_SEXT))
        return is_border(def->a) && (!def->b || is_border(def->b));
    return value->kind == IR_MACHINE ||
           (value->kind == IR_CONSTANT && value->integer >= -NARROW_BORDER &&
            value->integer <= NARROW_BORDER);
}

static bool leaves_out_rows(const Region *region)
{
    for (const Bound *bound = region->bounds; bound < region->bounds + region->bound_count; bound++)
        if ((bound->y || bound->rows) && (!is_border(bound->constant) || region->line >= 0 ||
                                          (bound->y < 0 && bound->constant->kind == IR_CONSTANT)))
            return true;
    return false;
}

static void widen(IrBuilder *builder, Interval *all, Interval part)
{
    if (!all->first) {
        *all = part;
        return;
    }
    all->first = ir_select(builder, ir_binary(builder, IR_SLT, part.first, all->first), part.first,
                           all->first);
    all->end =
        ir_select(builder, ir_binary(builder, IR_SLT, all->end, part.end), part.end, all->end);
}

static bool find_rows(const Clipper *clipper, IrBuilder *builder, const IrInst *kernel,
                      Interval *rows)
{
    const IrValue *last = NULL;
    int count = 0;
    IR_EACH (inst, &kernel->body)
        if (!edges_set_of(inst) && !edges_is_idle(kernel, inst))
            return false;
    IR_EACH (inst, &kernel->body) {
        IrValue *set = edges_set_of(inst);
        if (!set || set == last || edges_is_idle(kernel, inst))
            continue;
        if (set->kind != IR_TEMP || ++count > MOST_SETS)
            return false;
        last = set;
        Cover cover = region_cover(builder, &clipper->reaching, inst, set);
        for (const Region *part = cover.parts; part < cover.parts + cover.count; part++) {
            if (!leaves_out_rows(part))
                return false;
            widen(builder, rows, region_rows(builder, part));
        }
    }
    return rows->first;
}

/* New values that go to spare planes must be copied back, unless the kernel runs all the rows. */
static Interval few_or_all(IrBuilder *builder, Interval rows)
{
    IrValue *height = ir_resize(builder, ir_machine(builder, IR_NYPROC), IR_I64, false);
    IrValue *count = ir_binary(builder, IR_SUB, rows.end, rows.first);
    IrValue *is_few =
        ir_binary(builder, IR_SLT, ir_binary_constant(builder, IR_MUL, count, COPY_WEIGHT), height);
    rows.first = ir_select(builder, is_few, rows.first, ir_zero(builder, IR_I64));
    rows.end = ir_select(builder, is_few, rows.end, height);
    return rows;
}

static bool is_made_in(const IrValue *value, const IrInst *kernel)
{
    return value->kind == IR_TEMP && value->def && value->def->id > kernel->id;
}

/* A bound may rest on a singular value that the kernel itself computes. */
static bool is_known_before(const IrList *code, Interval rows, const IrInst *kernel)
{
    IR_EACH (inst, code)
        IR_EACH_OPERAND (operand, inst)
            if (is_made_in(*operand, kernel))
                return false;
    return !is_made_in(rows.first, kernel) && !is_made_in(rows.end, kernel);
}

static void clip(void *context, IrList *list, IrInst *inst)
{
    Clipper *clipper = context;
    if (inst->op != IR_KERNEL || inst->kernel->exports.count || inst->kernel->traits & IR_SERIAL)
        return;
    IrList code = {0};
    IrBuilder builder = ir_builder_before(clipper->pass->module, clipper->function, &code, NULL);
    builder.location = inst->location;
    Interval rows = {0};
    if (!find_rows(clipper, &builder, inst, &rows) || !is_known_before(&code, rows, inst))
        return;
    if (ir_kernel_swaps(inst->kernel))
        rows = few_or_all(&builder, rows);
    ir_splice(list, inst, &code);
    inst->a = rows.first;
    inst->b = rows.end;
    clipper->has_clipped = true;
}

void rows_run(Pass *pass, IrFunction *function)
{
    ir_number(function);
    Clipper clipper = {pass, function, reaching_compute(&pass->scratch, function), false};
    ir_walk(&function->body, clip, &clipper);
    if (clipper.has_clipped)
        effects_describe(&pass->scratch, pass->module, function);
}
