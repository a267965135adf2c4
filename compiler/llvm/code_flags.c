#include "llvm/code_flags.h"

#include "llvm/helpers.h"

#include <string.h>

static void give_own_section(const Emitter *emitter, LLVMValueRef global, const char *kind)
{
    size_t length;
    const char *name = LLVMGetValueName2(global, &length);
    LLVMSetSection(global, arena_printf(emitter->arena, ".%s.%.*s", kind, (int)length, name));
}

static void apply_to_function(const Emitter *emitter, LLVMValueRef function)
{
    static const char *const protectors[] = {
        [PROTECT_STRINGS] = "ssp", [PROTECT_STRONG] = "sspstrong", [PROTECT_ALL] = "sspreq"};
    const CodegenOptions *options = emitter->options;
    if (options->stack_protector)
        emit_add_attribute(emitter, function, protectors[options->stack_protector], 0);
    if (options->probes_stack)
        LLVMAddTargetDependentFunctionAttr(function, "probe-stack", "inline-asm");
    if (options->keeps_frame_pointer)
        LLVMAddTargetDependentFunctionAttr(function, "frame-pointer", "all");
    if (options->function_sections)
        give_own_section(emitter, function, "text");
}

static void separate_data(const Emitter *emitter, const IrObject *object, LLVMValueRef global)
{
    const char *kind = LLVMIsNull(LLVMGetInitializer(global)) ? "bss" : "data";
    if (object->is_thread_local)
        kind = arena_printf(emitter->arena, "t%s", kind);
    else if (LLVMIsGlobalConstant(global))
        kind = object->relocations.count ? "data.rel.ro" : "rodata";
    give_own_section(emitter, global, kind);
}

static void set_module_flag(const Emitter *emitter, const char *name)
{
    LLVMAddModuleFlag(emitter->module, LLVMModuleFlagBehaviorOverride, name, strlen(name),
                      LLVMValueAsMetadata(emit_i32(emitter, 1)));
}

void code_flags_apply(Emitter *emitter)
{
    const CodegenOptions *options = emitter->options;
    for (LLVMValueRef function = LLVMGetFirstFunction(emitter->module); function;
         function = LLVMGetNextFunction(function))
        if (!LLVMIsDeclaration(function))
            apply_to_function(emitter, function);

    VEC_EACH (entry, emitter->ir->globals) {
        const IrObject *object = *entry;
        if (options->data_sections && object->storage == IR_STATIC && object->is_defined &&
            object->name && object->linkage != IR_COMMON)
            separate_data(emitter, object, emitter->objects[object->id].on_acu);
    }

    if (options->control_flow & PROTECT_BRANCHES)
        set_module_flag(emitter, "cf-protection-branch");
    if (options->control_flow & PROTECT_RETURNS)
        set_module_flag(emitter, "cf-protection-return");
}
