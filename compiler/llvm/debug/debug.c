/* DWARF's units, scopes and lines. Optimised code has a line for each operation, in kernels too. At
   -O0 all the code of a statement has its first line, and kernels have none, so that a line is one
   place to stop, and the PEs are in step there. */
#include "llvm/debug/debug.h"

#include "llvm/acu/acu.h"
#include "llvm/debug/hooks.h"
#include "llvm/operations.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void add_flag(const Emitter *emitter, const char *name, int value)
{
    LLVMAddModuleFlag(emitter->module, LLVMModuleFlagBehaviorWarning, name, strlen(name),
                      LLVMValueAsMetadata(emit_i32(emitter, value)));
}

/* The last map that fits counts. */
static const char *mapped_path(Arena *arena, const NameList *maps, const char *path)
{
    for (size_t i = maps->count; i-- > 0;) {
        const char *map = maps->items[i], *sign = strrchr(map, '=');
        if (sign && strncmp(path, map, (size_t)(sign - map)) == 0)
            return arena_printf(arena, "%s%s", sign + 1, path + (sign - map));
    }
    return path;
}

void emit_debug_begin(Emitter *emitter)
{
    if (emitter->ir->debugging == IR_NO_DEBUGGING)
        return;
    char directory[PATH_MAX];
    emitter->debug = ARENA_NEW(emitter->arena, Debug);
    emitter->debug->directory =
        arena_printf(emitter->arena, "%s", getcwd(directory, sizeof directory) ? directory : "");
    emitter->debug->is_kept = ARENA_ARRAY(emitter->arena, bool, emitter->ir->object_count);
    add_flag(emitter, "Debug Info Version", (int)LLVMDebugMetadataVersion());
    add_flag(emitter, "Dwarf Version", 4);

    /* gdb loads the Python file that is named after a byte of 1. */
    const char *script =
        arena_printf(emitter->arena, "\1%s/mpl-gdb.py", emitter->options->runtime_folder);
    emit_in_section(emitter, ".debug_gdb_scripts",
                    LLVMConstStringInContext2(emitter->context, script, strlen(script), false));
}

LLVMMetadataRef debug_file(const DebugUnit *unit, Location location)
{
    const char *path = location.file ? location.file->path : "<mplc>";
    path = mapped_path(unit->arena, unit->prefix_maps, path);
    const char *directory = mapped_path(unit->arena, unit->prefix_maps, unit->directory);
    return LLVMDIBuilderCreateFile(unit->builder, path, strlen(path), directory, strlen(directory));
}

DebugUnit *debug_unit(const Emitter *emitter, Location location)
{
    Debug *debug = emitter->debug;
    while (location.file && location.file->included_from.file)
        location = location.file->included_from;
    const char *path = location.file ? location.file->path : "";
    DebugUnit *unit = map_get(&debug->units_by_path, path);
    if (unit)
        return unit;

    unit = ARENA_NEW(emitter->arena, DebugUnit);
    *unit = (DebugUnit){.arena = emitter->arena,
                        .context = emitter->context,
                        .builder = LLVMCreateDIBuilder(emitter->module),
                        .directory = debug->directory,
                        .prefix_maps = &emitter->options->prefix_maps,
                        .record_count = &debug->record_count};
    unit->node = LLVMDIBuilderCreateCompileUnit(
        unit->builder, LLVMDWARFSourceLanguageC11, debug_file(unit, location), "mplc",
        strlen("mplc"), emitter->options->level > 0, "", 0, 0, "", 0, LLVMDWARFEmissionFull, 0,
        false, false, "", 0, "", 0);
    map_put(emitter->arena, &debug->units_by_path, path, unit);
    VEC_PUSH(emitter->arena, debug->units, unit);
    return unit;
}

LLVMMetadataRef debug_location(const Emitter *emitter, Location location, LLVMMetadataRef scope)
{
    return LLVMDIBuilderCreateDebugLocation(emitter->context, location.line, location.column, scope,
                                            NULL);
}

LLVMMetadataRef debug_scope(const Code *code, const IrScope *scope)
{
    const DebugFunction *function = &code->emitter->debug->function;
    while (scope && scope->outer && !scope->has_variables)
        scope = scope->outer;
    if (!scope || !scope->outer)
        return LLVMGetSubprogram(code->function);
    if (!function->scopes[scope->id])
        function->scopes[scope->id] = LLVMDIBuilderCreateLexicalBlock(
            function->unit->builder, debug_scope(code, scope->outer),
            debug_file(function->unit, code->source->location), scope->location.line,
            scope->location.column);
    return function->scopes[scope->id];
}

