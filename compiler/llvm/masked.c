/* Masked loads, stores, gathers and scatters. LLVM 22 takes their alignment as an attribute of the
   address, where earlier versions take it as the operand after the address. */
#include "llvm/helpers.h"

#include <llvm/Config/llvm-config.h>

LLVMValueRef emit_masked(const Code *code, const char *name, LLVMTypeRef overloads[2],
                         LLVMValueRef operands[4])
{
    if (LLVM_VERSION_MAJOR < 22)
        return emit_intrinsic(code, name, overloads, 2, operands, 4);

    /* Loads start with the address, and stores with the value. */
    int align = LLVMTypeOf(operands[1]) == code->emitter->i32 ? 1 : 2;
    LLVMValueRef others[] = {operands[0], operands[align == 1 ? 2 : 1], operands[3]};
    LLVMValueRef call = emit_intrinsic(code, name, overloads, 2, others, 3);
    /* Attributes count operands from 1, so this index is the address's. */
    LLVMAddCallSiteAttribute(
        call, align,
        emit_attribute(code->emitter, "align", LLVMConstIntGetZExtValue(operands[align])));
    return call;
}
