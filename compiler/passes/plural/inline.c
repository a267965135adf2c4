/* Inlining, callees first. A call ends a kernel and makes its pointer arguments escape, so it is
   worth more here than in a C compiler. Callers that do no plural work are left to LLVM. */
#include "analysis/region.h"
#include "passes/steps.h"

#include "ir/clone.h"

/* In instructions. */
enum { LARGEST_PLURAL = 800, LARGEST_SINGULAR = 100, LARGEST_CALLER = 20000 };

/* In bytes a PE: each copy of a callee has its own locals. */
enum { LARGEST_FRAME = 1024 };

typedef enum Progress { UNSEEN, OPEN, DONE } Progress;

typedef struct Summary {
    Progress progress;
    int references;
    bool moves_stack;
} Summary;

typedef struct Inliner {
    Pass *pass;
    Summary *summaries;      /* by the function's object */
    VEC(IrObject *) objects; /* the cloning map, all NULL between uses */
} Inliner;

typedef struct Caller {
    Inliner *inliner;
    IrFunction *function;
    int size;
    bool calls_plural;
    Reaching reaching;
} Caller;

static void inline_into(Inliner *inliner, IrFunction *function);

static void summarize(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    const Caller *caller = context;
    Summary *summaries = caller->inliner->summaries;
    summaries[caller->function->object->id].moves_stack |= inst->op == IR_ALLOCATE;
    IR_EACH_OPERAND (operand, inst)
        if ((*operand)->kind == IR_ADDRESS)
            summaries[(*operand)->object->id].references++;
}

/* Old programs call functions with the wrong arguments; such calls stay calls. */
static bool call_matches(const IrInst *inst, const IrFunction *callee)
{
    const IrCall *call = inst->call;
    if (call->signature != callee->signature || call->slots.count != callee->slots.count ||
        call->arguments.count != callee->parameters.count ||
        !call->result != !callee->result.aggregate)
        return false;
    for (size_t i = 0; i < call->slots.count; i++)
        if (call->slots.items[i]->size != callee->slots.items[i]->size)
            return false;
    for (size_t i = 0; i < call->arguments.count; i++) {
        const IrArgument *argument = &call->arguments.items[i],
                         *parameter = &callee->parameters.items[i];
        if (argument->value->type != parameter->value->type ||
            !argument->aggregate != !parameter->aggregate)
            return false;
    }
    return !inst->dst || (callee->result.value && callee->result.value->type == inst->dst->type);
}

/* A callee would pass over the whole array for the sake of a line of PEs. */
static bool is_under_thin_set(const Caller *caller, const IrInst *call)
{
    IrBuilder builder =
        ir_builder_before(caller->inliner->pass->module, caller->function, &(IrList){0}, NULL);
    for (const IrInst *outer = call->parent; outer && outer->op != IR_ALL; outer = outer->parent) {
        if (outer->op != IR_IF || !outer->a->is_plural || call->id >= outer->otherwise_id)
            continue;
        Cover cover = region_cover(&builder, &caller->reaching, outer, outer->a);
        if (cover.count == 1 && region_is_thin(&cover.parts[0]))
            return true;
    }
    return false;
}

static bool is_worth_inlining(const Caller *caller, const IrInst *call, const IrFunction *callee)
{
    const Summary *summary = &caller->inliner->summaries[callee->object->id];
    if (summary->progress != DONE || summary->moves_stack || callee->is_variadic ||
        callee->calls_setjmp || callee->object->linkage == IR_WEAK ||
        caller->function->calls_setjmp || caller->size + callee->inst_count > LARGEST_CALLER)
        return false;
    if (ir_takes_turn(callee) && !ir_takes_turn(caller->function))
        return false;
    if (callee->is_noinline &&
        !(callee->uses_pes && callee->inst_count <= LARGEST_PLURAL &&
          pass_enabled(caller->inliner->pass, OPTIMIZE_REGIONS) && is_under_thin_set(caller, call)))
        return false;
    int64_t frame = 0;
    VEC_EACH (local, callee->locals)
        frame += (*local)->size;
    if (frame > LARGEST_FRAME)
        return false;
    if (!callee->uses_pes)
        return callee->inst_count <= LARGEST_SINGULAR;
    return callee->inst_count <= LARGEST_PLURAL ||
           (callee->object->linkage == IR_INTERNAL && summary->references == 1);
}

static IrObject *copy_object(IrModule *module, const IrObject *original)
{
    IrObject *copy = ir_object_new(module, original->storage, original->name);
    int id = copy->id;
    *copy = *original;
    copy->id = id;
    return copy;
}

typedef struct SlotMapping {
    IrModule *module;
    IrObject **objects;
    bool is_clearing;
} SlotMapping;

