#include "passes/kernels/hazards.h"

#include "analysis/safety.h"
#include "passes/closed/halos.h"
#include "passes/kernels/counters.h"

/* LLVM's time grows with the square of a function's size, and faster with its branches. A statement
   with a body has more to lose by being cut, and may go past the limits. */
enum { LARGEST_KERNEL = 6000, MOST_BRANCHES = 400, STATEMENT_SLACK = 3 };

/* Where the walk of one statement is. */
typedef struct Walk {
    Hazards *hazards;
    const IrInst *statement;
    const IrInst *loop;
} Walk;

static const char reads_new_value[] = "it reads from other PEs what the kernel has just written";
static const char overwrites_source[] = "it overwrites what other PEs have yet to read";
static const char follows_scatter[] = "it depends on a store to other PEs or to singular memory";
static const char needs_acu[] = "the ACU has to act here";

Hazards hazards_new(Pass *pass, IrFunction *function)
{
    Hazards hazards = {.pass = pass, .kernel = 1};
    hazards.liveness = liveness_compute(&pass->scratch, function, LIVENESS_OF_ARRAY);
    hazards.reaching = reaching_compute(&pass->scratch, function);
    return hazards;
}

void hazards_reset(Hazards *hazards)
{
    hazards->kernel++;
    hazards->accesses.count = hazards->singular_writes.count = hazards->counters.count = 0;
    hazards->size = hazards->branches = hazards->reductions = 0;
    hazards->has_check = hazards->has_uneven_check = hazards->has_check_in_loop = false;
    hazards->traits = 0;
}

/* NULL for values that never change. The tables grow, as the fuser makes new values. */
static Marks *marks_of(Hazards *hazards, const IrValue *value)
{
    if (value->kind != IR_TEMP && value->kind != IR_VARIABLE)
        return NULL;
    MarksList *table = value->kind == IR_TEMP ? &hazards->temps : &hazards->variables;
    while (table->count <= (size_t)value->id)
        VEC_PUSH(&hazards->pass->scratch, *table, (Marks){0});
    return &table->items[value->id];
}

static bool is_written(Hazards *hazards, const IrValue *value)
{
    const Marks *marks = marks_of(hazards, value);
    return marks && (marks->written == hazards->kernel || marks->sent == hazards->kernel);
}

static bool is_touched(Hazards *hazards, const IrValue *variable)
{
    return is_written(hazards, variable) || marks_of(hazards, variable)->read == hazards->kernel;
}

/* Whether the access reaches beyond each PE's own memory. */
static bool is_shared(const IrAccess *access)
{
    return !access->on_pe || access->map.network != IR_OWN;
}

static bool is_known_before_kernel(Hazards *hazards, const IrAccess *access)
{
    const IrValue *root = access->address.root;
    return ir_is_steady(root) && !is_written(hazards, root);
}

/* Whether singular control, which all tiles follow alike, reaches at most one of the two. */
static bool are_exclusive(const IrInst *statement, const IrAccess *earlier, const IrAccess *later)
{
    const IrInst *first = earlier->inst, *second = later->inst;
    if (first->id <= statement->id || earlier->loop || later->loop)
        return false;
    while (first->parent->last_id < second->id)
        first = first->parent;
    while (second->parent != first->parent)
        second = second->parent;
    while (first && first != second && first->op != IR_SWITCH && first->op != IR_EXIT)
        first = first->next;
    return !first || first->op == IR_EXIT;
}

/* On ranks, only planes of words are alike whatever they hold. */
static bool can_be_copied(const Hazards *hazards, const IrAccess *load)
{
    const IrObject *object = load->inst->memory.object;
    return hazards->pass->module->backend != MPL_ON_MPI || !object || !object->is_typed ||
           load->bytes == 4;
}

static const char *access_conflict(const Walk *walk, Access *earlier, Access *later)
{
    Hazards *hazards = walk->hazards;
    const IrAccess *first = &earlier->effect, *second = &later->effect;
    if ((!first->writes && !second->writes) || !effects_may_alias(first, second))
        return NULL;
    if (effects_are_rival_slots(first, second))
        return first->writes != second->writes ? "it reuses the slot of a call's result" : NULL;
    if ((!is_shared(first) && !is_shared(second)) || are_exclusive(walk->statement, first, second))
        return NULL;
    if (first->writes)
        return is_shared(first) ? follows_scatter : reads_new_value;
    /* The loads can be given a copy, if it can be told beforehand that they need one. */
    if (is_shared(second) || !can_be_copied(hazards, first) ||
        (second->loop && second->loop == first->loop) ||
        !pass_enabled(hazards->pass, OPTIMIZE_FUSE) || !is_known_before_kernel(hazards, first) ||
        !is_known_before_kernel(hazards, second))
        return overwrites_source;
    earlier->is_overwritten = later->overwrites = true;
    return NULL;
}

