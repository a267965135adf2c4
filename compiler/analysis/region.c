#include "analysis/region.h"

#include <stdlib.h>

/* With coefficients and constants within these, no affine value of a PE leaves an int. */
enum { LARGEST_COEFFICIENT = 2, LARGEST_CONSTANT = 1 << 29 };

enum { MOST_TESTS = 64, THIN_SIDE = 2, THIN_AREA = 256 };

typedef struct Finder {
    IrBuilder *builder;
    const Reaching *reaching;
    const IrInst *either; /* an `or` among the tests that must all hold */
    int tests;
} Finder;

static IrValue *wide(IrBuilder *builder, IrValue *value)
{
    return ir_resize(builder, value, IR_I64, true);
}

static IrValue *extreme(IrBuilder *builder, IrValue *a, IrValue *b, bool is_greatest)
{
    IrValue *is_less = ir_binary(builder, IR_SLT, a, b);
    return is_greatest ? ir_select(builder, is_less, b, a) : ir_select(builder, is_less, a, b);
}

/* ---- From tests to bounds ---- */

static bool is_small(const IrValue *value, int64_t limit)
{
    return value->kind == IR_CONSTANT && llabs(value->integer) <= limit;
}

/* The constant stays an IR_I32. */
static bool side_of(const Finder *finder, const IrInst *test, IrValue *value, Bound *side)
{
    Affine form;
    if (!affine_of(finder->builder, finder->reaching, test, value, &form) || !is_small(form.x, 1))
        return false;
    *side = (Bound){.x = (int)form.x->integer, .constant = form.constant};
    int width = finder->builder->module->width;
    if (is_small(form.y, LARGEST_COEFFICIENT))
        side->y = (int)form.y->integer;
    else
        side->rows = form.y->kind == IR_MACHINE ? form.y->machine == IR_NXPROC
                                                : ir_is_constant(form.y, width);
    return side->rows || is_small(form.y, LARGEST_COEFFICIENT);
}

static bool varies(const Bound *bound)
{
    return bound->x || bound->y || bound->rows;
}

static bool add_bound(Region *region, Bound bound)
{
    if (!varies(&bound) || abs(bound.x) > 1 || abs(bound.y) > LARGEST_COEFFICIENT ||
        bound.rows * bound.y < 0 || region->bound_count == REGION_MOST_BOUNDS)
        return false;
    region->bounds[region->bound_count++] = bound;
    return true;
}

static Bound difference(const Bound *a, const Bound *b, IrValue *constant)
{
    return (Bound){a->x - b->x, a->y - b->y, a->rows - b->rows, constant};
}

/* An equation holds modulo 2^32 just when it holds exactly, so nothing need be known of overflow.
 */
static bool add_equation(IrBuilder *builder, Region *region, const Bound *a, const Bound *b)
{
    IrValue *constant = wide(builder, ir_binary(builder, IR_SUB, a->constant, b->constant));
    int first = region->bound_count;
    if (first + 2 > REGION_MOST_BOUNDS || !add_bound(region, difference(a, b, constant)))
        return false;
    add_bound(region, difference(b, a, ir_binary_constant(builder, IR_MUL, constant, -1)));
    if (region->line < 0 || a->x != b->x)
        region->line = first;
    return true;
}

/* low + gap <= high. If a side may overflow, the bound gets a constant that admits every PE.
   Returns whether the bound is exact. */
static bool add_inequality(IrBuilder *builder, Region *region, const Bound *low, const Bound *high,
                           int gap)
{
    IrValue *constant =
        ir_binary(builder, IR_SUB, wide(builder, high->constant), wide(builder, low->constant));
    constant = ir_binary_constant(builder, IR_SUB, constant, gap);
    bool is_exact = true;
    for (const Bound *side = low; side; side = side == low ? high : NULL) {
        if (!varies(side) || is_small(side->constant, LARGEST_CONSTANT))
            continue;
        is_exact = false;
        IrValue *raised = ir_binary_constant(builder, IR_ADD, side->constant, LARGEST_CONSTANT);
        constant =
            ir_select(builder, ir_binary_constant(builder, IR_ULE, raised, 2 * LARGEST_CONSTANT),
                      constant, ir_integer(builder, IR_I64, INT32_MAX));
    }
    return add_bound(region, difference(high, low, constant)) && is_exact;
}

