#include "passes/steps.h"

#include "analysis/effects.h"
#include "ir/print.h"
#include "ir/verify.h"
#include "passes/profile/profile.h"

#include <stdlib.h>

/* Each round takes one level of a nest of loops. */
enum { UNROLL_ROUNDS = 5 };

typedef struct Pipeline {
    Pass pass;
    IrStage stage;
} Pipeline;

bool pass_enabled(const Pass *pass, Optimization optimization)
{
    return pass->options->level > 0 && !(pass->options->disabled & 1U << optimization);
}

static void finish(Pipeline *pipeline, const char *name, IrFunction *function)
{
    Pass *pass = &pipeline->pass;
    const char *problem = ir_verify(pass->module->arena, function, pipeline->stage);
    if (pass->options->trace) {
        fprintf(pass->options->trace, "\n# after %s\n", name);
        ir_print_function(pass->options->trace, function);
    }
    if (problem) {
        fprintf(stderr, "mplc: internal error: after %s, %s\n", name, problem);
        abort();
    }
}

/* Purely singular functions are left to LLVM. */
static void each_function(Pipeline *pipeline, const char *name, void run(Pass *, IrFunction *))
{
    VEC_EACH (function, pipeline->pass.module->functions) {
        if (!(*function)->uses_pes)
            continue;
        run(&pipeline->pass, *function);
        arena_free(&pipeline->pass.scratch);
        finish(pipeline, name, *function);
    }
}

static void whole_module(Pipeline *pipeline, const char *name, void run(Pass *))
{
    run(&pipeline->pass);
    arena_free(&pipeline->pass.scratch);
    VEC_EACH (function, pipeline->pass.module->functions)
        if ((*function)->uses_pes)
            finish(pipeline, name, *function);
}

static void describe_run(Pass *pass, IrFunction *function)
{
    effects_describe(&pass->scratch, pass->module, function);
}

static void simplify(Pipeline *pipeline)
{
    each_function(pipeline, "tidy", tidy_run);
    each_function(pipeline, "forward", forward_run);
    each_function(pipeline, "tidy", tidy_run);
    each_function(pipeline, "dead", dead_run);
}

/* Promoting a pointer shows where it points, which may let its target be promoted in turn. */
static void promote_and_simplify(Pipeline *pipeline)
{
    if (pass_enabled(&pipeline->pass, OPTIMIZE_PROMOTE))
        whole_module(pipeline, "promote", promote_locals);
    simplify(pipeline);
}

static void optimize_plural_form(Pipeline *pipeline)
{
    Pass *pass = &pipeline->pass;
    promote_and_simplify(pipeline);
    if (pass_enabled(pass, OPTIMIZE_INLINE)) {
        whole_module(pipeline, "inline", inline_run);
        whole_module(pipeline, "prune", linkage_prune);
        promote_and_simplify(pipeline);
    }
    promote_and_simplify(pipeline);
    if (pass_enabled(pass, OPTIMIZE_SHADOWS)) {
        each_function(pipeline, "induction", induction_run);
        simplify(pipeline);
    }
    for (int round = 0; round < UNROLL_ROUNDS && pass_enabled(pass, OPTIMIZE_UNROLL); round++) {
        pass->has_unrolled = false;
        each_function(pipeline, "unroll", unroll_run);
        if (!pass->has_unrolled)
            break;
        simplify(pipeline);
        promote_and_simplify(pipeline);
    }
    if (pass_enabled(pass, OPTIMIZE_PROMOTE))
        whole_module(pipeline, "promote statics", promote_all);
    simplify(pipeline);
    if (pass_enabled(pass, OPTIMIZE_NARROW)) {
        whole_module(pipeline, "narrow", narrow_run);
        simplify(pipeline);
    }
    if (pass_enabled(pass, OPTIMIZE_ROUTES)) {
        each_function(pipeline, "routes", routes_run);
        each_function(pipeline, "tables", tables_run);
        each_function(pipeline, "distances", distances_run);
        simplify(pipeline);
    }
}

void passes_run(IrModule *module, const PassOptions *options)
{
    Pipeline pipeline = {.pass = {.module = module, .options = options}, .stage = IR_STAGE_PLURAL};
    whole_module(&pipeline, "lowering", linkage_internalize);
    if (module->profile)
        whole_module(&pipeline, "profile marks", profile_mark);
    if (options->level > 0)
        optimize_plural_form(&pipeline);
    if (module->profile)
        whole_module(&pipeline, "profile tables", profile_finish);
    each_function(&pipeline, "addresses", addresses_run);

    each_function(&pipeline, "scopes", scopes_mark);
    whole_module(&pipeline, "all active", scopes_find_all_active);
    if (pass_enabled(&pipeline.pass, OPTIMIZE_DROP_BLENDS))
        each_function(&pipeline, "blends", blends_run);
    pipeline.stage = IR_STAGE_MASKED;
    each_function(&pipeline, "masks", masks_run);
    if (pass_enabled(&pipeline.pass, OPTIMIZE_SHIFTS))
        each_function(&pipeline, "systolic", systolic_run);
    each_function(&pipeline, "sweep", sweep_run);
    each_function(&pipeline, "tidy", tidy_run);

    if (pass_enabled(&pipeline.pass, OPTIMIZE_FUSE))
        each_function(&pipeline, "early starts", early_starts_run);

    pipeline.stage = IR_STAGE_FUSED;
    each_function(&pipeline, "fuse", fuse_run);
    each_function(&pipeline, "guards", guards_run);
    pipeline.stage = IR_STAGE_DESCRIBED;
    each_function(&pipeline, "describe", describe_run);
    if (pass_enabled(&pipeline.pass, OPTIMIZE_TILE_MEMORY))
        whole_module(&pipeline, "tile memory", tile_memory_run);
    each_function(&pipeline, "storage", storage_run);
    if (pass_enabled(&pipeline.pass, OPTIMIZE_BATCH))
        each_function(&pipeline, "batches", batches_run);
    if (pass_enabled(&pipeline.pass, OPTIMIZE_PREFETCH))
        each_function(&pipeline, "streams", streams_run);
    if (options->remarks)
        each_function(&pipeline, "remarks", remarks_run);
}