static const char *admit_access(const Walk *walk, IrList *list, IrInst *inst)
{
    Hazards *hazards = walk->hazards;
    Access access = {.list = list};
    effects_access(inst, walk->loop, &access.effect);
    VEC_EACH (earlier, hazards->accesses) {
        const char *conflict = access_conflict(walk, earlier, &access);
        if (conflict)
            return conflict;
    }
    VEC_PUSH(&hazards->pass->scratch, hazards->accesses, access);
    return NULL;
}

static const char *admit_reads(const Walk *walk, IrInst *inst)
{
    Hazards *hazards = walk->hazards;
    if (inst->op == IR_FETCH && inst->a->kind != IR_MACHINE) {
        if (is_written(hazards, inst->a))
            return reads_new_value;
        Marks *marks = marks_of(hazards, inst->a);
        marks->fetched = hazards->kernel;
        marks->fetch_loop = walk->loop;
    }
    IR_EACH_OPERAND (operand, inst) {
        Marks *marks = marks_of(hazards, *operand);
        if (!marks)
            continue;
        if (marks->reduced == hazards->kernel)
            return "it needs the result of a reduction";
        if (marks->sent == hazards->kernel)
            return follows_scatter;
        marks->read = hazards->kernel;
    }
    return NULL;
}

static const char *admit_write(const Walk *walk, IrInst *inst)
{
    Hazards *hazards = walk->hazards;
    if (inst->op == IR_SEND && is_touched(hazards, inst->dst))
        return overwrites_source;
    Marks *marks = marks_of(hazards, inst->dst);
    if (marks->sent == hazards->kernel)
        return follows_scatter;
    /* Otherwise the new values go to a second plane, and the planes are swapped afterwards. */
    if (marks->fetched == hazards->kernel && ((walk->loop && walk->loop == marks->fetch_loop) ||
                                              !pass_enabled(hazards->pass, OPTIMIZE_SWAP)))
        return overwrites_source;
    if (inst->op == IR_SEND)
        marks->sent = hazards->kernel;
    else
        marks->written = hazards->kernel;
    if (inst->op == IR_REDUCE)
        marks->reduced = hazards->kernel;
    if (inst->dst->kind == IR_VARIABLE && !inst->dst->is_plural)
        VEC_PUSH(&hazards->pass->scratch, hazards->singular_writes, inst);
    return NULL;
}

static bool uses_long_double(IrInst *inst)
{
    IR_EACH_OPERAND (operand, inst)
        if ((*operand)->type == IR_LONG_DOUBLE)
            return true;
    return inst->dst && inst->dst->type == IR_LONG_DOUBLE;
}

/* Why a closed kernel cannot repeat this singular work, or NULL. */
static const char *out_of_reach(MplBackendKind backend, IrInst *inst)
{
    if (backend == MPL_ON_THREADS || ir_is_plural(inst))
        return NULL;
    if (inst->op == IR_LOAD && !inst->memory.on_pe && !ir_reads_table(inst))
        return "it reads singular memory of unknown or great extent, at addresses that vary";
    return backend == MPL_ON_OPENCL && uses_long_double(inst) ? needs_acu : NULL;
}

/* Ranks exchange halos before the launch, so the ACU must know by then which they are. */
static const char *hides_halo(Hazards *hazards, IrInst *inst)
{
    if (hazards->pass->module->backend != MPL_ON_MPI || inst->remote.network == IR_OWN)
        return NULL;
    if (inst->remote.network == IR_PROC)
        return needs_acu;
    HaloOperands operands = halo_operands(inst);
    for (int i = 0; i < operands.count; i++)
        if (is_written(hazards, *operands.slots[i]))
            return "the ranks must know beforehand what it reads from other PEs";
    return NULL;
}

static const char *admit_kind(const Walk *walk, IrInst *inst)
{
    Hazards *hazards = walk->hazards;
    const IrInst *statement = walk->statement;
    bool writes_memory = inst->op == IR_STORE || inst->op == IR_SEND;
    if (inst->op == IR_CALL)
        return "it calls a function";
    if (ir_op_flags(inst->op) & IR_ACU_ONLY || (inst->op == IR_LABEL && !inst->target) ||
        ((writes_memory || (ir_is_volatile(inst) && !ir_on_pe(inst))) && !ir_is_plural(inst)))
        return needs_acu;
    if (inst->target && (inst->target->id < statement->id || inst->target->id > statement->last_id))
        return "a break, continue or return leaves it";
    if (inst->op == IR_REDUCE && (inst != statement || ++hazards->reductions > MPL_MAX_RESULTS / 2))
        return "it needs the result of a reduction";
    if (ir_is_serial(inst) && walk->loop)
        return "the order of its work across the PEs matters";
    hazards->traits |= effects_traits(inst, walk->loop);
    return hazards->traits & IR_WHOLE && hazards->traits & IR_ORDERED
               ? "a scan and a floating reduction divide the array differently"
               : NULL;
}

/* Whether some jump in the list leads out of the loop. */
static bool leaves(const IrList *list, const IrInst *loop)
{
    IR_EACH (inst, list)
        if ((inst->target && inst->target->id < loop->id) || leaves(&inst->body, loop) ||
            leaves(&inst->otherwise, loop))
            return true;
    return false;
}

