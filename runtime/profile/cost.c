#include "profile/cost.h"

#include "array/cluster.h"

#include <math.h>

/* How often a step of a recipe is repeated on an array of 2^n PEs. */
typedef enum Growth { ONCE, TREE /* n */, BITONIC /* n (n + 1) / 2 */ } Growth;

typedef struct Step {
    MplOperation operation;
    int times;
    Growth growth;
} Step;

enum { MOST_STEPS = 3 };

/* The library's routines, as a programmer would write them from simpler operations. */
static const Step recipes[MPL_OPERATION_COUNT][MOST_STEPS] = {
    [MPL_OP_SQRT] = {{MPL_OP_DIVIDE, 2, ONCE}},
    [MPL_OP_MATHS] = {{MPL_OP_ADD, 12, ONCE}, {MPL_OP_MULTIPLY, 12, ONCE}},
    [MPL_OP_RANDOM] = {{MPL_OP_ADD, 4, ONCE}, {MPL_OP_MULTIPLY, 2, ONCE}},
    [MPL_OP_REDUCE] = {{MPL_OP_XNETP, 1, TREE}, {MPL_OP_ADD, 1, TREE}, {MPL_OP_PROC, 1, ONCE}},
    [MPL_OP_SCAN] = {{MPL_OP_XNETP, 2, TREE}, {MPL_OP_ADD, 2, TREE}},
    [MPL_OP_SORT] = {{MPL_OP_ROUTER, 1, BITONIC}, {MPL_OP_COMPARE, 2, BITONIC}},
};

int64_t mpl_cost_layers(MplModel model, MplShape shape)
{
    return mpl_pieces(mpl_shape_pes(shape), (int64_t)mpl_figure(model, MPL_PES));
}

static double words(MplWork work)
{
    return work.bytes / 4.0;
}

/* `on_ints` is the figure for the same operation on ints. */
static double arithmetic(MplModel model, MplWork work, MplFigure on_ints)
{
    if (work.is_floating)
        return mpl_figure(model, on_ints + (work.bytes > 4 ? MPL_DOUBLE_ADD : MPL_FLOAT_ADD) -
                                     MPL_INT_ADD);
    return mpl_figure(model, on_ints) * words(work) * (on_ints == MPL_INT_ADD ? 1 : words(work));
}

static double router_round(MplModel model, MplWork work)
{
    double start = mpl_figure(model, MPL_ROUTE_START);
    return (start + (mpl_figure(model, MPL_ROUTE) - start) * words(work)) / MPL_CLUSTER_PES;
}

static double hops(MplModel model, MplWork work, double count)
{
    double start = mpl_figure(model, MPL_HOP_START);
    return start + (mpl_figure(model, MPL_HOP) - start) * words(work) * count;
}

/* A hypercube takes a diagonal as two hops, and a long way by its router. */
static double xnet(MplModel model, MplWork work)
{
    if (!mpl_models[model].is_hypercube)
        return hops(model, work, work.distance);
    return fmin(hops(model, work, work.distance * (1.0 + work.is_diagonal)),
                router_round(model, work) * MPL_CLUSTER_PES);
}

/* For one run on one layer. A NEWS fetch is counted both as itself and as the xnet hops that it
   folds into, and each machine pays for the one that it would use. */
static double neighbour_clocks(MplModel model, MplWork work)
{
    bool has_news = mpl_models[model].is_hypercube;
    switch (work.operation) {
    case MPL_OP_XNET: return xnet(model, work);
    case MPL_OP_NEWS: return has_news ? hops(model, work, 1) : 0;
    case MPL_OP_NEWS_XNET: return has_news ? 0 : xnet(model, work);
    case MPL_OP_XNETP:
    case MPL_OP_XNETC:
        return hops(model, work, 1) + mpl_figure(model, MPL_PIPELINE_STEP) * work.distance;
    default: return 0;
    }
}

