/* LLVM's optimiser. Kernels reach it inlined, unrolled and vectorised, so a short pipeline does for
   them in a third of the time. Each pipeline skips the functions that are marked optnone. */
#include "llvm/kernel/kernel.h"
#include "llvm/operations.h"

#include <llvm-c/Transforms/PassBuilder.h>
#include <string.h>

#define COMBINE "instcombine<no-verify-fixpoint>"

static const char kernel_pipeline[] =
    "function(sroa,early-cse<memssa>,simplifycfg," COMBINE ",reassociate,"
    "loop-mssa(loop-instsimplify,loop-simplifycfg,loop-rotate,licm,simple-loop-unswitch),"
    "loop(indvars,loop-deletion,loop-unroll-full),sroa,gvn," COMBINE ",jump-threading,dse,"
    "loop-mssa(licm),adce,simplifycfg)";

/* Sets the kernels aside, or all the other functions. */
static void run_without(const Emitter *emitter, bool kernels, const char *pipeline)
{
    unsigned optnone = LLVMGetEnumAttributeKindForName("optnone", strlen("optnone"));
    for (LLVMValueRef function = LLVMGetFirstFunction(emitter->module); function;
         function = LLVMGetNextFunction(function))
        if (!LLVMIsDeclaration(function) && emit_is_kernel(function) == kernels)
            emit_add_attribute(emitter, function, "optnone", 0);

    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMPassBuilderOptionsSetLoopVectorization(options, emitter->options->level > 1);
    LLVMPassBuilderOptionsSetSLPVectorization(options, emitter->options->level > 1);
    LLVMConsumeError(LLVMRunPasses(emitter->module, pipeline, emitter->target->machine, options));
    LLVMDisposePassBuilderOptions(options);

    for (LLVMValueRef function = LLVMGetFirstFunction(emitter->module); function;
         function = LLVMGetNextFunction(function))
        LLVMRemoveEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, optnone);
}

void emit_optimize(const Emitter *emitter)
{
    int level = emitter->options->level;
    if (level == 0)
        return;
    run_without(emitter, false, kernel_pipeline);
    run_without(emitter, true, arena_printf(emitter->arena, "default<O%d>", level));
}

void emit_sweep_kernels(const Emitter *emitter)
{
    run_without(emitter, false, "function(adce)");
}
