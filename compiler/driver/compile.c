#include "driver/compile.h"

#include "driver/binary.h"
#include "driver/header.h"
#include "driver/report.h"
#include "driver/routines.h"
#include "driver/signatures.h"
#include "ir/parse.h"
#include "ir/print.h"
#include "ir/profile.h"
#include "lower/lower.h"
#include "opencl/opencl.h"
#include "passes/named.h"
#include "syntax/print.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool wants_color(Color color)
{
    const char *terminal = getenv("TERM");
    if (color != COLOR_AUTO)
        return color == COLOR_ALWAYS;
    return isatty(STDERR_FILENO) && !getenv("NO_COLOR") && terminal &&
           strcmp(terminal, "dumb") != 0;
}

Compilation compile_begin(Arena *arena, const Options *options)
{
    Diagnostics diagnostics = {
        .arena = arena,
        .stream = stderr,
        .suppress_warnings = options->no_warnings,
        .all_warnings = options->all_warnings,
        .warnings_are_errors = options->warnings_are_errors,
        .allows_inactive_fetch = options->allows_inactive_fetch,
        .use_color = wants_color(options->color),
    };
    return (Compilation){.arena = arena, .options = options, .diagnostics = diagnostics};
}

bool compile_add(Compilation *compilation, const ParseInput *input, FILE *out)
{
    Arena *arena = compilation->arena;
    Diagnostics *diagnostics = &compilation->diagnostics;
    const AstUnit *ast = parse_unit(arena, diagnostics, input);
    if (compilation->options->emit == STAGE_AST)
        ast_print(out, ast);
    else
        VEC_PUSH(arena, compilation->units, sema_check(arena, diagnostics, ast));
    return diagnostics->error_count == 0;
}

/* The first `count` units' external symbol of that name: a definition if there is one. */
static const Symbol *find_external(const Compilation *compilation, size_t count, const char *name)
{
    const Symbol *found = NULL;
    for (size_t i = 0; i < count; i++) {
        VEC_EACH (it, compilation->units.items[i]->globals) {
            const Symbol *symbol = *it;
            if (symbol->linkage == LINKAGE_EXTERNAL && strcmp(symbol->name, name) == 0 &&
                (!found || (symbol->is_defined && (!found->is_defined || found->is_tentative))))
                found = symbol;
        }
    }
    return found;
}

static const char *kind_of(const Symbol *symbol)
{
    if (symbol->type->kind == TYPE_FUNCTION)
        return "a function";
    return type_is_plural(symbol->type) ? "a plural variable" : "a singular variable";
}

static void report_clash(Compilation *compilation, size_t unit, const Symbol *symbol)
{
    Diagnostics *diagnostics = &compilation->diagnostics;
    const Symbol *other = find_external(compilation, unit, symbol->name);
    if (other && strcmp(kind_of(symbol), kind_of(other)) != 0)
        diag_report(diagnostics, SEVERITY_ERROR, symbol->location,
                    "conflicting declarations of '%s': %s here, but %s in another file",
                    symbol->name, kind_of(symbol), kind_of(other));
    else if (symbol->is_defined && (!other || other->is_defined))
        diag_report(diagnostics, SEVERITY_ERROR, symbol->location, "multiple definition of '%s'",
                    symbol->name);
    else
        diag_report(diagnostics, SEVERITY_ERROR, symbol->location,
                    "conflicting declarations of '%s' in two files", symbol->name);
    if (other)
        diag_report(diagnostics, SEVERITY_NOTE, other->location, "the other one is here");
}

static IrModule *lower_units(Compilation *compilation)
{
    const Options *options = compilation->options;
    IrModule *module = ir_module_new(compilation->arena, compilation->units.items[0]->path,
                                     options->width, options->height);
    module->profile = options->is_profiled ? ir_profile_new(module) : NULL;
    module->signed_wraps = options->signed_wraps;
    module->backend = options->backend;
    module->is_checked = options->is_checked;
    if (options->has_debug_info)
        module->debugging = options->passes.level ? IR_DESCRIBING : IR_STEPPING;
    for (size_t i = 0; i < compilation->units.count; i++) {
        const Symbol *clash = lower_unit(module, compilation->units.items[i]);
        if (clash) {
            report_clash(compilation, i, clash);
            return NULL;
        }
    }
    return module;
}