/* `bits & mask` is zero. A coordinate among the bits is then a multiple of the mask's first gap. */
static void add_steps(Finder *finder, Region *region, const IrInst *user, IrValue *bits,
                      IrValue *mask)
{
    IrBuilder *builder = finder->builder;
    bits = reaching_origin(finder->reaching, user, bits);
    const IrInst *both = ir_defined_by(bits, IR_OR);
    if (both && ++finder->tests < MOST_TESTS) {
        add_steps(finder, region, both, both->a, mask);
        add_steps(finder, region, both, both->b, mask);
    } else if (bits->kind == IR_MACHINE && bits->machine != IR_IPROC && bits->is_plural) {
        IrValue *low = ir_resize(builder, mask, IR_I64, false);
        *(bits->machine == IR_IXPROC ? &region->x_step : &region->y_step) = ir_binary(
            builder, IR_AND, ir_binary_constant(builder, IR_ADD, low, 1), ir_not(builder, low));
    }
}

static bool is_last(const IrModule *module, const IrValue *value, IrMachine axis)
{
    const IrInst *before = ir_defined_by(value, IR_SUB);
    int size = axis == IR_NXPROC ? module->width : module->height;
    return before ? before->a->kind == IR_MACHINE && before->a->machine == axis &&
                        ir_is_constant(before->b, 1)
                  : size && ir_is_constant(value, size - 1);
}

/* A coordinate that is not the first, or not the last, lies beyond it. */
static bool add_difference(IrBuilder *builder, Region *region, const Bound *a, const Bound *b)
{
    if (varies(b) || a->rows || a->x + a->y != 1 || (a->x && a->y) ||
        !ir_is_constant(a->constant, 0))
        return false;
    if (ir_is_constant(b->constant, 0))
        return add_inequality(builder, region, b, a, 1);
    return is_last(builder->module, b->constant, a->x ? IR_NXPROC : IR_NYPROC) &&
           add_inequality(builder, region, a, b, 1);
}

static void add_comparison(Finder *finder, Region *region, const IrInst *test, bool holds)
{
    bool is_equation = test->op == (holds ? IR_EQ : IR_NE);
    const IrInst *masking = ir_defined_by(test->a, IR_AND);
    Bound a, b;
    bool is_exact = false;
    if (test->a->type != IR_I32)
        return;
    if (is_equation && masking && ir_is_constant(test->b, 0) && ir_is_steady(masking->b))
        add_steps(finder, region, masking, masking->a, masking->b);
    else if (!side_of(finder, test, test->a, &a) || !side_of(finder, test, test->b, &b))
        return;
    else if (is_equation)
        is_exact = add_equation(finder->builder, region, &a, &b);
    else if (test->op == IR_SLT || test->op == IR_SLE)
        is_exact = add_inequality(finder->builder, region, holds ? &a : &b, holds ? &b : &a,
                                  holds == (test->op == IR_SLT));
    else
        is_exact = add_difference(finder->builder, region, &a, &b);
    if (is_exact)
        region->facts[region->fact_count++] = (RegionFact){test->dst, holds};
}

/* The set whose members are the PEs where `value` is 1, if it is 0 on the others; or NULL. */
static IrValue *as_set(const Finder *finder, const IrInst *user, IrValue *value)
{
    for (;;) {
        value = reaching_origin(finder->reaching, user, value);
        if (value->type == IR_I1)
            return value;
        user = value->kind == IR_TEMP ? value->def : NULL;
        if (!user || (user->op != IR_ZEXT && user->op != IR_TRUNC &&
                      (user->op != IR_SEXT || user->a->type == IR_I1)))
            return NULL;
        value = user->a;
    }
}

/* Adds what follows from the value's being true, or false. */
static void add_test(Finder *finder, Region *region, const IrInst *user, IrValue *value, bool holds)
{
    value = as_set(finder, user, value);
    const IrInst *test = value && value->kind == IR_TEMP && value->is_plural ? value->def : NULL;
    if (!test || ++finder->tests > MOST_TESTS)
        return;
    if (test->op == (holds ? IR_AND : IR_OR)) {
        add_test(finder, region, test, test->a, holds);
        add_test(finder, region, test, test->b, holds);
    } else if (test->op == IR_OR) {
        finder->either = finder->either ? finder->either : test;
    } else if (test->op == IR_XOR && ir_is_constant(test->b, 1)) {
        add_test(finder, region, test, test->a, !holds);
    } else if ((test->op == IR_NE || test->op == IR_EQ) && ir_is_constant(test->b, 0) &&
               as_set(finder, test, test->a)) {
        add_test(finder, region, test, test->a, holds == (test->op == IR_NE));
    } else if (test->op >= IR_EQ && test->op <= IR_SLE) {
        add_comparison(finder, region, test, holds);
    }
}

