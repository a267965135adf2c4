/* Turns finished IR into an object file, assembly or LLVM's text. */
#ifndef MPLC_LLVM_CODEGEN_H
#define MPLC_LLVM_CODEGEN_H

#include "ir/ir.h"

#include <stdbool.h>

typedef enum OutputKind { OUTPUT_OBJECT, OUTPUT_ASSEMBLY, OUTPUT_LLVM } OutputKind;

typedef struct CodegenOptions {
    OutputKind output;
    int level;                  /* -O */
    const char *cpu;            /* -march; NULL or "native" for the host's */
    bool is_pic;                /* for a shared library; code is always fit for a PIE */
    const char *runtime_folder; /* where a debugger finds its script */
    bool contract;              /* -ffp-contract=fast */
    bool fast_math;
} CodegenOptions;

/* The bytes of the output, in the module's arena; or why there are none. */
typedef struct CodegenResult {
    const char *bytes;
    size_t size;
    const char *error;
} CodegenResult;

CodegenResult codegen_run(IrModule *module, const CodegenOptions *options);

/* Object files record the plurality of the external names that they define and use. Reads those
   records from a linked file; returns NULL if they agree, else lines of diagnostics. */
const char *codegen_check_link(Arena *arena, const char *path);

#endif
