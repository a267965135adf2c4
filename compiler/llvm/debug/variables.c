/* Variables in DWARF. One that the passes have taken out of C's memory layout is declared without a
   place, and a debugger calls it optimised out. */
#include "llvm/acu/acu.h"
#include "llvm/debug/debug.h"
#include "llvm/debug/hooks.h"
#include "llvm/operations.h"

#include <string.h>

static LLVMMetadataRef no_expression(const DebugUnit *unit)
{
    return LLVMDIBuilderCreateExpression(unit->builder, NULL, 0);
}

/* Typed planes of 4-byte scalars are laid out as words are. */
static bool has_c_layout(const IrObject *object)
{
    return !object->is_typed || object->unit == 4;
}

static void declare_static(Emitter *emitter, DebugUnit *unit, const IrObject *object,
                           LLVMMetadataRef scope)
{
    const Symbol *symbol = object->symbol;
    bool has_place = object->is_defined && has_c_layout(object);
    LLVMMetadataRef node = LLVMDIBuilderCreateGlobalVariableExpression(
        unit->builder, scope, symbol->name, strlen(symbol->name), "", 0,
        debug_file(unit, symbol->location), symbol->location.line,
        debug_variable_type(unit, symbol->type), !has_place || symbol->linkage != LINKAGE_EXTERNAL,
        no_expression(unit), NULL, 0);
    if (has_place)
        LLVMGlobalSetMetadata(emit_global(emitter, object),
                              LLVMGetMDKindIDInContext(emitter->context, "dbg", strlen("dbg")),
                              node);
}

void debug_declare_globals(Emitter *emitter)
{
    VEC_EACH (entry, emitter->ir->globals) {
        const IrObject *object = *entry;
        const Symbol *symbol = object->symbol;
        if (object->storage == IR_STATIC && symbol && symbol->linkage != LINKAGE_NONE) {
            DebugUnit *unit = debug_unit(emitter, symbol->location);
            declare_static(emitter, unit, object, unit->node);
        }
    }
}

static void attach(const Code *code, LLVMMetadataRef variable, LLVMValueRef storage,
                   Location location, LLVMMetadataRef scope)
{
    const DebugUnit *unit = code->emitter->debug->function.unit;
    LLVMDIBuilderInsertDeclareRecordBefore(
        unit->builder, storage, variable, no_expression(unit),
        debug_location(code->emitter, location, scope),
        LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(code->function)));
}

/* The alloca that holds the variable, or its offset in PE memory; NULL if there is none. */
static LLVMValueRef storage_of(Code *code, const IrValue *address)
{
    if (address->kind == IR_VARIABLE)
        return code->emitter->options->level ? NULL : emit_variable(code, address);
    const IrObject *object = address->object;
    if (!code->emitter->debug->is_kept[object->id] || !has_c_layout(object))
        return NULL;
    if (object->is_plural)
        return code->frame ? emit_plane_cell(code, object) : NULL;
    return emit_object(code, object);
}

static void declare_automatic(Code *code, const IrDeclared *declared)
{
    DebugUnit *unit = code->emitter->debug->function.unit;
    const Symbol *symbol = declared->symbol;
    LLVMMetadataRef scope = debug_scope(code, declared->scope);
    LLVMMetadataRef file = debug_file(unit, symbol->location);
    LLVMMetadataRef type = debug_variable_type(unit, symbol->type);
    LLVMMetadataRef variable =
        declared->parameter
            ? LLVMDIBuilderCreateParameterVariable(
                  unit->builder, scope, symbol->name, strlen(symbol->name), declared->parameter,
                  file, symbol->location.line, type, true, LLVMDIFlagZero)
            : LLVMDIBuilderCreateAutoVariable(unit->builder, scope, symbol->name,
                                              strlen(symbol->name), file, symbol->location.line,
                                              type, true, LLVMDIFlagZero, 0);
    LLVMValueRef storage = storage_of(code, declared->address);
    if (storage)
        attach(code, variable, storage, symbol->location, scope);
}

static void declare_active_set(const Code *code)
{
    const DebugFunction *function = &code->emitter->debug->function;
    LLVMMetadataRef scope = debug_scope(code, NULL);
    LLVMMetadataRef variable = LLVMDIBuilderCreateAutoVariable(
        function->unit->builder, scope, "__active", strlen("__active"), NULL, 0,
        debug_active_set_type(function->unit), true, LLVMDIFlagArtificial, 0);
    attach(code, variable, function->active_set, code->source->location, scope);
}

void emit_debug_variables(Code *code)
{
    Emitter *emitter = code->emitter;
    Debug *debug = emitter->debug;
    if (!debug)
        return;
    VEC_EACH (local, code->source->locals)
        debug->is_kept[(*local)->id] = true;
    VEC_EACH (declared, code->source->outline->variables) {
        const Symbol *symbol = declared->symbol;
        if (symbol->is_automatic)
            declare_automatic(code, declared);
        else
            declare_static(emitter, debug->function.unit, declared->address->object,
                           debug_scope(code, NULL));
    }
    if (debug->function.active_set && emitter->ir->uses_machine)
        declare_active_set(code);
}
