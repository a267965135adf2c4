/* A block whose set lies on a line, in a small box or on a sparse lattice costs a pass over the
   whole array as a kernel, and next to nothing as a loop over its own PEs. It stays a kernel where
   it can ride on a pass that is made anyway. */
#include "passes/masked/scalars.h"

/* A row of more work than this is quicker in vectors. So is a lattice with more of the PEs. */
enum { LONGEST_SCALAR_ROW = 48, FEWEST_PES_A_POINT = 16 };

typedef struct Thinner {
    Pass *pass;
    IrFunction *function;
    Reaching reaching;
    Liveness liveness;
    IrValueList lines;
} Thinner;

static bool is_lattice(const Cover *cover)
{
    const Region *region = &cover->parts[0];
    return cover->count == 1 && region->x_step && !region_is_thin(region);
}

static bool find_cover(const Thinner *thinner, IrList *list, IrInst *block, Cover *cover)
{
    const IrInst *skip = ir_guard_of(block);
    if (!skip || skip->a->kind != IR_TEMP)
        return false;
    IrBuilder builder = ir_builder_before(thinner->pass->module, thinner->function, list, block);
    *cover = region_cover(&builder, &thinner->reaching, block, skip->a);
    for (int i = 0; i < cover->count; i++)
        if (!region_is_thin(&cover->parts[i]))
            return is_lattice(cover);
    return true;
}

/* Whether it leaves something behind on the PEs, or takes a result from them. */
static bool makes_pass(const IrInst *inst)
{
    if (ir_is_plural(inst) && (inst->op == IR_REDUCE || !inst->dst || inst->dst->kind != IR_TEMP))
        return true;
    IR_EACH (inner, &inst->body)
        if (makes_pass(inner))
            return true;
    IR_EACH (inner, &inst->otherwise)
        if (makes_pass(inner))
            return true;
    return false;
}

/* Whether something in the list keeps the loop around it from being one kernel. */
static bool needs_acu(const Thinner *thinner, const IrList *list, const IrInst *loop)
{
    IR_EACH (inst, list) {
        const IrValue *source = inst->op == IR_FETCH ? inst->a : NULL;
        bool fetches_fresh =
            source &&
            (source->kind == IR_TEMP ? source->def->id > loop->id
                                     : reaching_count_writes(&thinner->reaching, loop, source));
        if (fetches_fresh || inst->op == IR_REDUCE || ir_op_flags(inst->op) & IR_ACU_ONLY ||
            ir_is_serial(inst) || needs_acu(thinner, &inst->body, loop) ||
            needs_acu(thinner, &inst->otherwise, loop))
            return true;
    }
    return false;
}

/* Whether the ACU will run the list's control flow, whatever is done with its blocks. */
static bool stays_on_acu(const Thinner *thinner, const IrList *list)
{
    IR_EACH (inst, list)
        if (ir_op_flags(inst->op) & IR_ACU_ONLY ||
            (inst->op == IR_LOOP
                 ? needs_acu(thinner, &inst->body, inst)
                 : stays_on_acu(thinner, &inst->body) || stays_on_acu(thinner, &inst->otherwise)))
            return true;
    return false;
}

static bool has_wide_work(const Thinner *thinner, IrList *list)
{
    Cover cover;
    IR_EACH (inst, list) {
        if (!makes_pass(inst) || find_cover(thinner, list, inst, &cover))
            continue;
        if (ir_is_plural(inst) || ir_is_masked_block(inst) || has_wide_work(thinner, &inst->body) ||
            has_wide_work(thinner, &inst->otherwise))
            return true;
    }
    return false;
}

/* Whether the block could join the kernel that starts at `first`. */
static bool can_ride(const Thinner *thinner, const Scalars *scalars, const IrInst *first)
{
    VEC_EACH (entry, scalars->fetched) {
        const IrValue *value = *entry;
        if (value->kind == IR_TEMP
                ? value->def->id >= first->id
                : reaching_count_writes(&thinner->reaching, first, value) ||
                      !reaching_is_unchanged(&thinner->reaching, first, scalars->block, value))
            return false;
    }
    return true;
}

/* The other arm of an `if` starts by taking the complement, and needs a pass. */
static bool has_other_arm(const IrInst *block)
{
    const IrInst *next = block->next;
    return next && next->op == IR_XOR && next->a == ir_guard_of(block)->a;
}

