#include "llvm/acu/barrier.h"

#include "sema/tree.h"
#include "llvm/helpers.h"

#include <string.h>

void barrier_define(Emitter *emitter)
{
    static const char clobbers[] = "~{memory}";
    LLVMValueRef function = LLVMGetNamedFunction(emitter->module, BARRIER_FUNCTION);
    if (!function)
        return;
    LLVMSetLinkage(function, LLVMInternalLinkage);
    Code code = emit_code_begin(emitter, function);
    LLVMTypeRef type = LLVMFunctionType(emitter->void_type, NULL, 0, false);
    LLVMValueRef nothing = LLVMGetInlineAsm(type, "", 0, clobbers, strlen(clobbers), true, false,
                                            LLVMInlineAsmDialectATT, false);
    LLVMBuildCall2(code.builder, type, nothing, NULL, 0, "");
    LLVMBuildRetVoid(code.builder);
    emit_code_end(&code);
}
