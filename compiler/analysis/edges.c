#include "analysis/edges.h"

#include "analysis/safety.h"

#include <stdlib.h>

enum { DEEPEST_SIDE = 6, DEEPEST_SET = 12, WIDEST_BORDER = 16 };

typedef struct Finder {
    const IrModule *module;
    const IrInst *kernel;
    Edges *edges;
} Finder;

bool edges_is_idle(const IrInst *kernel, const IrInst *statement)
{
    if (statement->op == IR_FILL || statement->op == IR_SPILL)
        return true;
    const IrValue *dst = statement->dst;
    if (!ir_is_removable(statement))
        return false;
    if (!dst->is_plural)
        return dst->kind == IR_TEMP && statement->op != IR_REDUCE && !safety_may_trap(statement);
    VEC_EACH (use, kernel->kernel->uses)
        if (use->variable == dst)
            return !use->is_live_after;
    return !dst->plane;
}

IrValue *edges_set_of(const IrInst *statement)
{
    if (ir_guard_of(statement))
        return ir_guard_of(statement)->a;
    IrOp op = statement->op;
    return op == IR_MOVE || op == IR_STORE || op == IR_CHECK || op == IR_REDUCE ? statement->mask
                                                                                : NULL;
}

static bool find_slope(const IrInst *kernel, const IrValue *value, int depth, int *slope)
{
    *slope =
        value->kind == IR_MACHINE && (value->machine == IR_IXPROC || value->machine == IR_IPROC);
    if (value->type != IR_I32 || value->kind == IR_VARIABLE || depth > DEEPEST_SIDE)
        return false;
    if (value->kind != IR_TEMP || ir_precedes_kernel(value, kernel))
        return value->kind == IR_MACHINE || !value->is_plural;

    const IrInst *def = value->def;
    int a = 0, b = 0;
    if (def->op > IR_MUL || !find_slope(kernel, def->a, depth + 1, &a) ||
        (def->b && !find_slope(kernel, def->b, depth + 1, &b)))
        return false;
    *slope = def->op == IR_SUB ? a - b : a + b;
    return abs(*slope) <= 1 && (def->op != IR_MUL || (!a && !b));
}

/* Whether the set has members only where the test is `holds`. */
static bool needs(const IrValue *set, bool is_member, const IrInst *test, bool holds, int depth)
{
    const IrInst *def = set->kind == IR_TEMP && depth < DEEPEST_SET ? set->def : NULL;
    if (!def || def == test)
        return def && is_member == holds;
    if (def->op == IR_XOR && ir_is_constant(def->b, 1))
        return needs(def->a, !is_member, test, holds, depth + 1);
    return def->op == (is_member ? IR_AND : IR_OR) &&
           (needs(def->a, is_member, test, holds, depth + 1) ||
            needs(def->b, is_member, test, holds, depth + 1));
}

static bool acts_only_where(const IrInst *kernel, const IrInst *test, bool holds)
{
    bool acts = false;
    IR_EACH (statement, &kernel->body) {
        if (edges_is_idle(kernel, statement))
            continue;
        const IrValue *set = edges_set_of(statement);
        if (!set || !needs(set, true, test, holds, 0))
            return false;
        acts = true;
    }
    return acts;
}

static bool is_small(const IrValue *value)
{
    return value->kind == IR_CONSTANT && value->integer <= WIDEST_BORDER;
}

static bool is_near_far_side(const IrModule *module, const IrValue *value, IrMachine coordinate)
{
    const IrInst *difference = ir_defined_by(value, IR_SUB);
    if (difference)
        return difference->a->kind == IR_MACHINE && is_small(difference->b);
    int size = coordinate == IR_IXPROC   ? module->width
               : coordinate == IR_IYPROC ? module->height
                                         : module->width * module->height;
    return size && value->kind == IR_CONSTANT && value->integer >= size - WIDEST_BORDER;
}

static bool is_coordinate(const IrValue *value)
{
    return value->kind == IR_MACHINE && value->is_plural;
}

/* Whether a test picks out a line, or a border. */
static bool is_narrow(const IrModule *module, const IrInst *test)
{
    if (test->op == IR_EQ || test->op == IR_NE)
        return test->op == IR_EQ;
    return (is_coordinate(test->a) && is_small(test->b)) ||
           (is_coordinate(test->b) && is_near_far_side(module, test->a, test->b->machine));
}

static bool may_leave_tiles_out(const IrInst *kernel)
{
    return !kernel->kernel->exports.count && !(kernel->kernel->traits & IR_SERIAL) &&
           !ir_kernel_swaps(kernel->kernel);
}

static void note_test(void *context, IrList *list, IrInst *test)
{
    (void)list;
    const Finder *finder = context;
    const IrInst *kernel = finder->kernel;
    Edge edge = {.test = test};
    if (test->op < IR_EQ || test->op > IR_SLE || !test->dst->is_plural ||
        finder->edges->count == MOST_EDGES || !find_slope(kernel, test->a, 0, &edge.slopes[0]) ||
        !find_slope(kernel, test->b, 0, &edge.slopes[1]) ||
        abs(edge.slopes[0] - edge.slopes[1]) > 1)
        return;

    edge.usual = !is_narrow(finder->module, test);
    bool is_point = test->op <= IR_NE && edge.slopes[0] != edge.slopes[1];
    if (!is_point && acts_only_where(kernel, test, !edge.usual))
        edge.usual = !edge.usual;
    edge.bounds =
        !is_point && may_leave_tiles_out(kernel) && acts_only_where(kernel, test, edge.usual);
    finder->edges->items[finder->edges->count++] = edge;
}

void edges_find(const IrModule *module, IrInst *kernel, Edges *edges)
{
    edges->count = 0;
    ir_walk(&kernel->body, note_test, &(Finder){module, kernel, edges});
}