static void map_outgoing_slots(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    const SlotMapping *mapping = context;
    if (inst->op == IR_CALL)
        VEC_EACH (slot, inst->call->slots)
            mapping->objects[(*slot)->id] =
                mapping->is_clearing ? NULL : copy_object(mapping->module, *slot);
}

/* The call's slots become ordinary locals, which both sides name. */
static void map_objects(IrBuilder *builder, IrObject **objects, IrFunction *callee,
                        const IrCall *call)
{
    Arena *arena = builder->module->arena;
    VEC_EACH (local, callee->locals) {
        objects[(*local)->id] = copy_object(builder->module, *local);
        VEC_PUSH(arena, builder->function->locals, objects[(*local)->id]);
    }
    for (size_t i = 0; i < call->slots.count; i++) {
        IrObject *slot = objects[callee->slots.items[i]->id] = call->slots.items[i];
        slot->storage = IR_LOCAL;
        slot->name = NULL;
        slot->is_typed = slot->is_private = false;
        VEC_PUSH(arena, builder->function->locals, slot);
    }
    ir_walk(&callee->body, map_outgoing_slots, &(SlotMapping){builder->module, objects, false});
}

static void unmap_objects(IrObject **objects, IrFunction *callee)
{
    VEC_EACH (local, callee->locals)
        objects[(*local)->id] = NULL;
    VEC_EACH (slot, callee->slots)
        objects[(*slot)->id] = NULL;
    ir_walk(&callee->body, map_outgoing_slots, &(SlotMapping){NULL, objects, true});
}

static void expand(Caller *caller, IrList *list, IrInst *inst, IrFunction *callee)
{
    Inliner *inliner = caller->inliner;
    Pass *pass = inliner->pass;
    while (inliner->objects.count < (size_t)pass->module->object_count)
        VEC_PUSH(&pass->scratch, inliner->objects, NULL);
    IrBuilder builder = ir_builder_before(pass->module, caller->function, list, inst);
    IrCloning cloning = {ARENA_ARRAY(&pass->scratch, IrValue *, callee->temp_count),
                         ARENA_ARRAY(&pass->scratch, IrValue *, callee->variables.count),
                         inliner->objects.items,
                         ARENA_ARRAY(&pass->scratch, IrInst *, callee->inst_count)};
    VEC_EACH (variable, callee->variables)
        cloning.variables[(*variable)->id] =
            ir_variable(&builder, (*variable)->type, (*variable)->is_plural, (*variable)->name);
    for (size_t i = 0; i < callee->parameters.count; i++)
        cloning.temps[callee->parameters.items[i].value->id] = inst->call->arguments.items[i].value;
    if (callee->result.aggregate)
        cloning.temps[callee->result.value->id] = inst->call->result_address;
    map_objects(&builder, cloning.objects, callee, inst->call);
    ir_clone(&builder, &cloning, callee->body.first);
    unmap_objects(cloning.objects, callee);

    if (inst->dst)
        inst->dst->def = ir_write(&builder, inst->dst, cloning.variables[callee->result.value->id]);
    ir_remove(list, inst);
    caller->size += callee->inst_count;
    caller->function->uses_pes |= callee->uses_pes;
}

static IrFunction *callee_of(const IrInst *inst)
{
    return ir_callee(inst) ? ir_callee(inst)->function : NULL;
}

static void consider_call(void *context, IrList *list, IrInst *inst)
{
    Caller *caller = context;
    IrFunction *callee = callee_of(inst);
    if (callee && call_matches(inst, callee) && is_worth_inlining(caller, inst, callee))
        expand(caller, list, inst, callee);
}

static void finish_callee(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Caller *caller = context;
    IrFunction *callee = callee_of(inst);
    if (callee) {
        inline_into(caller->inliner, callee);
        caller->calls_plural |= callee->uses_pes;
    }
}

static void inline_into(Inliner *inliner, IrFunction *function)
{
    Summary *summary = &inliner->summaries[function->object->id];
    if (summary->progress != UNSEEN)
        return;
    summary->progress = OPEN;
    ir_number(function);
    Caller caller = {inliner, function, function->inst_count, false,
                     reaching_compute(&inliner->pass->scratch, function)};
    ir_walk(&function->body, finish_callee, &caller);
    if (function->uses_pes || caller.calls_plural)
        ir_walk(&function->body, consider_call, &caller);
    ir_number(function);
    summary->progress = DONE;
}

void inline_run(Pass *pass)
{
    IrModule *module = pass->module;
    Inliner inliner = {pass, ARENA_ARRAY(&pass->scratch, Summary, module->object_count), {0}};
    VEC_EACH (function, module->functions)
        ir_walk(&(*function)->body, summarize,
                &(Caller){.inliner = &inliner, .function = *function});
    VEC_EACH (function, module->functions)
        inline_into(&inliner, *function);
}
