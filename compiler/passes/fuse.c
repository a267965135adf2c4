/* Gathers runs of statements into kernels, greedily. A statement with a body joins whole, its
   control flow and all; one that cannot stays on the ACU, and its body is fused in turn. Singular
   work in between moves in front of the kernel if it can, and is repeated by each tile if not. */
#include "passes/counters.h"
#include "passes/overlap.h"

/* In instructions. A scatter holds its kernel to one thread, so it takes little else along. */
enum { LARGEST_KERNEL = 6000, LARGEST_SERIAL = 100 };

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
    if (fuser->first && hazards->size > LARGEST_KERNEL)
        return "the kernel is large enough";
    if (fuser->first && hazards->is_serial && hazards->size > LARGEST_SERIAL)
        return "a scatter runs on one thread";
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

static void remark(const Fuser *fuser, const IrInst *inst, const char *what, const char *why)
{
    if (fuser->pass->options->remarks)
        pass_remark(fuser->pass, inst->location,
                    arena_printf(&fuser->pass->scratch, "%s: %s", what, why));
}

static void fuse_list(Fuser *fuser, IrList *list);

static void fuse_plural(Fuser *fuser, IrList *list, IrInst *inst)
{
    bool was_open = fuser->first;
    const char *conflict = try_to_join(fuser, list, inst);
    if (conflict && was_open) {
        const char *first_conflict = conflict;
        close_kernel(fuser, list);
        conflict = try_to_join(fuser, list, inst);
        if (!conflict)
            remark(fuser, inst, "a new kernel starts here", first_conflict);
    }
    if (conflict) {
        remark(fuser, inst, "this statement is not one kernel", conflict);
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
    const char *conflict =
        inst->op == IR_LOOP || has_loop(&inst->body) || has_loop(&inst->otherwise)
            ? "it is a singular loop"
            : hazards_admit(&fuser->hazards, list, inst);
    if (conflict) {
        remark(fuser, inst, "a kernel ends here", conflict);
        close_kernel(fuser, list);
    }
}

/* On the ACU, "is the set empty?" is a reduction, which rides on the kernel that made the set. */
static void fuse_skip(Fuser *fuser, IrList *list, IrInst *skip)
{
    IrBuilder builder = ir_builder_before(fuser->pass->module, fuser->function, list, skip);
    IrInst *any =
        ir_emit(&builder, (IrInst){.op = IR_REDUCE, .a = skip->a, .combine = MPL_COMBINE_OR});
    ir_exit_if(&builder, ir_not(&builder, ir_temp(&builder, any, IR_I1, false)), skip->target);
    ir_remove(list, skip);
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
