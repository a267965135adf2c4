/* The code and data of the ACU: functions, calls, globals and start-up. */
#ifndef MPLC_LLVM_ACU_ACU_H
#define MPLC_LLVM_ACU_ACU_H

#include "llvm/helpers.h"

/* What a function keeps on its two stacks. */
struct Frame {
    LLVMValueRef array;            /* from mpl_enter, or else from mpl_current once it is needed */
    LLVMValueRef offset;           /* of its part of the PE stack */
    LLVMValueRef mailbox, exports; /* what its kernels capture, and export */
    LLVMValueRef results;          /* of their reductions */
};

/* function.c */
void emit_function(Emitter *emitter, IrFunction *function);
void emit_reserve_pe_stack(Code *code, LLVMValueRef top);
void emit_busy(const Code *code, bool is_busy);

/* call.c */
void emit_call(Code *code, const IrInst *inst);
LLVMValueRef emit_set_offset(Code *code, const IrValue *set); /* of its bits, in PE memory */

/* globals.c */
void emit_declare_globals(Emitter *emitter);
void emit_define_globals(Emitter *emitter);
LLVMValueRef emit_global(Emitter *emitter, const IrObject *object);
LLVMValueRef emit_declare_function(Emitter *emitter, const IrObject *object, LLVMTypeRef type);

/* Where a static object's first value is: for a plural one, a constant apart from its symbol. */
LLVMValueRef emit_image(const Emitter *emitter, const IrObject *object);

/* Whether it is a pointer to plural data, which the runtime fills in. */
bool emit_is_fixup(const IrRelocation *relocation);

/* device.c */
void emit_device_kernel(Code *acu, IrInst *inst);
void emit_device_program(Emitter *emitter); /* once all kernels have been emitted */

/* startup.c */
void emit_startup(Emitter *emitter);

/* Puts a constant in a section, where it stays though nothing refers to it. */
void emit_in_section(Emitter *emitter, const char *section, LLVMValueRef value);

/* link_records.c */
void emit_link_records(Emitter *emitter);

#endif
