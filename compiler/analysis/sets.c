#include "analysis/sets.h"

/* Deeper sets hang from an ancestor, which keeps each walk to the root short. */
enum { DEEPEST = 32 };

typedef struct Finder {
    Arena *arena;
    Sets sets;
    VEC(Set *) found; /* in text order */
} Finder;

static Set **slot_of(const Sets *sets, const IrValue *value)
{
    if (value->type != IR_I1 || !value->is_plural)
        return NULL;
    return value->kind == IR_TEMP       ? &sets->temps[value->id]
           : value->kind == IR_VARIABLE ? &sets->variables[value->id]
                                        : NULL;
}

Set *sets_lookup(const Sets *sets, const IrValue *value)
{
    if (!value)
        return NULL;
    if (value->kind == IR_MACHINE)
        return value->machine == IR_CALLERS ? sets->callers : NULL;
    Set **slot = slot_of(sets, value);
    return slot && *slot && !(*slot)->is_irregular ? *slot : NULL;
}

Set *set_around(Set *a, Set *b)
{
    while (a && b && a != b) {
        if (a->depth > b->depth)
            a = a->outer;
        else
            b = b->outer;
    }
    return a == b ? a : NULL;
}

bool set_shrinks_between(const Set *set, int after, int before)
{
    size_t low = 0, high = set->losses.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (set->losses.items[middle] > after)
            high = middle;
        else
            low = middle + 1;
    }
    return low < set->losses.count && set->losses.items[low] < before;
}

static Set *add_set(Finder *finder, IrValue *value, const IrInst *def)
{
    Set *set = *slot_of(&finder->sets, value) = ARENA_NEW(finder->arena, Set);
    *set = (Set){.value = value, .def = def, .last_write = def, .last_use = def->id};
    VEC_PUSH(finder->arena, finder->found, set);
    return set;
}

static void note_read(Finder *finder, const IrInst *inst, IrValue *value)
{
    if (value->kind == IR_MACHINE && value->machine == IR_CALLERS)
        finder->sets.callers->value = value;
    Set **slot = slot_of(&finder->sets, value);
    if (!slot)
        return;
    if (!*slot)
        add_set(finder, value, inst)->is_irregular = true;
    Set *set = *slot;
    set->is_irregular |= value->kind == IR_VARIABLE && inst->op == IR_FETCH;
    int last = inst->id;
    for (const IrInst *outer = inst->parent; outer && outer->id > set->def->id;
         outer = outer->parent)
        last = outer->op == IR_LOOP ? outer->last_id : last;
    set->last_use = last > set->last_use ? last : set->last_use;
}

static bool takes_members_out(const Set *set, const IrInst *write)
{
    const IrInst *meet = ir_defined_by(write->a, IR_AND);
    if (!meet || meet->parent != write->parent)
        return false;
    if (meet->a->kind == IR_TEMP)
        return meet->a == set->last_write->a && set->last_write->parent == write->parent;
    return meet->a == set->value && set->last_write->id < meet->id;
}

static void note_write(Finder *finder, const IrInst *inst)
{
    Set **slot = slot_of(&finder->sets, inst->dst);
    if (!slot)
        return;
    bool is_first = !*slot;
    Set *set = is_first ? add_set(finder, inst->dst, inst) : *slot;
    if (inst->dst->kind == IR_TEMP)
        return;
    set->is_irregular |=
        inst->op != IR_MOVE || inst->mask || (!is_first && !takes_members_out(set, inst));
    if (!is_first)
        VEC_PUSH(finder->arena, set->losses, inst->id);
    set->last_write = inst;
}

static void note(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Finder *finder = context;
    finder->sets.has_wild_jumps |= inst->op == IR_GOTO;
    if (inst->op == IR_FILL || inst->op == IR_SPILL)
        return;
    IR_EACH_OPERAND (operand, inst)
        note_read(finder, inst, *operand);
    if (inst->dst)
        note_write(finder, inst);
}

/* Whether each use of the variable comes after its first write, on the same turn of any loop. */
static bool starts_afresh(const Set *set, const Liveness *liveness)
{
    const IrInst *scope = set->def->parent;
    scope = scope && scope->op == IR_KERNEL ? scope->parent : scope;
    if (ir_is_static_variable(set->value))
        return false;
    return !scope || (set->last_use <= scope->last_id &&
                      !liveness_has(liveness->before[scope->id], set->value));
}

/* The set that this one is made as a part of. */
static Set *source_of(const Sets *sets, const Set *set)
{
    bool is_part = set->def->op == IR_AND || set->def->op == IR_MOVE;
    return is_part && !set->is_irregular ? sets_lookup(sets, set->def->a) : NULL;
}

static const IrInst *enclosing(const IrInst *inst, IrOp op)
{
    while (inst && inst->op != op)
        inst = inst->parent;
    return inst;
}

static bool can_hold(const Set *outer, const Set *set)
{
    const IrInst *loop = enclosing(outer->def, IR_LOOP), *kernel = enclosing(set->def, IR_KERNEL);
    if (outer->depth >= DEEPEST || (loop && set->def->id > loop->last_id))
        return false;
    return (kernel && set->last_inner_use <= kernel->last_id) ||
           !set_shrinks_between(outer, set->def->id, set->last_inner_use);
}

static void link_sets(Finder *finder)
{
    for (size_t i = finder->found.count; i-- > 0;) {
        Set *set = finder->found.items[i], *source = source_of(&finder->sets, set);
        if (set->last_use > set->last_inner_use)
            set->last_inner_use = set->last_use;
        if (source && set->last_inner_use > source->last_inner_use)
            source->last_inner_use = set->last_inner_use;
    }
    VEC_EACH (entry, finder->found) {
        Set *set = *entry;
        set->outer = source_of(&finder->sets, set);
        while (set->outer && !can_hold(set->outer, set))
            set->outer = set->outer->outer;
        set->depth = set->outer ? set->outer->depth + 1 : 0;
    }
}

Sets sets_find(Arena *arena, IrFunction *function, const Liveness *liveness)
{
    Finder finder = {.arena = arena,
                     .sets = {.temps = ARENA_ARRAY(arena, Set *, function->temp_count),
                              .variables = ARENA_ARRAY(arena, Set *, function->variables.count),
                              .callers = ARENA_NEW(arena, Set),
                              .has_wild_jumps = function->calls_setjmp}};
    ir_walk(&function->body, note, &finder);
    VEC_EACH (set, finder.found)
        if ((*set)->value->kind == IR_VARIABLE && !(*set)->is_irregular)
            (*set)->is_irregular = finder.sets.has_wild_jumps || !starts_afresh(*set, liveness);
    link_sets(&finder);
    return finder.sets;
}