static bool is_alone(const IrList *list, const IrInst *block)
{
    IR_EACH (inst, list)
        if (inst != block && makes_pass(inst))
            return false;
    return true;
}

/* A kernel that is all in a few rows runs only those. */
static bool is_better_in_vectors(const Scalars *scalars, const IrList *list)
{
    return region_is_rows(&scalars->cover->parts[0]) &&
           ((scalars->size > LONGEST_SCALAR_ROW && !scalars->needs_lines) ||
            (scalars->cover->count == 1 && !scalars->shares_memory && scalars->fetched.count &&
             is_alone(list, scalars->block)));
}

/* For a lattice. */
static IrValue *suits_scalars(const Scalars *scalars, IrBuilder *builder)
{
    const Region *region = &scalars->cover->parts[0];
    IrValue *area = region->y_step ? ir_binary(builder, IR_MUL, region->x_step, region->y_step)
                                   : region->x_step;
    IrValue *suits =
        ir_binary(builder, IR_ULE, ir_integer(builder, IR_I64, FEWEST_PES_A_POINT), area);
    for (size_t i = 0; i < scalars->steps.count && !ir_is_constant(suits, 0); i++)
        suits = ir_binary(builder, IR_AND, suits,
                          region_misses_lattice(builder, region, &scalars->steps.items[i]));
    return suits;
}

/* Returns whether the block is gone. `first` starts the run of plural work that leads up to it. */
static bool thin_block(Thinner *thinner, IrList *list, IrInst *block, const IrInst *first)
{
    Cover cover;
    if (!find_cover(thinner, list, block, &cover) || has_other_arm(block))
        return false;
    Scalars scalars = {.pass = thinner->pass,
                       .function = thinner->function,
                       .reaching = &thinner->reaching,
                       .liveness = &thinner->liveness,
                       .block = block,
                       .cover = &cover,
                       .lines = &thinner->lines,
                       .is_comb = is_lattice(&cover) && !cover.parts[0].y_step};
    if (!scalars_survey(&scalars) || (first && can_ride(thinner, &scalars, first)) ||
        is_better_in_vectors(&scalars, list))
        return false;

    IrBuilder builder = ir_builder_before(thinner->pass->module, thinner->function, list, block);
    IrInst *choice = NULL;
    if (is_lattice(&cover)) {
        IrValue *is_sparse = suits_scalars(&scalars, &builder);
        if (ir_is_constant(is_sparse, 0))
            return false;
        choice = ir_emit(&builder, (IrInst){.op = IR_IF, .a = is_sparse});
        builder = ir_builder_inside(&builder, &choice->body);
    }
    scalars_emit(&scalars, &builder);
    ir_remove(list, block);
    if (choice) {
        IrBuilder dense = ir_builder_inside(&builder, &choice->otherwise);
        ir_insert(&choice->otherwise, NULL, block);
        dense.before = block;
        scalars_bring_tests(&scalars, &dense);
    }
    return true;
}

static void thin_list(Thinner *thinner, IrList *list)
{
    const IrInst *first = NULL;
    IR_EACH (inst, list) {
        if (ir_is_masked_block(inst) && thin_block(thinner, list, inst, first)) {
            first = NULL;
            continue;
        }
        bool is_one_kernel = inst->op == IR_LOOP && !needs_acu(thinner, &inst->body, inst) &&
                             has_wide_work(thinner, &inst->body);
        if ((!ir_is_masked_block(inst) || stays_on_acu(thinner, &inst->body)) && !is_one_kernel &&
            (!first || inst->op != IR_IF)) {
            thin_list(thinner, &inst->body);
            thin_list(thinner, &inst->otherwise);
        }
        if (inst->op == IR_CALL || inst->op == IR_REDUCE ||
            (inst->op == IR_BLOCK && needs_acu(thinner, &inst->body, inst)))
            first = NULL;
        else if (!first && makes_pass(inst))
            first = inst;
    }
}

void regions_run(Pass *pass, IrFunction *function)
{
    Thinner thinner = {.pass = pass, .function = function};
    thinner.liveness = liveness_compute(&pass->scratch, function, LIVENESS_OF_ARRAY);
    thinner.reaching = reaching_compute(&pass->scratch, function);
    thin_list(&thinner, &function->body);
}
