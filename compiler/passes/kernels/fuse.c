/* Gathers runs of statements into kernels, greedily. A statement with a body joins whole, its
   control flow and all; one that cannot stays on the ACU, and its body is fused in turn. Singular
   work in between moves in front of the kernel if it can, and is repeated by each tile if not. */
#include "passes/kernels/counters.h"
#include "passes/kernels/overlap.h"

#include <assert.h>

/* In instructions. Threads repeat work that leads to a scatter or a scan, so it is kept short. */
enum { LARGEST_SERIAL = 100, FURTHEST_FIRST_VALUE = 64, LONGEST_TAIL = 16 };

typedef struct Fuser {
    Pass *pass;
    IrFunction *function;
    Hazards hazards;
    IrObjectList copies;
    IrInst *first, *last; /* of the open kernel; `last` is plural */
    size_t access_count;  /* up to `last` */
} Fuser;

static bool has_plural_work(const IrInst *inst)
{
    if (ir_is_plural(inst))
        return true;
    IR_EACH (inner, &inst->body)
        if (has_plural_work(inner))
            return true;
    IR_EACH (inner, &inst->otherwise)
        if (has_plural_work(inner))
            return true;
    return false;
}

static void close_kernel(Fuser *fuser, IrList *list)
{
    if (fuser->first) {
        IrBuilder builder =
            ir_builder_before(fuser->pass->module, fuser->function, list, fuser->first);
        overlap_protect(fuser->pass, &builder, fuser->hazards.accesses.items, fuser->access_count,
                        &fuser->copies);
        IrInst *kernel = ir_emit(&builder, (IrInst){.op = IR_KERNEL});
        for (IrInst *moved = NULL; moved != fuser->last;) {
            moved = kernel->next;
            ir_remove(list, moved);
            ir_insert(&kernel->body, NULL, moved);
        }
        counters_settle(&fuser->hazards, fuser->function, list, kernel);
    }
    fuser->first = fuser->last = NULL;
    hazards_reset(&fuser->hazards);
}

/* Without fusion a kernel is one line of source, and has no control flow. */
static const char *size_limit(const Fuser *fuser, const IrInst *inst)
{
    const Hazards *hazards = &fuser->hazards;
    if (!pass_enabled(fuser->pass, OPTIMIZE_FUSE) &&
        (ir_op_flags(inst->op) & IR_NESTS ||
         (fuser->last && fuser->last->location.line != inst->location.line)))
        return "fusion is off";
    if (fuser->first && hazards->traits & IR_SERIAL &&
        (hazards->traits & IR_HEAVY || hazards->size > LARGEST_SERIAL))
        return "a scatter or a scan takes little else along";
    return NULL;
}

static const char *try_to_join(Fuser *fuser, IrList *list, IrInst *inst)
{
    const char *conflict = hazards_admit(&fuser->hazards, list, inst);
    conflict = conflict ? conflict : size_limit(fuser, inst);
    if (conflict) {
        fuser->hazards.counters.count = 0;
        return conflict;
    }
    fuser->first = fuser->first ? fuser->first : inst;
    fuser->last = inst;
    fuser->access_count = fuser->hazards.accesses.count;
    if (fuser->hazards.counters.count)
        close_kernel(fuser, list);
    return NULL;
}

static bool mentions(IrInst *inst, const IrValue *variable)
{
    IR_EACH_OPERAND (operand, inst)
        if (*operand == variable)
            return true;
    return inst->dst == variable || ir_op_flags(inst->op) & IR_NESTS;
}

/* The first values that the last kernel gave at its very end to this one's variables are given here
   instead, which saves them the trip through memory. */
static void take_first_values(Fuser *fuser, IrList *list, IrInst *kernel)
{
    int distance = 0;
    IR_EACH_REVERSE (inst, &kernel->body) {
        if (++distance > FURTHEST_FIRST_VALUE || inst == kernel->body.first)
            return;
        if (inst->op != IR_MOVE || inst->dst->kind != IR_VARIABLE || !inst->dst->is_plural ||
            inst->a->kind != IR_CONSTANT || inst->mask)
            continue;
        IrInst *user = inst->next;
        while (user && !mentions(user, inst->dst))
            user = user->next;
        if (user || !hazards_admit_first(&fuser->hazards, inst->dst))
            continue;
        ir_remove(&kernel->body, inst);
        ir_insert(list, fuser->first, inst);
        fuser->first = inst;
    }
}

static bool is_plain_value(const IrInst *inst)
{
    if (inst->op == IR_LOAD)
        return ir_is_plural(inst) && inst->remote.network == IR_OWN &&
               !inst->memory.address->is_plural && !inst->memory.is_volatile;
    return ir_op_flags(inst->op) & IR_PURE && inst->dst->kind == IR_TEMP && inst->dst->is_plural &&
           inst->remote.network == IR_OWN;
}

/* Whether the rest of a list takes no plural value from before `first`. */
static bool stands_alone(IrInst *first)
{
    for (IrInst *inst = first; inst; inst = inst->next) {
        IR_EACH_OPERAND (operand, inst) {
            const IrInst *def = first;
            while (def != inst && def->dst != *operand)
                def = def->next;
            if (def == inst && (*operand)->is_plural && (*operand)->kind != IR_MACHINE)
                return false;
        }
    }
    return true;
}

