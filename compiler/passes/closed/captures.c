/* A closed kernel cannot load from just anywhere in ACU memory. So a singular load moves out of the
   plural statements round it, as far as its address stays the same, and its value is captured. It
   may then run where the source would not have run it, and must not trap. */
#include "analysis/safety.h"
#include "passes/closed/halos.h"
#include "passes/steps.h"

enum { MOST_STEPS = 64 };

typedef VEC(int) IdList;

typedef struct Lifter {
    Arena *arena;
    IdList *writes;    /* by singular variable: the instructions that write it */
    bool *places_halo; /* by temp: ranks must know it before the launch, so it moves too */
    IrList *list;      /* which holds `nest` */
    IrInst *nest;
} Lifter;

/* What a list holds, at any depth. */
typedef struct Contents {
    bool has_plural_work, needs_acu;
} Contents;

static bool is_plain_load(const IrInst *inst)
{
    return inst->op == IR_LOAD && !inst->memory.on_pe && !inst->memory.is_volatile &&
           !inst->dst->is_plural;
}

static bool is_written_inside(const Lifter *lifter, const IrValue *variable)
{
    VEC_EACH (id, lifter->writes[variable->id])
        if (*id > lifter->nest->id && *id <= lifter->nest->last_id)
            return true;
    return false;
}

static bool is_made_inside(const Lifter *lifter, const IrValue *value)
{
    return value->kind == IR_TEMP && value->def && value->def->parent == lifter->nest;
}

/* `*steps` bounds the search. */
static bool is_invariant(const Lifter *lifter, const IrValue *value, int *steps)
{
    if (value->is_plural)
        return false;
    if (value->kind == IR_VARIABLE)
        return !is_written_inside(lifter, value);
    if (!is_made_inside(lifter, value))
        return true;
    IrInst *def = value->def;
    if (--*steps < 0 ||
        !(is_plain_load(def) || (ir_op_flags(def->op) & IR_PURE && safety_is_total(def))))
        return false;
    IR_EACH_OPERAND (operand, def)
        if (!is_invariant(lifter, *operand, steps))
            return false;
    return true;
}

static void lift(const Lifter *lifter, IrList *from, const IrValue *value)
{
    if (!is_made_inside(lifter, value))
        return;
    IrInst *def = value->def;
    IR_EACH_OPERAND (operand, def)
        lift(lifter, from, *operand);
    if (def->op == IR_LOAD)
        def->memory.is_speculative |= safety_may_trap(def);
    else
        def->arithmetic.no_wrap = false;
    ir_remove(from, def);
    ir_insert(lifter->list, lifter->nest, def);
    def->parent = lifter->nest->parent;
}

static void lift_loads(const Lifter *lifter, IrList *from)
{
    IR_EACH (inst, from)
        if (inst->dst && inst->dst->kind == IR_TEMP &&
            (is_plain_load(inst) || lifter->places_halo[inst->dst->id]) &&
            is_invariant(lifter, inst->dst, &(int){MOST_STEPS}))
            lift(lifter, from, inst->dst);
}

static void visit(Lifter lifter, IrList *list, Contents *outer)
{
    IR_EACH (inst, list) {
        Contents own = {ir_is_plural(inst), ir_op_flags(inst->op) & IR_ACU_ONLY ||
                                                (inst->op == IR_LABEL && !inst->target) ||
                                                (inst->op == IR_STORE && !inst->memory.on_pe) ||
                                                (ir_is_volatile(inst) && !ir_on_pe(inst))};
        visit(lifter, &inst->body, &own);
        visit(lifter, &inst->otherwise, &own);
        outer->has_plural_work |= own.has_plural_work;
        outer->needs_acu |= own.needs_acu;
        if (!own.has_plural_work || own.needs_acu)
            continue;
        lifter.list = list;
        lifter.nest = inst;
        lift_loads(&lifter, &inst->body);
        lift_loads(&lifter, &inst->otherwise);
    }
}

static void note_write(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    const Lifter *lifter = context;
    if (inst->dst && inst->dst->kind == IR_VARIABLE && !inst->dst->is_plural)
        VEC_PUSH(lifter->arena, lifter->writes[inst->dst->id], inst->id);
}

static void note_halo(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    if (!halo_serves(inst))
        return;
    HaloOperands operands = halo_operands(inst);
    for (int i = 0; i < operands.count; i++)
        if ((*operands.slots[i])->kind == IR_TEMP)
            ((const Lifter *)context)->places_halo[(*operands.slots[i])->id] = true;
}

void captures_run(Pass *pass, IrFunction *function)
{
    Lifter lifter = {.arena = &pass->scratch,
                     .writes = ARENA_ARRAY(&pass->scratch, IdList, function->variables.count)};
    lifter.places_halo = ARENA_ARRAY(&pass->scratch, bool, function->temp_count);
    ir_number(function);
    if (pass->module->backend == MPL_ON_MPI)
        ir_walk(&function->body, note_halo, &lifter);
    ir_walk(&function->body, note_write, &lifter);
    visit(lifter, &function->body, &(Contents){0});
}
