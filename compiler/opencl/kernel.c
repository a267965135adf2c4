/* Chooses how a kernel's work-items cover the array, and puts its text together. */
#include "opencl/writer.h"

#include <ctype.h>
#include <string.h>

/* In instructions. On a GPU, a longer kernel has loads enough under way with one PE to a work-item.
 */
enum { LONGEST_LIGHT = 64, WIDEST_LOAD = 16 };

static bool is_light(const IrInst *inst)
{
    return inst->last_id - inst->id <= LONGEST_LIGHT && !(inst->kernel->traits & IR_HEAVY);
}

static int widest_access(const IrKernel *record)
{
    int64_t widest = 1;
    VEC_EACH (access, record->accesses)
        widest = access->on_pe && access->bytes > widest ? access->bytes : widest;
    return (int)widest;
}

/* As the prelude's plans have it for a GPU. */
static uint8_t count_parts(const Writer *writer)
{
    return is_light(writer->inst) && !writer->has_loops
               ? WIDEST_LOAD / widest_access(writer->record)
               : 1;
}

static const char *choose_plan(const Writer *writer)
{
    if (writer->flags & MPL_DEVICE_FOLDS)
        return "FOLDING";
    return writer->has_loops ? "LOOPING" : is_light(writer->inst) ? "LIGHT" : "LONG";
}

static bool folds(const IrKernel *record)
{
    VEC_EACH (reduction, record->reductions)
        if ((*reduction)->a->type != IR_I1)
            return true;
    return false;
}

/* Leaves only what is safe in a name, or in a comment. */
static char *plain(char *text, const char *also)
{
    for (char *at = text; *at; at++)
        if (!(isascii(*at) && isalnum(*at)) && !strchr(also, *at))
            *at = '_';
    return text;
}

static void indent(Writer *writer, Lines *to, const Lines *from, int depth)
{
    VEC_EACH (line, *from)
        writer_add(writer, to, TEXT("%*s%s", 4 * depth, "", *line));
}

static void add_work(Writer *writer, Lines *lines)
{
    bool may_fail = writer->record->checks.count;
    writer_add(writer, lines, "    MPL_PLACE_RUN;");
    if (may_fail)
        writer_add(writer, lines, "    MPL_MAY_FAIL;");
    indent(writer, lines, &writer->ahead, 1);
    indent(writer, lines, &writer->own, 1);
    indent(writer, lines, &writer->body, 1);
    if (may_fail)
        writer_add(writer, lines, "    MPL_REPORT");
    indent(writer, lines, &writer->stores, 1);
}

static Lines statements(Writer *writer)
{
    Lines lines = {0};
    writer_add(writer, &lines,
               TEXT("MPL_%s_PLAN(%d);", choose_plan(writer), widest_access(writer->record)));
    if (writer->fetches)
        writer_add(writer, &lines, TEXT("enum { FETCHES = %d };", writer->fetches));
    if (writer->flags & MPL_DEVICE_FOLDS)
        writer_add(writer, &lines, "MPL_SHARED ulong shared[MPL_SECTION];");
    indent(writer, &lines, &writer->shared, 0);
    writer_add(writer, &lines, "MPL_EACH_RUN {");
    add_work(writer, &lines);
    writer_add(writer, &lines, "}");
    writer_folds(writer, &lines);
    return lines;
}

static const char *join(Arena *arena, const Lines *lines)
{
    size_t size = 1;
    VEC_EACH (line, *lines)
        size += strlen(*line) + 1;
    char *text = arena_alloc(arena, size), *end = text;
    VEC_EACH (line, *lines)
        end = stpcpy(stpcpy(end, *line), "\n");
    return text;
}

static const char *whole_text(Writer *writer, const char *name)
{
    Lines inside = statements(writer), lines = {0};
    const Location *location = &writer->inst->location;
    size_t words = writer_word_count(writer->record);
    bool needs_doubles = writer->flags & MPL_DEVICE_DOUBLES;
    writer_add(writer, &lines,
               TEXT("\n// %s:%d",
                    plain(TEXT("%s", location->file ? location->file->path : ""), "./-+ "),
                    location->line));
    if (needs_doubles)
        writer_add(writer, &lines, "#if MPL_HAS_DOUBLES");
    writer_add(
        writer, &lines,
        TEXT("MPL_KERNEL(%s, %zu)\n{", name, words && words <= MPL_MOST_ARGUMENTS ? words : 1));
    indent(writer, &lines, &inside, 1);
    writer_add(writer, &lines, needs_doubles ? "}\n#endif" : "}");
    return join(writer->module->arena, &lines);
}

static void write_body(Writer *writer)
{
    writer_list(writer, &writer->inst->body);
    writer_exports(writer);
    writer_control(writer, "done:;");
}

OpenclKernel opencl_kernel(IrModule *module, IrFunction *function, IrInst *kernel)
{
    Arena scratch = {0};
    Writer rehearsal = {.arena = &scratch,
                        .module = module,
                        .inst = kernel,
                        .record = kernel->kernel,
                        .flags = folds(kernel->kernel) ? MPL_DEVICE_FOLDS : 0,
                        .puns = writer_puns(kernel->kernel),
                        .lasting = &(Map){0}};
    Writer final = rehearsal, *writer = &final;
    const IrObject *owner = function->object;
    const char *name = plain(
        arena_printf(module->arena, "mpl_%.24s_%d_%d", owner->name, owner->id, kernel->id), "");
    write_body(&rehearsal);
    write_body(writer);
    const char *text = whole_text(writer, name);
    arena_free(&scratch);
    return (OpenclKernel){name, text, writer->flags, count_parts(writer), writer->tests};
}

/* ---- A whole module ---- */

MPL_EMBED(opencl_prelude, MPL_PRELUDE_FILES);

typedef struct Tour {
    IrModule *module;
    IrFunction *function;
    Lines texts;
    const IrInst *culprit;
} Tour;

static void visit_module(Tour *tour, IrVisitor *visit)
{
    VEC_EACH (function, tour->module->functions) {
        ir_number(tour->function = *function);
        ir_walk(&(*function)->body, visit, tour);
    }
}

static void add_kernel(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Tour *tour = context;
    if (inst->op == IR_KERNEL)
        VEC_PUSH(tour->module->arena, tour->texts,
                 opencl_kernel(tour->module, tour->function, inst).text);
}

const char *opencl_module(IrModule *module)
{
    Tour tour = {.module = module};
    VEC_PUSH(module->arena, tour.texts, (const char *)opencl_prelude);
    visit_module(&tour, add_kernel);
    return join(module->arena, &tour.texts);
}

static void seek_long_double(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Tour *tour = context;
    bool has_one = inst->dst && inst->dst->type == IR_LONG_DOUBLE;
    IR_EACH_OPERAND (operand, inst)
        has_one |= (*operand)->type == IR_LONG_DOUBLE;
    if (has_one && ir_is_plural(inst) && !tour->culprit)
        tour->culprit = inst;
}

const IrInst *opencl_find_long_double(IrModule *module)
{
    Tour tour = {.module = module};
    visit_module(&tour, seek_long_double);
    return tour.culprit;
}