/* What the last kernel computed at its very end, from memory alone, is for a later one. It starts
   the kernel of `next` instead, if the two go together. */
static void take_tail(Fuser *fuser, IrList *list, IrInst *kernel, IrInst *next)
{
    IrInst *first = NULL;
    int length = 0;
    for (IrInst *inst = kernel->body.last;
         inst->prev && is_plain_value(inst) && ++length <= LONGEST_TAIL; inst = inst->prev)
        first = stands_alone(inst) ? inst : first;
    bool fits = first;
    for (IrInst *inst = first; inst && fits; inst = inst->next)
        fits = !hazards_admit(&fuser->hazards, &kernel->body, inst);
    fits =
        fits && !hazards_admit(&fuser->hazards, list, next) && !(fuser->hazards.traits & IR_SERIAL);
    hazards_reset(&fuser->hazards);
    while (fits && first) {
        IrInst *moved = first;
        first = first->next;
        ir_remove(&kernel->body, moved);
        ir_insert(list, next, moved);
        try_to_join(fuser, list, moved);
    }
}

static void fuse_list(Fuser *fuser, IrList *list);

static void fuse_plural(Fuser *fuser, IrList *list, IrInst *inst)
{
    assert(inst);
    bool was_open = fuser->first;
    const char *conflict = try_to_join(fuser, list, inst);
    if (conflict && was_open) {
        const char *first_conflict = conflict;
        const IrInst *culprit = fuser->hazards.culprit;
        close_kernel(fuser, list);
        IrInst *last = inst->prev->op == IR_KERNEL ? inst->prev : NULL;
        if (last && pass_enabled(fuser->pass, OPTIMIZE_FUSE))
            take_tail(fuser, list, last, inst);
        conflict = try_to_join(fuser, list, inst);
        if (!conflict && fuser->first && last)
            take_first_values(fuser, list, last);
        if (!conflict)
            remarks_note_break(fuser->pass, inst, "a new kernel starts here", first_conflict,
                               culprit);
    }
    if (conflict) {
        /* A loop has had its remark, with the block that its exits name. */
        if (inst->op != IR_LOOP)
            remarks_note_break(fuser->pass, inst, "this statement is not one kernel", conflict,
                               fuser->hazards.culprit);
        close_kernel(fuser, list);
        fuse_list(fuser, &inst->body);
        fuse_list(fuser, &inst->otherwise);
    }
}

static bool has_loop(const IrList *list)
{
    IR_EACH (inst, list)
        if (inst->op == IR_LOOP || has_loop(&inst->body) || has_loop(&inst->otherwise))
            return true;
    return false;
}

static void fuse_singular(Fuser *fuser, IrList *list, IrInst *inst)
{
    if (!fuser->first)
        return;
    if (hazards_allow_hoisting(&fuser->hazards, inst)) {
        ir_remove(list, inst);
        ir_insert(list, fuser->first, inst);
        return;
    }
    fuser->hazards.culprit = NULL;
    const char *conflict =
        inst->op == IR_LOOP || has_loop(&inst->body) || has_loop(&inst->otherwise)
            ? "it is a singular loop"
            : hazards_admit(&fuser->hazards, list, inst);
    if (conflict) {
        remarks_note_break(fuser->pass, inst, "a kernel ends here", conflict,
                           fuser->hazards.culprit);
        close_kernel(fuser, list);
    }
}

/* The kernel just before the block that `skip` starts, if it has room for one more reduction. */
static IrInst *kernel_before(const IrInst *skip)
{
    IrInst *kernel = skip->target->body.first == skip ? skip->target->prev : NULL;
    if (!kernel || kernel->op != IR_KERNEL)
        return NULL;
    int reductions = 0;
    IR_EACH (inst, &kernel->body)
        reductions += inst->op == IR_REDUCE;
    return reductions < MPL_MAX_RESULTS ? kernel : NULL;
}

/* On the ACU, "is the set empty?" is a reduction, which rides on the kernel that made the set. */
static void fuse_skip(Fuser *fuser, IrList *list, IrInst *skip)
{
    IrInst *kernel = kernel_before(skip);
    IrBuilder builder = ir_builder_before(fuser->pass->module, fuser->function, list, skip);
    IrBuilder rider = kernel ? ir_builder_inside(&builder, &kernel->body) : builder;
    IrInst *any = ir_emit(
        &rider, (IrInst){.op = IR_REDUCE, .a = skip->a, .combining.combine = MPL_COMBINE_OR});
    ir_exit_if(&builder, ir_not(&builder, ir_temp(&builder, any, IR_I1, false)), skip->target);
    ir_remove(list, skip);
    if (!kernel)
        fuse_plural(fuser, list, any);
    close_kernel(fuser, list);
}

static void fuse_list(Fuser *fuser, IrList *list)
{
    IR_EACH (inst, list) {
        if (inst->op == IR_SKIP)
            fuse_skip(fuser, list, inst);
        else if (has_plural_work(inst))
            fuse_plural(fuser, list, inst);
        else
            fuse_singular(fuser, list, inst);
    }
    close_kernel(fuser, list);
}

void fuse_run(Pass *pass, IrFunction *function)
{
    Fuser fuser = {.pass = pass, .function = function, .hazards = hazards_new(pass, function)};
    fuse_list(&fuser, &function->body);
}
