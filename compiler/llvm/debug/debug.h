/* What the files that write DWARF share. */
#ifndef MPLC_LLVM_DEBUG_DEBUG_H
#define MPLC_LLVM_DEBUG_DEBUG_H

#include "ir/outline.h"
#include "sema/tree.h"
#include "llvm/emitter.h"

#include <llvm-c/DebugInfo.h>

/* One source file of the module. Each is a compilation unit, so that its statics are its own. */
typedef struct DebugUnit {
    Arena *arena;
    LLVMContextRef context;
    LLVMDIBuilderRef builder;
    LLVMMetadataRef node;
    const char *directory;
    const NameList *prefix_maps;
    Map records;       /* by the address of their Record */
    int *record_count; /* of all units */
} DebugUnit;

/* The IR function under construction. */
typedef struct DebugFunction {
    DebugUnit *unit;
    LLVMMetadataRef *scopes; /* by IrScope */
    LLVMValueRef active_set; /* when stepping: the variable that points to it */
} DebugFunction;

struct Debug {
    Map units_by_path;
    VEC(DebugUnit *) units;
    const char *directory;
    int record_count;
    bool *is_kept; /* by object: a local that is still memory */
    DebugFunction function;
};

/* debug.c */
DebugUnit *debug_unit(const Emitter *emitter, Location location);
LLVMMetadataRef debug_file(const DebugUnit *unit, Location location);
LLVMMetadataRef debug_scope(const Code *code, const IrScope *scope);
LLVMMetadataRef debug_location(const Emitter *emitter, Location location, LLVMMetadataRef scope);

/* debug_types.c */
LLVMMetadataRef debug_variable_type(DebugUnit *unit, const Type *type);
LLVMMetadataRef debug_function_type(DebugUnit *unit, const Type *type);
LLVMMetadataRef debug_active_set_type(DebugUnit *unit);

/* debug_variables.c */
void debug_declare_globals(Emitter *emitter);

#endif
