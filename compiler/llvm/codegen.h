/* Turns finished IR into an object file, assembly or LLVM's text. */
#ifndef MPLC_LLVM_CODEGEN_H
#define MPLC_LLVM_CODEGEN_H

#include "ir/ir.h"

#include <stdbool.h>

typedef enum OutputKind { OUTPUT_OBJECT, OUTPUT_ASSEMBLY, OUTPUT_LLVM } OutputKind;

typedef enum StackProtector {
    PROTECT_NONE,
    PROTECT_STRINGS,
    PROTECT_STRONG,
    PROTECT_ALL
} StackProtector;

enum { PROTECT_BRANCHES = 1, PROTECT_RETURNS = 2 };

typedef VEC(const char *) NameList;

typedef struct CodegenOptions {
    OutputKind output;
    int level;                  /* -O */
    const char *cpu;            /* -march; NULL or "native" for the host's */
    const char *runtime_folder; /* where a debugger finds its script */
    bool contract;              /* -ffp-contract=fast */
    bool fast_math;
    bool shares_collectives; /* kernels with scans and sends get phases, for threads */
    bool prefetches;         /* for the planes that a plural subscript picks */
    bool tests_subscripts;   /* a gather looks first whether its lanes are regular */
    bool splits_rows;        /* kernels get a body in which their edges are decided */
    bool no_builtins;        /* -fno-builtin */
    NameList not_builtin;    /* -fno-builtin-NAME */
    NameList prefix_maps;    /* OLD=NEW, for the paths in debug information */
    StackProtector stack_protector;
    int control_flow; /* -fcf-protection: PROTECT_BRANCHES and PROTECT_RETURNS */
    bool probes_stack, keeps_frame_pointer, function_sections, data_sections;
} CodegenOptions;

/* The bytes of the output, in the module's arena; or why there are none. */
typedef struct CodegenResult {
    const char *bytes;
    size_t size;
    const char *error;
} CodegenResult;

CodegenResult codegen_run(IrModule *module, const CodegenOptions *options);

/* Lines of diagnostics, or NULL for none. */
typedef struct LinkReport {
    const char *errors, *warnings;
} LinkReport;

/* Object files record how they pass the external names that they define and use. Compares those
   records, which the linker has gathered in the section CODEGEN_RECORDS. */
LinkReport codegen_check_link(Arena *arena, const char *records, size_t size);

#define CODEGEN_RECORDS ".mpl.plurality"

#endif
