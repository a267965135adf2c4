/* DWARF line tables, for ACU code and kernels alike. */
#include "llvm/emitter.h"

#include <llvm-c/DebugInfo.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct Debug {
    LLVMDIBuilderRef builder;
    char *directory;
};

static LLVMMetadataRef file_node(const Emitter *emitter, const char *path)
{
    const char *directory = emitter->debug->directory ? emitter->debug->directory : "";
    return LLVMDIBuilderCreateFile(emitter->debug->builder, path, strlen(path), directory,
                                   strlen(directory));
}

static void add_flag(const Emitter *emitter, const char *name, int value)
{
    LLVMAddModuleFlag(emitter->module, LLVMModuleFlagBehaviorWarning, name, strlen(name),
                      LLVMValueAsMetadata(emit_i32(emitter, value)));
}

void emit_debug_begin(Emitter *emitter)
{
    if (!emitter->options->debug_info)
        return;
    emitter->debug = ARENA_NEW(emitter->arena, Debug);
    *emitter->debug = (Debug){LLVMCreateDIBuilder(emitter->module), getcwd(NULL, 0)};
    LLVMDIBuilderCreateCompileUnit(emitter->debug->builder, LLVMDWARFSourceLanguageC11,
                                   file_node(emitter, emitter->ir->name), "mplc", strlen("mplc"),
                                   emitter->options->level > 0, "", 0, 0, "", 0,
                                   LLVMDWARFEmissionFull, 0, false, false, "", 0, "", 0);
    add_flag(emitter, "Debug Info Version", (int)LLVMDebugMetadataVersion());
    add_flag(emitter, "Dwarf Version", 4);
}

void emit_debug_function(Code *code, const char *name, Location location)
{
    const Emitter *emitter = code->emitter;
    if (emitter->debug) {
        LLVMDIBuilderRef builder = emitter->debug->builder;
        LLVMMetadataRef file =
            file_node(emitter, location.file ? location.file->path : emitter->ir->name);
        LLVMMetadataRef type =
            LLVMDIBuilderCreateSubroutineType(builder, file, NULL, 0, LLVMDIFlagZero);
        code->scope = LLVMDIBuilderCreateFunction(
            builder, file, name, strlen(name), "", 0, file, location.line, type,
            LLVMGetLinkage(code->function) == LLVMInternalLinkage, true, location.line,
            LLVMDIFlagZero, emitter->options->level > 0);
        LLVMSetSubprogram(code->function, code->scope);
    }
    code->location = location;
    emit_locate(code, location);
}

void emit_locate(Code *code, Location location)
{
    const Emitter *emitter = code->emitter;
    if (!location.file)
        location = code->location;
    if (code->scope && location.file && location.file != code->location.file)
        code->scope = LLVMDIBuilderCreateLexicalBlockFile(
            emitter->debug->builder, LLVMGetSubprogram(code->function),
            file_node(emitter, location.file->path), 0);
    code->location = location;
    if (code->scope)
        LLVMSetCurrentDebugLocation2(
            code->builder, LLVMDIBuilderCreateDebugLocation(emitter->context, location.line,
                                                            location.column, code->scope, NULL));
}

void emit_debug_end(Emitter *emitter)
{
    if (!emitter->debug)
        return;
    LLVMDIBuilderFinalize(emitter->debug->builder);
    LLVMDisposeDIBuilder(emitter->debug->builder);
    free(emitter->debug->directory);
}