static bool add_parts(Finder *finder, Cover *cover, const Region *common, IrValue *set)
{
    const IrInst *either = ir_defined_by(set, IR_OR);
    if (either)
        return add_parts(finder, cover, common, either->a) &&
               add_parts(finder, cover, common, either->b);
    if (cover->count == REGION_MOST_PARTS || set->kind != IR_TEMP || !set->def)
        return false;
    Region *part = &cover->parts[cover->count++];
    *part = *common;
    part->test = set;
    add_test(finder, part, set->def, set, true);
    return true;
}

Cover region_cover(IrBuilder *builder, const Reaching *reaching, const IrInst *user, IrValue *set)
{
    Finder finder = {.builder = builder, .reaching = reaching};
    Cover whole = {.parts[0].line = -1, .count = 1}, parts = {0};
    add_test(&finder, &whole.parts[0], user, set, true);
    bool is_split = finder.either && !region_is_thin(&whole.parts[0]) &&
                    add_parts(&finder, &parts, &whole.parts[0], finder.either->dst);
    return is_split ? parts : whole;
}

/* ---- Sizes and extents ---- */

/* The least constant among the bounds of just this direction, and `otherwise`. */
static int64_t limit(const Region *region, int x, int y, int rows, int64_t otherwise)
{
    for (const Bound *bound = region->bounds; bound < region->bounds + region->bound_count; bound++)
        if (bound->constant->kind == IR_CONSTANT && bound->x == x && bound->y == y &&
            bound->rows == rows && bound->constant->integer < otherwise)
            otherwise = bound->constant->integer;
    return otherwise;
}

static int64_t extent(const Region *region, int x, int y, int rows)
{
    int64_t count = limit(region, x, y, rows, 0) + limit(region, -x, -y, -rows, INT32_MAX) + 1;
    return count < 0 ? 0 : count;
}

bool region_stays_inside(const Region *region, const IrValue *distance, IrMachine axis)
{
    bool is_across = axis == IR_NXPROC;
    return distance->kind == IR_CONSTANT && distance->integer <= 0 &&
           distance->integer >= limit(region, is_across, !is_across, 0, 0);
}

bool region_is_apart(const Region *region, const IrRemote *step)
{
    if (region->line < 0 || step->network != IR_XNET)
        return false;
    const Bound *line = &region->bounds[region->line];
    if (ir_is_constant(line->x ? step->south : step->east, 0))
        return true;
    return !line->rows && region_stays_inside(region, step->east, IR_NXPROC) &&
           region_stays_inside(region, step->south, IR_NYPROC) &&
           line->x * step->east->integer + line->y * step->south->integer != 0;
}

static IrValue *is_off_step(IrBuilder *builder, IrValue *distance, IrValue *step)
{
    IrValue *low = ir_binary_constant(builder, IR_SUB, step, 1);
    return ir_binary_constant(builder, IR_NE, ir_binary(builder, IR_AND, distance, low), 0);
}

static IrValue *misses_steps(IrBuilder *builder, IrValue *distance, IrValue *step, IrMachine axis)
{
    if (!step || !ir_is_steady(distance) || ir_is_constant(distance, 0))
        return ir_zero(builder, IR_I1);
    IrValue *size = wide(builder, ir_machine(builder, axis));
    distance = ir_binary(builder, IR_WRAP, distance, size);
    IrValue *ahead = is_off_step(builder, distance, step);
    return ir_binary(builder, IR_AND, ahead,
                     is_off_step(builder, ir_binary(builder, IR_SUB, distance, size), step));
}

IrValue *region_misses_lattice(IrBuilder *builder, const Region *region, const IrRemote *step)
{
    IrValue *across = misses_steps(builder, step->east, region->x_step, IR_NXPROC);
    return ir_binary(builder, IR_OR, across,
                     misses_steps(builder, step->south, region->y_step, IR_NYPROC));
}

bool region_is_thin(const Region *region)
{
    int64_t width = extent(region, 1, 0, 0), height = extent(region, 0, 1, 0);
    return region->line >= 0 || width <= THIN_SIDE || height <= THIN_SIDE ||
           width * height <= THIN_AREA || extent(region, 1, 0, 1) <= MPL_GRAIN;
}

bool region_is_rows(const Region *region)
{
    return (region->line < 0 || !region->bounds[region->line].x) && !region->x_step &&
           extent(region, 1, 0, 0) > MPL_GRAIN;
}