static int compare_points(const void *left, const void *right)
{
    const IrPoint *a = left, *b = right;
    if (a->location.line != b->location.line)
        return a->location.line - b->location.line;
    if (a->location.column != b->location.column)
        return a->location.column - b->location.column;
    return a->scope->id - b->scope->id;
}

/* That of the last statement that begins at or before the location. */
static const IrScope *scope_at(const IrOutline *outline, Location location)
{
    size_t low = 0, high = outline->points.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        Location there = outline->points.items[middle].location;
        if (there.line < location.line ||
            (there.line == location.line && there.column <= location.column))
            low = middle + 1;
        else
            high = middle;
    }
    return low ? outline->points.items[low - 1].scope : NULL;
}

static void set_line(Code *code, Location location)
{
    const Emitter *emitter = code->emitter;
    const DebugUnit *unit = emitter->debug->function.unit;
    bool is_at_home = !code->kernel && location.file == code->source->location.file;
    LLVMMetadataRef scope =
        debug_scope(code, is_at_home ? scope_at(code->source->outline, location) : NULL);
    if (!is_at_home && location.file)
        scope = LLVMDIBuilderCreateLexicalBlockFile(unit->builder, scope,
                                                    debug_file(unit, location), 0);
    LLVMSetCurrentDebugLocation2(code->builder, debug_location(emitter, location, scope));
}

static void begin_function(Code *code)
{
    Emitter *emitter = code->emitter;
    IrOutline *outline = code->source->outline;
    qsort(outline->points.items, outline->points.count, sizeof(IrPoint), compare_points);
    emitter->debug->function = (DebugFunction){
        .unit = debug_unit(emitter, code->source->location),
        .scopes = ARENA_ARRAY(emitter->arena, LLVMMetadataRef, outline->scope_count),
        .active_set =
            emitter->ir->debugging == IR_STEPPING ? emit_alloca(code, emitter->ptr, 0) : NULL};
}

void emit_debug_function(Code *code, const char *name, Location location)
{
    const Emitter *emitter = code->emitter;
    bool is_stepping = emitter->ir->debugging == IR_STEPPING;
    code->location = location;
    if (!emitter->debug || (is_stepping && code->kernel))
        return;
    if (!code->kernel)
        begin_function(code);

    DebugUnit *unit = emitter->debug->function.unit;
    const Symbol *symbol = code->source->object->symbol;
    LLVMMetadataRef file = debug_file(unit, location);
    LLVMMetadataRef type = code->kernel
                               ? LLVMDIBuilderCreateSubroutineType(unit->builder, file, NULL, 0, 0)
                               : debug_function_type(unit, symbol->type);
    LLVMSetSubprogram(code->function,
                      LLVMDIBuilderCreateFunction(
                          unit->builder, file, name, strlen(name), "", 0, file,
                          code->kernel ? location.line : symbol->location.line, type,
                          code->kernel || symbol->linkage != LINKAGE_EXTERNAL, true, location.line,
                          symbol->type->has_prototype ? LLVMDIFlagPrototyped : LLVMDIFlagZero,
                          emitter->options->level > 0));
    /* A breakpoint on the function goes to its first line, when the parameters are in place. */
    set_line(code, is_stepping ? (Location){0} : location);
}

void emit_locate(Code *code, Location location)
{
    if (location.file)
        code->location = location;
    if (code->emitter->ir->debugging == IR_DESCRIBING)
        set_line(code, code->location);
}

void emit_debug_statement(Code *code, const IrInst *mark)
{
    const Emitter *emitter = code->emitter;
    LLVMValueRef variable = emitter->debug->function.active_set;
    LLVMMetadataRef scope = LLVMDILocationGetScope(LLVMGetCurrentDebugLocation2(code->builder));

    /* The active set is noted on no line, so that it is right when a debugger stops. */
    LLVMSetCurrentDebugLocation2(code->builder, debug_location(emitter, (Location){0}, scope));
    if (emitter->ir->uses_machine)
        LLVMBuildStore(code->builder,
                       mark->mask
                           ? emit_set_offset(code, mark->mask)
                           : emit_machine_load(code, offsetof(MplMachine, active), emitter->i64),
                       variable);

    /* Something has to stand at the start of the line, whatever the statement comes to. */
    set_line(code, code->location);
    LLVMSetVolatile(LLVMBuildLoad2(code->builder, emitter->ptr, variable, ""), true);
}

void emit_debug_end(Emitter *emitter)
{
    if (!emitter->debug)
        return;
    debug_declare_globals(emitter);
    VEC_EACH (unit, emitter->debug->units) {
        LLVMDIBuilderFinalize((*unit)->builder);
        LLVMDisposeDIBuilder((*unit)->builder);
    }
}
