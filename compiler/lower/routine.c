#include "lower/routine.h"

#include "lower/lowering.h"

typedef struct Copy {
    Lowering lowering;
    const char *name;
    Location location;
} Copy;

static void move_to_caller(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Copy *copy = context;
    inst->location = copy->lowering.builder.location = copy->location;
    if (inst->op == IR_LOOP)
        inst->loop.is_safe = true;
    if (inst->op == IR_CHECK && inst->check.subject) {
        const MplSubject *subject = (const void *)inst->check.subject->image;
        inst->check.subject =
            watch_subject(&copy->lowering, copy->name, 0, (MplViolation)subject->failure);
    }
}

/* The copy has its own functions, under names that no program has. The data stays libmpl's. */
static IrObject *object_in_copy(Copy *copy, const Symbol *function)
{
    IrBuilder *builder = &copy->lowering.builder;
    IrObject *object = copy->lowering.addresses[function->id]->object;
    object->name = arena_printf(builder->module->arena, "%s.%d", copy->name, object->id);
    object->is_defined = true;
    object->symbol = function;
    return object;
}

/* To a debugger, a copy that is not inlined is the call's line, and has no variables. */
static IrOutline *bare_outline(Arena *arena, Location location)
{
    IrOutline *outline = ARENA_NEW(arena, IrOutline);
    outline->scope_count = 1;
    VEC_PUSH(arena, outline->points, (IrPoint){location, ARENA_NEW(arena, IrScope)});
    return outline;
}

void lower_routine(IrModule *module, IrInst *call, const Unit *unit, const Symbol *routine)
{
    Copy copy = {.lowering = {.builder.module = module, .arena = module->arena},
                 .name = ir_callee(call)->name,
                 .location = call->location};
    Lowering *lowering = &copy.lowering;
    lowering->addresses = ARENA_ARRAY(module->arena, IrValue *, unit->symbol_count);
    IrDebugging debugging = module->debugging;
    module->debugging = IR_NO_DEBUGGING;

    call->call->callee = lower_symbol_address(lowering, routine);
    for (size_t i = 0; i < lowering->pending.count; i++) {
        const Symbol *symbol = lowering->pending.items[i];
        if (!symbol->body)
            continue;
        IrObject *object = object_in_copy(&copy, symbol);
        lower_function(lowering, symbol, object);
        object->function->location = call->location;
        object->function->outline = bare_outline(module->arena, call->location);
        ir_walk(&object->function->body, move_to_caller, &copy);
    }
    module->debugging = debugging;
}
