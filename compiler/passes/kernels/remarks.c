/* --remarks: tells the user where time goes that a different wording could save. A remark's cost is
   that of its kind, times a guess for each loop around its line or around the function's calls. */
#include "analysis/address.h"
#include "passes/steps.h"

#include <stdlib.h>
#include <string.h>

enum { COST_UNPACKING = 1, COST_BREAK = 2, COST_COPY = 3, COST_GATHER = 6, COST_SCATTER = 12 };
enum { TURNS_LOG2 = 4, DEEPEST = 10, DEEPEST_CALLS = 4, LONGEST_CHAIN = 6, MANY_VALUES = 15 };

typedef struct Line {
    int depth; /* of loops */
    bool prints;
} Line;

typedef struct Survey {
    Pass *pass;
    Map lines;
    int *call_depths; /* by function's object */
} Survey;

static void note(Pass *pass, Location location, int64_t cost, const char *text, const char *name)
{
    Arena *arena = pass->module->arena;
    if (location.file)
        VEC_PUSH(
            arena, pass->remarks,
            (Remark){location, name ? arena_printf(arena, "%s ('%s')", text, name) : text, cost});
}

/* The variable or object that a value is, points into, or was just read from; or NULL. */
static const char *name_of(const IrValue *value)
{
    for (int steps = 0; steps < LONGEST_CHAIN; steps++) {
        if (value->kind != IR_TEMP)
            return value->kind == IR_ADDRESS ? value->object->name : value->name;
        const IrInst *def = value->def;
        if (!def || (def->op != IR_OFFSET && def->op != IR_MOVE && def->op != IR_LOAD))
            return NULL;
        value = def->op == IR_LOAD ? def->memory.address : def->a;
    }
    return NULL;
}

static const char *subject_of(const IrInst *inst)
{
    if (inst->op == IR_CALL)
        return name_of(inst->call->callee);
    if (ir_is_access(inst))
        return name_of(inst->memory.address);
    if (inst->op == IR_COPY)
        return name_of(inst->bulk.from);
    if (inst->op == IR_FETCH)
        return name_of(inst->a);
    return inst->dst && inst->dst->kind == IR_VARIABLE ? inst->dst->name : NULL;
}

static bool is_printing(const IrInst *inst)
{
    static const char *const printers[] = {"printf", "fprintf", "puts",   "fputs",  "putchar",
                                           "fputc",  "putc",    "fflush", "perror", "p_printf"};
    const IrObject *callee = inst->op == IR_CALL ? ir_callee(inst) : NULL;
    for (size_t i = 0; callee && callee->name && i < COUNT_OF(printers); i++)
        if (strcmp(callee->name, printers[i]) == 0)
            return true;
    return false;
}

void remarks_note_break(Pass *pass, const IrInst *statement, const char *what, const char *why,
                        const IrInst *culprit)
{
    if (pass->options->remarks && !(culprit && is_printing(culprit)))
        note(pass, statement->location, COST_BREAK,
             arena_printf(pass->module->arena, "%s: %s", what, why),
             culprit ? subject_of(culprit) : NULL);
}

/* The table with first values that a distance is read from, or NULL. */
static const IrObject *table_behind(const IrValue *distance, int depth)
{
    const IrInst *def = distance && distance->kind == IR_TEMP && depth ? distance->def : NULL;
    if (!def)
        return NULL;
    if (def->op != IR_LOAD)
        return table_behind(def->a, depth - 1);
    const IrObject *object = def->memory.object;
    return object && object->image && object->size > ir_type_size(def->dst->type) ? object : NULL;
}

static void note_distances(Pass *pass, const IrInst *inst)
{
    const IrObject *table = table_behind(inst->remote.east, LONGEST_CHAIN);
    table = table ? table : table_behind(inst->remote.south, LONGEST_CHAIN);
    if (table)
        note(pass, inst->location, COST_COPY,
             table->is_constant
                 ? "an xnet distance is looked up as the program runs, as its subscript varies"
                 : "an xnet distance is looked up as the program runs, as its table is not const",
             table->name);
}

static bool may_be_in_registers(const IrInst *inst)
{
    enum { MOST_BYTES = 1024 };
    return inst->op == IR_LOAD && inst->memory.table.row &&
           inst->memory.table.entries * ir_type_size(inst->dst->type) <= MOST_BYTES;
}

static void note_slowness(Pass *pass, const IrInst *inst)
{
    bool is_store = inst->op == IR_STORE || inst->op == IR_SEND;
    bool is_plural_access = ir_is_access(inst) && ir_is_plural(inst);
    int64_t cost = is_store ? COST_SCATTER : COST_GATHER;
    const char *text;
    if (inst->remote.route != IR_ROUTE_ANY || may_be_in_registers(inst) ||
        (ir_is_access(inst) && !inst->memory.on_pe &&
         address_is_by_pe(inst->memory.address, ir_type_size(address_access_type(inst)))))
        return;
    if (inst->remote.network == IR_ROUTER) {
        text = is_store ? "a router store is a scatter" : "a router fetch is a gather";
    } else if (is_plural_access && inst->memory.address->is_plural) {
        text = is_store ? "a store at a plural address is a scatter"
                        : "a load from a plural address is a gather";
    } else if (is_plural_access && inst->memory.on_pe &&
               !(inst->memory.object && inst->memory.object->is_typed) &&
               ir_type_size(address_access_type(inst)) != 4) {
        text = "a pointer can reach this data, so it is packed into 4-byte words and must be "
               "unpacked";
        cost = COST_UNPACKING;
    } else if (inst->op == IR_COPY && inst->bulk.on_pe) {
        text = "data that this kernel both fetches and overwrites through a pointer or subscript "
               "is copied first";
        cost = COST_COPY;
    } else {
        return;
    }
    note(pass, inst->location, cost, text, subject_of(inst));
}

