#include "passes/steps.h"

#include "analysis/effects.h"
#include "ir/print.h"
#include "ir/verify.h"
#include "passes/named.h"
#include "passes/profile/profile.h"

#include <stdlib.h>
#include <string.h>

/* Each round takes one level of a nest of loops. */
enum { UNROLL_ROUNDS = 5 };

static void describe_run(Pass *pass, IrFunction *function)
{
    effects_describe(&pass->scratch, pass->module, function);
}

/* X(constant, name, whether it takes `each` function or the `whole` module, its function,
     the first and last stages that it takes, the stage that it brings earlier ones to) */
#define PASSES(X) \
    X(INTERNALIZE, "internalize", whole, linkage_internalize, PLURAL, PLURAL, PLURAL) \
    X(PROFILE_MARKS, "profile-marks", whole, profile_mark, PLURAL, PLURAL, PLURAL) \
    X(PROMOTE, "promote", whole, promote_locals, PLURAL, PLURAL, PLURAL) \
    X(TIDY, "tidy", each, tidy_run, PLURAL, MASKED, PLURAL) \
    X(FORWARD, "forward", each, forward_run, PLURAL, PLURAL, PLURAL) \
    X(DEAD, "dead", each, dead_run, PLURAL, PLURAL, PLURAL) \
    X(INLINE, "inline", whole, inline_run, PLURAL, PLURAL, PLURAL) \
    X(PRUNE, "prune", whole, linkage_prune, PLURAL, PLURAL, PLURAL) \
    X(CONSTANTS, "constants", whole, constants_run, PLURAL, PLURAL, PLURAL) \
    X(INDUCTION, "induction", each, induction_run, PLURAL, PLURAL, PLURAL) \
    X(UNROLL, "unroll", each, unroll_run, PLURAL, PLURAL, PLURAL) \
    X(SELECTS, "selects", each, selects_run, PLURAL, PLURAL, PLURAL) \
    X(PROMOTE_STATICS, "promote-statics", whole, promote_all, PLURAL, PLURAL, PLURAL) \
    X(POSITIONS, "positions", each, positions_run, PLURAL, PLURAL, PLURAL) \
    X(NARROW, "narrow", whole, narrow_run, PLURAL, PLURAL, PLURAL) \
    X(ROUTES, "routes", each, routes_run, PLURAL, PLURAL, PLURAL) \
    X(TABLES, "tables", each, tables_run, PLURAL, PLURAL, PLURAL) \
    X(DISTANCES, "distances", each, distances_run, PLURAL, PLURAL, PLURAL) \
    X(ARMS, "arms", each, arms_run, PLURAL, PLURAL, PLURAL) \
    X(PROC_LOOPS, "proc-loops", each, proc_loops_run, PLURAL, PLURAL, PLURAL) \
    X(PROFILE_TABLES, "profile-tables", whole, profile_finish, PLURAL, PLURAL, PLURAL) \
    X(ADDRESSES, "addresses", whole, addresses_run, PLURAL, PLURAL, PLURAL) \
    X(SCOPES, "scopes", each, scopes_mark, PLURAL, PLURAL, PLURAL) \
    X(ALL_ACTIVE, "all-active", whole, scopes_find_all_active, PLURAL, PLURAL, PLURAL) \
    X(INVERSES, "inverses", each, routes_invert, PLURAL, PLURAL, PLURAL) \
    X(LINES, "lines", each, lines_run, PLURAL, PLURAL, PLURAL) \
    X(LINE_LOOPS, "line-loops", each, line_loops_run, PLURAL, PLURAL, PLURAL) \
    X(BLENDS, "blends", each, blends_run, PLURAL, PLURAL, PLURAL) \
    X(MASKS, "masks", each, masks_run, PLURAL, PLURAL, MASKED) \
    X(SYSTOLIC, "systolic", each, systolic_run, MASKED, MASKED, MASKED) \
    X(TREES, "trees", each, trees_run, MASKED, MASKED, MASKED) \
    X(SWEEP, "sweep", each, sweep_run, MASKED, MASKED, MASKED) \
    X(COPIES, "copies", each, copies_run, MASKED, MASKED, MASKED) \
    X(REGIONS, "regions", each, regions_run, MASKED, MASKED, MASKED) \
    X(RECOMPUTE, "recompute", each, recompute_run, MASKED, MASKED, MASKED) \
    X(APART, "apart", whole, apart_run, MASKED, MASKED, MASKED) \
    X(COLLECTIVES, "collectives", each, collectives_run, MASKED, MASKED, MASKED) \
    X(CAPTURES, "captures", each, captures_run, MASKED, MASKED, MASKED) \
    X(EARLY_STARTS, "early-starts", each, early_starts_run, MASKED, MASKED, MASKED) \
    X(FUSE, "fuse", each, fuse_run, MASKED, MASKED, FUSED) \
    X(GUARDS, "guards", each, guards_run, FUSED, FUSED, FUSED) \
    X(INVARIANTS, "invariants", each, invariants_run, FUSED, FUSED, FUSED) \
    X(SET_TEMPS, "set-temps", each, set_temps_run, FUSED, FUSED, FUSED) \
    X(DESCRIBE, "describe", each, describe_run, FUSED, STORED, DESCRIBED) \
    X(TILE_MEMORY, "tile-memory", whole, tile_memory_run, DESCRIBED, DESCRIBED, DESCRIBED) \
    X(STORAGE, "storage", each, storage_run, DESCRIBED, DESCRIBED, STORED) \
    X(ROWS, "rows", each, rows_run, STORED, STORED, STORED) \
    X(BATCHES, "batches", whole, batches_run, STORED, STORED, STORED) \
    X(SPARSE, "sparse", each, sparse_run, STORED, STORED, STORED) \
    X(STREAMS, "streams", each, streams_run, STORED, STORED, STORED) \
    X(REMARKS, "remarks", whole, remarks_run, STORED, STORED, STORED)