/* The first tile runs to the kernel's end before the last one is tested. So nothing that could stop
   it, or keep it for ever, may follow a test. */
static const char *admit_after_checks(const Walk *walk, const IrInst *inst)
{
    static const char follows_check[] = "an earlier fault must be found on every PE first";
    Hazards *hazards = walk->hazards;
    bool traps = safety_may_trap(inst) && !(walk->loop && walk->loop->loop.is_safe);
    bool may_stick = inst->op == IR_LOOP && !inst->loop.is_safe;
    if ((hazards->has_uneven_check && (traps || may_stick)) ||
        (hazards->has_check_in_loop && traps && (!walk->loop || inst->op != IR_LOAD)))
        return follows_check;
    if (inst->op != IR_CHECK || !ir_is_plural(inst))
        return NULL;
    bool differs = inst->check.fails->is_plural;
    hazards->has_check = true;
    hazards->has_uneven_check |= !walk->loop && (differs || inst->mask);
    hazards->has_check_in_loop |= walk->loop && differs;
    return walk->loop && !leaves(&walk->loop->body, walk->loop) ? follows_check : NULL;
}

/* Whether the back end makes more than one basic block of it. */
static bool branches(const IrInst *inst)
{
    return inst->target || inst->op == IR_IF || inst->op == IR_CHECK ||
           inst->remote.network == IR_XNET ||
           (ir_is_access(inst) && inst->memory.on_pe && !inst->memory.is_aligned);
}

/* A tile with no active PE skips what other tiles run. Nothing may be left to show for it. */
static const char *admit_skipping(const Walk *walk, const IrInst *block, size_t first_write)
{
    Hazards *hazards = walk->hazards;
    if (block->block.widens)
        return "it works on inactive PEs under a plural condition";
    for (size_t i = first_write; i < hazards->singular_writes.count; i++) {
        const IrInst *write = hazards->singular_writes.items[i];
        if (!liveness_has(hazards->liveness.after[block->id], write->dst))
            continue;
        if (block != walk->statement || !counters_add(hazards, write, first_write))
            return "it changes a singular variable under a plural condition";
    }
    return NULL;
}

static const char *admit(Walk walk, IrList *list, IrInst *inst)
{
    Hazards *hazards = walk.hazards;
    hazards->size++;
    hazards->branches += branches(inst);
    int slack = inst == walk.statement ? 1 : STATEMENT_SLACK;
    if (hazards->size > slack * LARGEST_KERNEL || hazards->branches > slack * MOST_BRANCHES)
        return "the kernel is large enough";
    const char *conflict = admit_kind(&walk, inst);
    conflict = conflict ? conflict : out_of_reach(hazards->pass->module->backend, inst);
    conflict = conflict ? conflict : hides_halo(hazards, inst);
    conflict = conflict ? conflict : admit_after_checks(&walk, inst);
    conflict = conflict ? conflict : admit_reads(&walk, inst);
    if (!conflict && ir_is_access(inst))
        conflict = admit_access(&walk, list, inst);
    if (!conflict && inst->dst)
        conflict = admit_write(&walk, inst);
    hazards->culprit = conflict ? inst : NULL;

    size_t first_write = hazards->singular_writes.count;
    if (inst->op == IR_LOOP && !walk.loop)
        walk.loop = inst;
    for (IrInst *inner = inst->body.first; inner && !conflict; inner = inner->next)
        conflict = admit(walk, &inst->body, inner);
    for (IrInst *inner = inst->otherwise.first; inner && !conflict; inner = inner->next)
        conflict = admit(walk, &inst->otherwise, inner);
    if (!conflict && ir_is_masked_block(inst))
        conflict = admit_skipping(&walk, inst, first_write);
    return conflict;
}

const char *hazards_admit(Hazards *hazards, IrList *list, IrInst *statement)
{
    hazards->culprit = NULL;
    return admit((Walk){hazards, statement, NULL}, list, statement);
}

bool hazards_admit_first(Hazards *hazards, const IrValue *variable)
{
    Marks *marks = marks_of(hazards, variable);
    if (marks->fetched == hazards->kernel || marks->sent == hazards->kernel ||
        !is_touched(hazards, variable))
        return false;
    marks->written = hazards->kernel;
    return true;
}

bool hazards_allow_hoisting(Hazards *hazards, IrInst *inst)
{
    bool is_access = ir_is_access(inst);
    if (ir_is_volatile(inst) || (hazards->has_check && safety_may_trap(inst)) ||
        !(ir_is_removable(inst) || is_access || inst->op == IR_CHECK || inst->op == IR_SEND))
        return false;
    IR_EACH_OPERAND (operand, inst)
        if (is_written(hazards, *operand))
            return false;
    if (inst->dst && inst->dst->kind == IR_VARIABLE && is_touched(hazards, inst->dst))
        return false;
    if (!is_access)
        return true;
    IrAccess access;
    effects_access(inst, NULL, &access);
    VEC_EACH (earlier, hazards->accesses)
        if ((access.writes || earlier->effect.writes) &&
            effects_may_alias(&earlier->effect, &access))
            return false;
    return true;
}