bool region_is_exact(const Region *region)
{
    for (const Bound *bound = region->bounds; bound < region->bounds + region->bound_count; bound++)
        if (bound->rows)
            return false;
    return true;
}

static IrValue *row_coefficient(IrBuilder *builder, int y, int rows)
{
    IrValue *width = wide(builder, ir_machine(builder, IR_NXPROC));
    return ir_binary_constant(builder, IR_ADD, ir_binary_constant(builder, IR_MUL, width, rows), y);
}

/* Narrows the rows to those where (y + rows * nxproc) * row + constant >= 0. */
static void bound_rows(IrBuilder *builder, Interval *interval, int y, int rows, IrValue *constant)
{
    IrValue *zero = ir_zero(builder, IR_I64);
    if (y * rows < 0)
        return;
    if (!y && !rows) {
        interval->end =
            ir_select(builder, ir_binary(builder, IR_SLT, constant, zero), zero, interval->end);
        return;
    }
    bool rises = y + rows > 0;
    IrValue *slope = row_coefficient(builder, abs(y), abs(rows));
    IrValue *distance =
        rises ? ir_binary(builder, IR_SUB, ir_binary_constant(builder, IR_SUB, slope, 1), constant)
              : ir_binary(builder, IR_ADD, slope, constant);
    IrValue *row = ir_binary(builder, IR_UDIV, extreme(builder, distance, zero, true), slope);
    IrValue **side = rises ? &interval->first : &interval->end;
    *side = extreme(builder, *side, row, rises);
}

static IrValue *round_up(IrBuilder *builder, IrValue *value, IrValue *step)
{
    if (!step)
        return value;
    IrValue *low = ir_binary_constant(builder, IR_SUB, step, 1);
    return ir_binary(builder, IR_AND, ir_binary(builder, IR_ADD, value, low), ir_not(builder, low));
}

/* A row has some PE only if each bound from the west is short of each from the east. */
Interval region_rows(IrBuilder *builder, const Region *region)
{
    Interval rows = {ir_zero(builder, IR_I64), wide(builder, ir_machine(builder, IR_NYPROC))};
    IrValue *width = wide(builder, ir_machine(builder, IR_NXPROC));
    Bound bounds[REGION_MOST_BOUNDS + 2] = {
        {1, 0, 0, rows.first}, {-1, 0, 0, ir_binary_constant(builder, IR_SUB, width, 1)}};
    const Bound *end = bounds + 2 + region->bound_count;
    for (int i = 0; i < region->bound_count; i++)
        bounds[i + 2] = region->bounds[i];
    for (const Bound *a = bounds; a < end; a++) {
        if (!a->x)
            bound_rows(builder, &rows, a->y, a->rows, a->constant);
        for (const Bound *b = bounds; b < end && a->x > 0; b++)
            if (b->x < 0 && (a > bounds || b > bounds + 1))
                bound_rows(builder, &rows, a->y + b->y, a->rows + b->rows,
                           ir_binary(builder, IR_ADD, a->constant, b->constant));
    }
    rows.first = round_up(builder, rows.first, region->y_step);
    return rows;
}

static IrValue *at_row(IrBuilder *builder, const Bound *bound, IrValue *row)
{
    IrValue *rise =
        ir_binary(builder, IR_MUL, row, row_coefficient(builder, bound->y, bound->rows));
    return ir_binary(builder, IR_ADD, rise, bound->constant);
}

Interval region_columns(IrBuilder *builder, const Region *region, IrValue *row)
{
    const Bound *line = region->line < 0 ? NULL : &region->bounds[region->line];
    if (line && line->x) {
        IrValue *column = at_row(builder, line->x < 0 ? line : line + 1, row);
        return (Interval){column, NULL};
    }
    Interval columns = {ir_zero(builder, IR_I64), wide(builder, ir_machine(builder, IR_NXPROC))};
    for (const Bound *bound = region->bounds; bound < region->bounds + region->bound_count;
         bound++) {
        if (!bound->x)
            continue;
        IrValue *rest = at_row(builder, bound, row);
        if (bound->x > 0)
            columns.first = extreme(builder, columns.first,
                                    ir_binary_constant(builder, IR_MUL, rest, -1), true);
        else
            columns.end =
                extreme(builder, columns.end, ir_binary_constant(builder, IR_ADD, rest, 1), false);
    }
    columns.first = round_up(builder, columns.first, region->x_step);
    return columns;
}
