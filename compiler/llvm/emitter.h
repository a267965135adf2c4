/* The state of the LLVM back end. ACU code and kernels go through the same functions: in a kernel,
   a plural value is a vector with one lane for each of a few neighbouring PEs. */
#ifndef MPLC_LLVM_EMITTER_H
#define MPLC_LLVM_EMITTER_H

#include "ir/kernel.h"
#include "llvm/target.h"

#include <llvm-c/Core.h>

typedef struct Debug Debug;
typedef struct Frame Frame;
typedef struct Kernel Kernel;

/* A tile is a few vectors, whose instructions are interleaved to hide their latency. */
enum { MAX_PARTS = 4 };

/* The LLVM side of an IR temp, variable or object. */
typedef struct Binding {
    LLVMValueRef on_acu;
    LLVMValueRef in_prologue;        /* of the kernel numbered `kernel` */
    LLVMValueRef in_tile[MAX_PARTS]; /* of the tile body numbered `body` */
    int kernel, body;
} Binding;

typedef struct Emitter {
    IrModule *ir;
    Arena *arena;
    const CodegenOptions *options;
    const Target *target;
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMTypeRef void_type, i1, i8, i32, i64, ptr;
    Binding *objects;
    LLVMValueRef *alias_tags, *images; /* by object */
    Map sites;
    LLVMValueRef members_table; /* of x86/lanes.c */
    VEC(LLVMValueRef) kept;
    LLVMValueRef device_program; /* the MplProgram, with --gpu */
    VEC(char) device_text;
    Debug *debug;
    int serial; /* numbers kernels and tile bodies */
} Emitter;

/* An LLVM function under construction: the code of an IR function, or of one of its kernels. */
typedef struct Code {
    Emitter *emitter;
    IrFunction *source;
    LLVMValueRef function;
    LLVMBuilderRef builder;
    LLVMBuilderRef prologue; /* at the end of the entry block */
    Binding *temps, *variables;
    LLVMBasicBlockRef *blocks; /* by instruction: where jumps to it go */
    Location location;
    const IrInst **loops_by_variable; /* for tiling.c */

    /* One of these is NULL. */
    Frame *frame;
    Kernel *kernel;
} Code;

#endif