/* The same for the PEs' own work. */
static double pe_clocks(MplModel model, MplWork work)
{
    switch (work.operation) {
    case MPL_OP_ADD:
    case MPL_OP_COMPARE:
    case MPL_OP_CONVERT: return arithmetic(model, work, MPL_INT_ADD);
    case MPL_OP_MULTIPLY: return arithmetic(model, work, MPL_INT_MULTIPLY);
    case MPL_OP_DIVIDE: return arithmetic(model, work, MPL_INT_DIVIDE);
    case MPL_OP_LOGIC: return mpl_figure(model, MPL_INT_ADD) * words(work);
    case MPL_OP_LOAD:
    case MPL_OP_STORE: return mpl_figure(model, MPL_MEMORY_WORD) * words(work);
    case MPL_OP_LOCAL_LOAD:
    case MPL_OP_LOCAL_STORE: return mpl_figure(model, MPL_LOCAL_WORD) * words(work);
    case MPL_OP_INDEXED_LOAD:
    case MPL_OP_INDEXED_STORE: return mpl_figure(model, MPL_INDEXED_WORD) * words(work);
    case MPL_OP_BRANCH: return mpl_figure(model, MPL_NEW_SET);
    case MPL_OP_GLOBALOR: return mpl_figure(model, MPL_BUS_WORD) * words(work);
    default: return 0;
    }
}

static void add_recipe(MplClocks *sum, MplModel model, MplShape shape, MplWork work, int64_t runs)
{
    int64_t levels = (int64_t)ceil(log2((double)mpl_shape_pes(shape)));
    const int64_t repeats[] = {[ONCE] = 1, [TREE] = levels, [BITONIC] = levels * (levels + 1) / 2};
    const Step *recipe = recipes[work.operation];

    /* A tree's doubling distances add up to the way across and down the array. */
    work.distance = (shape.width + shape.height - 2) / mpl_max(levels, 1);
    for (const Step *step = recipe; step < recipe + MOST_STEPS && step->times; step++) {
        int64_t times = runs * step->times * repeats[step->growth];
        work.operation = step->operation;
        mpl_cost_add(sum, model, shape, work,
                     (MplCounts){.runs = times, .rounds = times * MPL_CLUSTER_PES});
    }
}

void mpl_cost_add(MplClocks *sum, MplModel model, MplShape shape, MplWork work, MplCounts counts)
{
    double layers = (double)mpl_cost_layers(model, shape);
    double bus = mpl_figure(model, MPL_BUS_WORD) * words(work);

    if (work.operation == MPL_OP_PROC) {
        sum->of[MPL_PART_ACU] += bus * counts.runs;
    } else if (!work.is_plural) {
        sum->of[MPL_PART_ACU] += mpl_figure(model, MPL_ACU_STEP) * counts.runs;
    } else if (work.operation == MPL_OP_TABLE) {
        sum->of[MPL_PART_ACU] += bus * counts.rounds * layers;
    } else if (work.operation == MPL_OP_ROUTER) {
        /* Every layer has to be sent, but a queue at one port is waited for only once. */
        double rounds = (counts.rounds - counts.jammed) * layers + counts.jammed;
        sum->of[MPL_PART_ROUTER] += router_round(model, work) * rounds;
    } else if (work.operation == MPL_OP_CONNECT) {
        sum->of[MPL_PART_ROUTER] += router_round(model, work) * counts.runs * layers;
    } else if (recipes[work.operation][0].times) {
        add_recipe(sum, model, shape, work, counts.runs);
    } else {
        sum->of[MPL_PART_XNET] += neighbour_clocks(model, work) * counts.runs * layers;
        sum->of[MPL_PART_PE] += pe_clocks(model, work) * counts.runs * layers;
    }
}

double mpl_cost_total(const MplClocks *clocks)
{
    double total = 0;
    for (MplPart part = 0; part < MPL_PART_COUNT; part++)
        total += clocks->of[part];
    return total;
}

double mpl_cost_seconds(MplModel model, double clocks)
{
    return clocks / (mpl_figure(model, MPL_MEGAHERTZ) * 1e6);
}
