/* Builds the LLVM module, has LLVM check and optimise it, and takes the output. */
#include "llvm/codegen.h"

#include "llvm/acu/acu.h"
#include "llvm/acu/barrier.h"
#include "llvm/acu/own_names.h"
#include "llvm/acu/polls.h"
#include "llvm/code_flags.h"
#include "llvm/debug/hooks.h"
#include "llvm/kernel/kernel.h"
#include "llvm/operations.h"
#include "llvm/x86/x86.h"

#include <llvm-c/Analysis.h>
#include <string.h>

static Emitter emitter_new(IrModule *ir, const CodegenOptions *options, const Target *target)
{
    LLVMContextRef context = LLVMContextCreate();
    Emitter emitter = {
        .ir = ir,
        .arena = ir->arena,
        .options = options,
        .target = target,
        .context = context,
        .module = LLVMModuleCreateWithNameInContext(ir->name, context),
        .void_type = LLVMVoidTypeInContext(context),
        .i1 = LLVMInt1TypeInContext(context),
        .i8 = LLVMInt8TypeInContext(context),
        .i32 = LLVMInt32TypeInContext(context),
        .i64 = LLVMInt64TypeInContext(context),
        .ptr = LLVMPointerTypeInContext(context, 0),
        .objects = ARENA_ARRAY(ir->arena, Binding, ir->object_count),
        .alias_tags = ARENA_ARRAY(ir->arena, LLVMValueRef, ir->object_count),
        .images = ARENA_ARRAY(ir->arena, LLVMValueRef, ir->object_count),
    };
    LLVMSetTarget(emitter.module, target->triple);
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(target->machine);
    LLVMSetModuleDataLayout(emitter.module, layout);
    LLVMDisposeTargetData(layout);
    return emitter;
}

static void emit_module(Emitter *emitter)
{
    emit_debug_begin(emitter);
    emit_declare_globals(emitter);
    VEC_EACH (function, emitter->ir->functions)
        emit_function(emitter, *function);
    emit_device_program(emitter);
    barrier_define(emitter);
    emit_define_globals(emitter);
    emit_link_records(emitter);
    emit_startup(emitter);
    emit_debug_end(emitter);
    own_names_protect(emitter);
    code_flags_apply(emitter);
}

static CodegenResult failure(const Emitter *emitter, char *message)
{
    CodegenResult result = {
        .error = arena_printf(emitter->arena, "internal error in LLVM: %s", message)};
    LLVMDisposeMessage(message);
    return result;
}

static CodegenResult keep_output(const Emitter *emitter, const char *bytes, size_t size)
{
    return (CodegenResult){arena_strndup(emitter->arena, bytes, size), size, NULL};
}

static CodegenResult write_output(const Emitter *emitter)
{
    char *message = NULL;
    if (emitter->options->output == OUTPUT_LLVM) {
        message = LLVMPrintModuleToString(emitter->module);
        CodegenResult result = keep_output(emitter, message, strlen(message));
        LLVMDisposeMessage(message);
        return result;
    }
    LLVMMemoryBufferRef buffer;
    LLVMCodeGenFileType kind =
        emitter->options->output == OUTPUT_OBJECT ? LLVMObjectFile : LLVMAssemblyFile;
    if (LLVMTargetMachineEmitToMemoryBuffer(emitter->target->machine, emitter->module, kind,
                                            &message, &buffer))
        return failure(emitter, message);
    CodegenResult result =
        keep_output(emitter, LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer));
    LLVMDisposeMemoryBuffer(buffer);
    return result;
}

/* LLVM is usually built without assertions, so its verifier is the only check of our use of it. */
static CodegenResult compile(Emitter *emitter)
{
    emit_module(emitter);
    char *message = NULL;
    if (LLVMVerifyModule(emitter->module, LLVMReturnStatusAction, &message))
        return failure(emitter, message);
    LLVMDisposeMessage(message);
    emit_optimize(emitter);
    x86_widen_sets(emitter);
    x86_fence_blends(emitter);
    emit_prefetches(emitter);
    polls_insert(emitter);
    return write_output(emitter);
}

/* LLVM would print its optimisation remarks and warnings, which say nothing to an MPL programmer.
 */
static void note_diagnostic(LLVMDiagnosticInfoRef info, void *context)
{
    char **error = context;
    if (LLVMGetDiagInfoSeverity(info) == LLVMDSError && !*error)
        *error = LLVMGetDiagInfoDescription(info);
}

CodegenResult codegen_run(IrModule *module, const CodegenOptions *options)
{
    Target target = {0};
    const char *error = target_open(&target, module->arena, options);
    if (error)
        return (CodegenResult){.error = error};
    Emitter emitter = emitter_new(module, options, &target);
    char *diagnostic = NULL;
    LLVMContextSetDiagnosticHandler(emitter.context, note_diagnostic, &diagnostic);
    CodegenResult result = compile(&emitter);
    if (diagnostic)
        result = failure(&emitter, diagnostic);
    LLVMDisposeModule(emitter.module);
    LLVMContextDispose(emitter.context);
    target_close(&target);
    return result;
}