typedef enum PassId {
#define X(constant, ...) PASS_##constant,
    PASSES(X)
#undef X
        PASS_COUNT
} PassId;

static const struct {
    const char *name;
    IrStage first, last, leaves;
    void (*each)(Pass *pass, IrFunction *function);
    void (*whole)(Pass *pass);
} passes[] = {
#define X(constant, name, scope, function, first, last, leaves) \
    {name, IR_STAGE_##first, IR_STAGE_##last, IR_STAGE_##leaves, .scope = (function)},
    PASSES(X)
#undef X
};

bool passes_include(const PassOptions *options, Optimization optimization)
{
    return options->level > 0 && !(options->disabled >> optimization & 1);
}

bool pass_enabled(const Pass *pass, Optimization optimization)
{
    /* These have the ACU visit PEs, or count on the host's vectors and caches. */
    static const uint64_t only_on_threads = 1 << OPTIMIZE_PROC_LOOPS | 1 << OPTIMIZE_LINES |
                                            1 << OPTIMIZE_REGIONS | 1 << OPTIMIZE_TREES |
                                            1 << OPTIMIZE_SPARSE;
    static const uint64_t excluded[] = {
        [MPL_ON_OPENCL] = only_on_threads | 1 << OPTIMIZE_PREFETCH, [MPL_ON_MPI] = only_on_threads};
    return passes_include(pass->options, optimization) &&
           !(excluded[pass->module->backend] >> optimization & 1);
}

static void finish(Pass *pass, const char *name, IrFunction *function)
{
    const char *problem = ir_verify(pass->module->arena, function, pass->module->stage);
    if (pass->options->trace) {
        fprintf(pass->options->trace, "\n# after %s\n", name);
        ir_print_function(pass->options->trace, pass->module, function);
    }
    if (problem) {
        fprintf(stderr, "mplc: internal error: after %s, %s\n", name, problem);
        abort();
    }
}

/* Purely singular functions are left to LLVM. */
static void run(Pass *pass, PassId id)
{
    IrModule *module = pass->module;
    if (module->stage < passes[id].leaves)
        module->stage = passes[id].leaves;
    if (passes[id].whole)
        passes[id].whole(pass);
    VEC_EACH (function, module->functions) {
        if (!(*function)->uses_pes)
            continue;
        if (passes[id].each)
            passes[id].each(pass, *function);
        arena_free(&pass->scratch);
        finish(pass, passes[id].name, *function);
    }
    arena_free(&pass->scratch);
}

static void simplify(Pass *pass)
{
    run(pass, PASS_TIDY);
    run(pass, PASS_FORWARD);
    run(pass, PASS_TIDY);
    run(pass, PASS_DEAD);
}

/* Promoting a pointer shows where it points, which may let its target be promoted in turn. */
static void promote_and_simplify(Pass *pass)
{
    if (pass_enabled(pass, OPTIMIZE_PROMOTE))
        run(pass, PASS_PROMOTE);
    simplify(pass);
}

/* These need to know where all PEs are active. */
static void optimize_broadcasts(Pass *pass)
{
    run(pass, PASS_SCOPES);
    run(pass, PASS_ALL_ACTIVE);
    if (pass->has_maps)
        run(pass, PASS_INVERSES);
    if (pass_enabled(pass, OPTIMIZE_LINES))
        run(pass, PASS_LINES);
    simplify(pass);
    run(pass, PASS_LINE_LOOPS);
}

static void optimize_plural_form(Pass *pass)
{
    promote_and_simplify(pass);
    if (pass_enabled(pass, OPTIMIZE_INLINE)) {
        run(pass, PASS_INLINE);
        run(pass, PASS_PRUNE);
        promote_and_simplify(pass);
    }
    if (pass_enabled(pass, OPTIMIZE_CONSTANTS))
        run(pass, PASS_CONSTANTS);
    promote_and_simplify(pass);
    if (pass_enabled(pass, OPTIMIZE_INDUCTION)) {
        run(pass, PASS_INDUCTION);
        simplify(pass);
    }
    for (int round = 0; round < UNROLL_ROUNDS && pass_enabled(pass, OPTIMIZE_UNROLL); round++) {
        pass->has_unrolled = false;
        run(pass, PASS_UNROLL);
        if (!pass->has_unrolled)
            break;
        simplify(pass);
        promote_and_simplify(pass);
    }
    if (pass_enabled(pass, OPTIMIZE_SELECTS))
        run(pass, PASS_SELECTS);
    if (pass_enabled(pass, OPTIMIZE_PROMOTE))
        run(pass, PASS_PROMOTE_STATICS);
    if (pass_enabled(pass, OPTIMIZE_POSITIONS))
        run(pass, PASS_POSITIONS);
    simplify(pass);
    if (pass_enabled(pass, OPTIMIZE_NARROW)) {
        run(pass, PASS_NARROW);
        simplify(pass);
    }
    if (pass_enabled(pass, OPTIMIZE_ROUTES)) {
        run(pass, PASS_ROUTES);
        if (pass->module->backend == MPL_ON_THREADS)
            run(pass, PASS_TABLES);
        run(pass, PASS_DISTANCES);
        simplify(pass);
    }
    if (pass->has_maps || map_get(&pass->module->externals, "mpl_xnet_copy"))
        optimize_broadcasts(pass);
    if (pass_enabled(pass, OPTIMIZE_SELECTS))
        run(pass, PASS_ARMS);
}

void passes_run(IrModule *module, const PassOptions *options)
{
    Pass *pass = &(Pass){.module = module, .options = options};
    run(pass, PASS_INTERNALIZE);
    if (module->profile)
        run(pass, PASS_PROFILE_MARKS);
    if (options->level > 0)
        optimize_plural_form(pass);
    if (module->profile)
        run(pass, PASS_PROFILE_TABLES);
    if (pass_enabled(pass, OPTIMIZE_PROC_LOOPS))
        run(pass, PASS_PROC_LOOPS);
    run(pass, PASS_ADDRESSES);

    run(pass, PASS_SCOPES);
    run(pass, PASS_ALL_ACTIVE);
    if (pass_enabled(pass, OPTIMIZE_DROP_BLENDS))
        run(pass, PASS_BLENDS);
    run(pass, PASS_MASKS);
    if (pass_enabled(pass, OPTIMIZE_SYSTOLIC))
        run(pass, PASS_SYSTOLIC);
    run(pass, PASS_SWEEP);
    run(pass, PASS_TIDY);
    if (pass_enabled(pass, OPTIMIZE_COPIES))
        run(pass, PASS_COPIES);
    if (pass_enabled(pass, OPTIMIZE_TREES))
        run(pass, PASS_TREES);
    if (pass_enabled(pass, OPTIMIZE_REGIONS)) {
        run(pass, PASS_REGIONS);
        run(pass, PASS_SWEEP);
        run(pass, PASS_TIDY);
    }

    if (pass_enabled(pass, OPTIMIZE_RECOMPUTE))
        run(pass, PASS_RECOMPUTE);
    if (module->backend != MPL_ON_THREADS) {
        run(pass, PASS_APART);
        run(pass, PASS_COLLECTIVES);
        run(pass, PASS_CAPTURES);
    }
    if (pass_enabled(pass, OPTIMIZE_FUSE))
        run(pass, PASS_EARLY_STARTS);

    run(pass, PASS_FUSE);
    run(pass, PASS_GUARDS);
    if (pass_enabled(pass, OPTIMIZE_FUSE))
        run(pass, PASS_SET_TEMPS);
    if (pass_enabled(pass, OPTIMIZE_INVARIANTS))
        run(pass, PASS_INVARIANTS);
    run(pass, PASS_DESCRIBE);
    if (pass_enabled(pass, OPTIMIZE_TILE_MEMORY))
        run(pass, PASS_TILE_MEMORY);
    run(pass, PASS_STORAGE);
    if (pass_enabled(pass, OPTIMIZE_REGIONS))
        run(pass, PASS_ROWS);
    if (pass_enabled(pass, OPTIMIZE_BATCH))
        run(pass, PASS_BATCHES);
    if (pass_enabled(pass, OPTIMIZE_SPARSE))
        run(pass, PASS_SPARSE);
    if (pass_enabled(pass, OPTIMIZE_PREFETCH))
        run(pass, PASS_STREAMS);
    if (options->remarks)
        run(pass, PASS_REMARKS);
}

static const char *run_by_name(Pass *pass, const char *name)
{
    const IrModule *module = pass->module;
    PassId id = 0;
    while (id < PASS_COUNT && strcmp(passes[id].name, name) != 0)
        id++;
#define X(constant, name, ...) " " name
    if (id == PASS_COUNT)
        return arena_printf(module->arena, "unknown pass '%s'; the passes are:" PASSES(X), name);
#undef X
    if (module->stage < passes[id].first || module->stage > passes[id].last)
        return arena_printf(module->arena, "the pass '%s' takes %s IR, but this is %s", name,
                            ir_stage_name(passes[id].first), ir_stage_name(module->stage));
    if ((id == PASS_PROFILE_MARKS || id == PASS_PROFILE_TABLES) && !module->profile)
        return arena_printf(module->arena, "the pass '%s' needs MPL source and --profile", name);
    run(pass, id);
    return NULL;
}

const char *passes_run_named(IrModule *module, const PassOptions *options, const char *names)
{
    Pass pass = {.module = module, .options = options};
    if (module->stage >= IR_STAGE_DESCRIBED)
        run(&pass, PASS_DESCRIBE);
    const char *error = NULL;
    while (*names && !error) {
        size_t length = strcspn(names, ",");
        error = run_by_name(&pass, arena_strndup(module->arena, names, length));
        names += length + (names[length] == ',');
    }
    return error;
}
