/* A marker would keep a loop of PE-local work out of a kernel, and make each turn a pass over all
   of memory. But if every marker is on the loop's main path, PEs can only drop out, and the number
   of markers that each has passed tells the whole story. The runtime replays it afterwards.

       block { loop { ...; A; ...; B } }        n = 0
                                                block { loop { ...; n++; ...; n++ } }
                                                replay A, B, A, ... for n */
#include "ir/profile.h"
#include "passes/profile/profile.h"

typedef struct Survey {
    const IrModule *module;
    const IrInst *loop;
    bool has_obstacle, has_plural_marker, has_plural_test;
} Survey;

static void survey_inst(void *context, IrList *list, IrInst *inst)
{
    Survey *survey = context;
    const IrInst *loop = survey->loop;
    const IrBatch *batch = ir_profile_batch(survey->module, inst);
    if (batch && list == &loop->body) {
        survey->has_plural_marker |= ir_profile_is_plural(survey->module->profile, batch);
        return;
    }
    bool leaves = inst->op == IR_EXIT && inst->target->id < loop->parent->id;
    bool communicates = inst->remote.network != IR_OWN || inst->op == IR_REDUCE;
    survey->has_obstacle |= leaves || communicates || ir_op_flags(inst->op) & IR_ACU_ONLY ||
                            inst->op == IR_LABEL || inst->op == IR_ALL;
    survey->has_plural_test |= inst->op == IR_IF && inst->a->is_plural;
}

static void count_markers(IrBuilder *builder, IrInst *block, IrInst *loop, bool is_plural)
{
    IrModule *module = builder->module;
    IrValue *passed = ir_variable(builder, IR_I64, is_plural, "passed");
    int64_t first = (int64_t)module->profile->kept.count;

    ir_write(builder, passed, ir_zero(builder, IR_I64))->ignores_mask = is_plural;
    IR_EACH (inst, &loop->body) {
        const IrBatch *batch = ir_profile_batch(module, inst);
        if (!batch)
            continue;
        VEC_PUSH(module->arena, module->profile->kept, *batch);
        IrBuilder inside = ir_builder_before(module, builder->function, &loop->body, inst);
        ir_write(&inside, passed, ir_binary_constant(&inside, IR_ADD, ir_read(&inside, passed), 1));
        ir_remove(&loop->body, inst);
    }
    builder->before = block->next;
    ir_profile_replay(builder, first, (int64_t)module->profile->kept.count - first,
                      ir_read(builder, passed));
}

static void consider(void *context, IrList *list, IrInst *block)
{
    const IrBuilder *place = context;
    IrInst *loop = block->op == IR_BLOCK ? block->body.last : NULL;
    if (!loop || loop->op != IR_LOOP || loop != block->body.first)
        return;
    Survey survey = {.module = place->module, .loop = loop};
    IR_EACH (inst, &loop->body) {
        survey_inst(&survey, &loop->body, inst);
        /* An inner loop has markers of its own, and a nest is not walked once for each level. */
        survey.has_obstacle |= inst->body.first && inst->body.first->op == IR_LOOP;
        if (survey.has_obstacle)
            return;
        ir_walk(&inst->body, survey_inst, &survey);
        ir_walk(&inst->otherwise, survey_inst, &survey);
    }
    IrBuilder builder = ir_builder_before(place->module, place->function, list, block);
    if (!survey.has_obstacle && survey.has_plural_marker)
        count_markers(&builder, block, loop, survey.has_plural_test);
}

void profile_loops(Pass *pass, IrFunction *function)
{
    ir_number(function);
    ir_walk(&function->body, consider, &(IrBuilder){.module = pass->module, .function = function});
}