/* --emit shows what linking would make, but sources without `main` can only be a part of that. */
static World choose_world(const Options *options, const IrModule *module)
{
    World world = options_world(options);
    VEC_EACH (function, module->functions)
        if ((*function)->is_main)
            return world;
    return world == WORLD_CLOSED ? WORLD_OPEN : world;
}

/* `names` is NULL for the whole pipeline. */
static bool run_passes(const Options *options, IrModule *module, const char *names)
{
    PassOptions passes = options->passes;
    passes.world = choose_world(options, module);
    if (!names) {
        passes_run(module, &passes);
        return true;
    }
    const char *error = passes_run_named(module, &passes, names);
    return !error || report_error("%s", error);
}

bool compile_ir(Compilation *compilation, const char *path, FILE *out)
{
    const Options *options = compilation->options;
    Bytes text;
    if (!file_read(compilation->arena, path, &text))
        return false;
    IrModule *module =
        ir_parse(compilation->arena, &compilation->diagnostics, path, text.data, text.size);
    if (!module || !run_passes(options, module, options->pass_names ? options->pass_names : ""))
        return false;
    ir_print(out, module);
    return true;
}

static bool suits_device(Compilation *compilation, IrModule *module)
{
    const IrInst *culprit = opencl_find_long_double(module);
    if (culprit)
        diag_report(
            &compilation->diagnostics, SEVERITY_ERROR, culprit->location,
            "a plural long double is not supported with --gpu, as no device has one; use double");
    return !culprit;
}

bool compile_finish(Compilation *compilation, FILE *out)
{
    const Options *options = compilation->options;
    if (options->goal == GOAL_CHECK || options->emit == STAGE_AST)
        return true;
    if (options->emit == STAGE_SIGNATURES) {
        signatures_write(out, compilation->units.items, compilation->units.count);
        return true;
    }
    if (options->goal == GOAL_HEADER) {
        header_write(out, &compilation->diagnostics, compilation->units.items,
                     compilation->units.count);
        return compilation->diagnostics.error_count == 0;
    }

    IrModule *module = lower_units(compilation);
    if (!module || !routines_expand(compilation, module) ||
        !run_passes(options, module, options->pass_names))
        return false;
    if (options->emit == STAGE_IR) {
        ir_print(out, module);
        return true;
    }
    if (module->backend == MPL_ON_OPENCL && !suits_device(compilation, module))
        return false;
    if (options->emit == STAGE_OPENCL) {
        fputs(opencl_module(module), out);
        return true;
    }

    CodegenOptions codegen = options->codegen;
    codegen.runtime_folder = compilation->runtime_folder;
    codegen.shares_collectives = passes_include(&options->passes, OPTIMIZE_COLLECTIVES);
    codegen.prefetches = passes_include(&options->passes, OPTIMIZE_PREFETCH);
    codegen.tests_subscripts = passes_include(&options->passes, OPTIMIZE_LINES);
    codegen.splits_rows = passes_include(&options->passes, OPTIMIZE_INTERIORS);
    if (options->emit == STAGE_LLVM)
        codegen.output = OUTPUT_LLVM;
    else
        codegen.output = options->goal == GOAL_ASSEMBLY ? OUTPUT_ASSEMBLY : OUTPUT_OBJECT;
    CodegenResult result = codegen_run(module, &codegen);
    if (result.error)
        return report_error("%s", result.error);
    fwrite(result.bytes, 1, result.size, out);
    return true;
}

bool compile_check_link(Arena *arena, const Options *options, const char *path)
{
    Bytes image;
    if (!file_read(arena, path, &image))
        return false;
    Bytes records = binary_section(image, CODEGEN_RECORDS);
    if (!records.size)
        return true;
    LinkReport report = codegen_check_link(arena, records.data, records.size);
    if (report.warnings && !options->no_warnings)
        fputs(report.warnings, stderr);
    if (report.errors)
        fputs(report.errors, stderr);
    return !report.errors;
}