/* Whether it is computed from coordinates and singular values alone. */
static bool is_positional(const IrValue *value, int depth)
{
    if (!value || !value->is_plural || value->kind == IR_MACHINE)
        return true;
    const IrInst *def = value->kind == IR_TEMP && depth ? value->def : NULL;
    return def && ir_op_flags(def->op) & IR_PURE && !def->c && is_positional(def->a, depth - 1) &&
           is_positional(def->b, depth - 1);
}

/* Whether the value may well be one of a handful, so that an equation on it admits many PEs. */
static bool has_few_values(const IrValue *value)
{
    const IrInst *def = value->kind == IR_TEMP && value->is_plural ? value->def : NULL;
    if (!def || def->op == IR_ADD || def->op == IR_SUB || def->op == IR_MUL)
        return false;
    return (def->op != IR_AND && def->op != IR_SREM && def->op != IR_UREM) ||
           def->b->kind != IR_CONSTANT || def->b->integer < MANY_VALUES;
}

/* Whether the set lies within the solutions of an equation on the PE's position. */
static bool is_thin(const IrValue *set, int depth)
{
    const IrInst *def = set && set->kind == IR_TEMP && set->is_plural && depth ? set->def : NULL;
    if (def && def->op == IR_AND)
        return is_thin(def->a, depth - 1) || is_thin(def->b, depth - 1);
    return def && def->op == IR_EQ && is_positional(set, LONGEST_CHAIN) &&
           !has_few_values(def->a) && !has_few_values(def->b);
}

/* A kernel that has operands runs only the rows between them. */
static void note_waste(Pass *pass, const IrInst *kernel)
{
    const IrInst *first = NULL;
    IR_EACH (inst, &kernel->body) {
        if (is_thin(ir_guard_of(inst) ? ir_guard_of(inst)->a : inst->mask, LONGEST_CHAIN))
            first = first ? first : inst;
        else if (inst->op != IR_FILL && inst->op != IR_SPILL &&
                 !(ir_is_removable(inst) && inst->dst->kind == IR_TEMP && inst->op != IR_REDUCE))
            return;
    }
    if (first && !kernel->a)
        note(pass, first->location, COST_GATHER,
             "this kernel passes over the whole array, though its test of the coordinates admits "
             "few PEs",
             NULL);
}

static Line *line_at(Survey *survey, Location location)
{
    Arena *arena = &survey->pass->scratch;
    const char *key = arena_printf(arena, "%d:%s", location.line, location.file->path);
    Line *line = map_get(&survey->lines, key);
    if (!line)
        map_put(arena, &survey->lines, key, line = ARENA_NEW(arena, Line));
    return line;
}

static void deepen(int *known, int depth)
{
    depth = depth < DEEPEST ? depth : DEEPEST;
    *known = depth > *known ? depth : *known;
}

static void find_call_depths(Survey *survey, const IrList *list, int depth)
{
    IR_EACH (inst, list) {
        if (inst->op == IR_CALL && ir_callee(inst))
            deepen(&survey->call_depths[ir_callee(inst)->id], depth);
        find_call_depths(survey, &inst->body, depth + (inst->op == IR_LOOP));
        find_call_depths(survey, &inst->otherwise, depth);
    }
}

static void survey_list(Survey *survey, const IrList *list, int depth)
{
    IR_EACH (inst, list) {
        if (inst->location.file) {
            Line *line = line_at(survey, inst->location);
            deepen(&line->depth, depth);
            line->prints |= is_printing(inst);
        }
        note_slowness(survey->pass, inst);
        note_distances(survey->pass, inst);
        if (inst->op == IR_KERNEL)
            note_waste(survey->pass, inst);
        survey_list(survey, &inst->body, depth + (inst->op == IR_LOOP));
        survey_list(survey, &inst->otherwise, depth);
    }
}

static int compare_remarks(const void *left, const void *right)
{
    const Remark *a = left, *b = right;
    if (a->cost != b->cost)
        return a->cost > b->cost ? -1 : 1;
    int order = strcmp(a->location.file->path, b->location.file->path);
    order = order ? order : a->location.line - b->location.line;
    return order ? order : strcmp(a->text, b->text);
}

/* A line that prints costs what its printing does, whatever its kernels. */
static void report(Survey *survey)
{
    Pass *pass = survey->pass;
    VEC_EACH (remark, pass->remarks) {
        const Line *line = line_at(survey, remark->location);
        remark->cost = line->prints ? 0 : remark->cost << TURNS_LOG2 * line->depth;
    }
    if (pass->remarks.count)
        qsort(pass->remarks.items, pass->remarks.count, sizeof(Remark), compare_remarks);
    Map made = {0};
    VEC_EACH (remark, pass->remarks) {
        char *text = arena_printf(&pass->scratch, "%s:%d: remark: %s\n",
                                  remark->location.file->path, remark->location.line, remark->text);
        if (remark->cost && !map_get(&made, text))
            fputs(text, pass->options->remarks);
        map_put(&pass->scratch, &made, text, text);
    }
}

void remarks_run(Pass *pass)
{
    if (!pass->options->remarks)
        return;
    const IrModule *module = pass->module;
    Survey survey = {pass, {0}, ARENA_ARRAY(&pass->scratch, int, module->object_count)};
    for (int round = 0; round < DEEPEST_CALLS; round++)
        VEC_EACH (function, module->functions)
            find_call_depths(&survey, &(*function)->body,
                             survey.call_depths[(*function)->object->id]);
    VEC_EACH (function, module->functions)
        if ((*function)->uses_pes)
            survey_list(&survey, &(*function)->body, survey.call_depths[(*function)->object->id]);
    report(&survey);
}
