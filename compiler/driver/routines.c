#include "driver/routines.h"

#include "driver/files/file.h"
#include "lower/routine.h"
#include "runtime/abi/routines.h"
#include "syntax/parse.h"

#include <string.h>

/* Each copy takes time to compile, so later calls in a module go to libmpl once this is spent. */
enum { BUDGET = 200 };

typedef struct Family {
    const char *source, *names;
    int cost;
    bool moves_blocks;
} Family;

#define NAME(name, ...) #name " "

static const Family families[] = {
    {"ctype", " " MPL_CTYPE_ROUTINES(NAME), 0, false},
    {"maths", " " MPL_MATHS_ROUTINES(NAME), 1, false},
    {"random", " " MPL_RANDOM_ROUTINES(NAME), 5, false},
    {"memory", " " MPL_MEMORY_ROUTINES(NAME), 20, true},
    {"string", " " MPL_STRING_ROUTINES(NAME), 20, false},
};

enum { FAMILY_COUNT = sizeof families / sizeof *families };

typedef struct Expander {
    Compilation *compilation;
    IrModule *module;
    const Unit *units[FAMILY_COUNT]; /* those read so far */
    int spent;
    bool has_failed;
} Expander;

static const Family *find_family(Arena *arena, const char *name)
{
    const char *word = arena_printf(arena, " %s ", name);
    for (const Family *family = families; family < families + FAMILY_COUNT; family++)
        if (strstr(family->names, word))
            return family;
    return NULL;
}

static const Unit *read_family(Compilation *compilation, const Family *family)
{
    Arena *arena = compilation->arena;
    const char *path =
        arena_printf(arena, "%s/routines/%s.i", compilation->runtime_folder, family->source);
    Bytes text;
    if (!file_read(arena, path, &text))
        return NULL;
    Diagnostics diagnostics = {.arena = arena, .stream = stderr, .suppress_warnings = true};
    ParseInput input = {.path = path, .text = text.data, .size = text.size};
    const Unit *unit = sema_check(arena, &diagnostics, parse_unit(arena, &diagnostics, &input));
    return diagnostics.error_count ? NULL : unit;
}

/* Whether the call's last argument is a small constant, and its pointers are singular. For any
   other block libmpl does better, as it looks at their values. */
static bool moves_small_block(const IrInst *call)
{
    enum { LARGEST = 64 };
    size_t count = call->call->slots.count - 1, seen = 0;
    for (const IrInst *inst = call->prev; seen < count; inst = inst->prev) {
        if (inst->op != IR_STORE)
            continue;
        const IrValue *argument = inst->memory.value;
        if (seen++ == 0 ? argument->kind != IR_CONSTANT || ir_unsigned(argument) > LARGEST
                        : argument->is_plural && argument->type == IR_I64)
            return false;
    }
    return true;
}

static void consider_call(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Expander *expander = context;
    const IrObject *callee = ir_callee(inst);
    if (!callee || !inst->call->is_library || callee->is_defined || expander->has_failed)
        return;
    Arena *arena = expander->module->arena;
    const Family *family = find_family(arena, callee->name);
    if (!family || expander->spent + family->cost > BUDGET ||
        (family->moves_blocks && !moves_small_block(inst)))
        return;
    const Unit **unit = &expander->units[family - families];
    if (!*unit && !(*unit = read_family(expander->compilation, family))) {
        expander->has_failed = true;
        return;
    }
    expander->spent += family->cost;
    const char *name = arena_printf(arena, MPL_EXPANDED_PREFIX "%s", callee->name);
    VEC_EACH (symbol, (*unit)->globals)
        if ((*symbol)->body && strcmp((*symbol)->name, name) == 0)
            lower_routine(expander->module, inst, *unit, *symbol);
}

/* Any other object file or library may define a routine for itself, and then gets all the calls. */
static bool sees_all_routines(const Options *options)
{
    VEC_EACH (input, options->inputs)
        if (input->kind != INPUT_MPL && input->kind != INPUT_C && strcmp(input->text, "-lm") != 0)
            return false;
    return options->goal == GOAL_LINK && !options->is_shared;
}

/* --check and --profile treat a routine as one operation. */
static bool may_expand(const Options *options)
{
    return sees_all_routines(options) && !options->is_checked && !options->is_profiled &&
           passes_include(&options->passes, OPTIMIZE_INLINE);
}

bool routines_expand(Compilation *compilation, IrModule *module)
{
    Expander expander = {.compilation = compilation, .module = module};
    size_t count = may_expand(compilation->options) ? module->functions.count : 0;
    for (size_t i = 0; i < count; i++)
        ir_walk(&module->functions.items[i]->body, consider_call, &expander);
    return !expander.has_failed;
}
