/* Everything starts as a multiple, and walks through the module find those that may not be. */
#include "analysis/alignment.h"

#include "analysis/address.h"

#include <string.h>

/* After so many walks, nothing that is stored or passed is trusted, which settles the rest. */
enum { WORD = 4, MOST_WALKS = 8 };

typedef struct Solver {
    FunctionAlignment *functions, *own;
    bool *odd_objects; /* singular ones that may hold such a value */
    bool changed;
} Solver;

bool alignment_is_whole(const FunctionAlignment *alignment, const IrValue *value)
{
    if (!ir_type_is_integer(value->type))
        return false;
    switch (value->kind) {
    case IR_CONSTANT: return value->integer % WORD == 0;
    case IR_ADDRESS: return true; /* every object in PE memory starts on a word */
    case IR_TEMP: return !alignment->odd_temps[value->id];
    case IR_VARIABLE: return !value->is_plural && !alignment->odd_variables[value->id];
    default: return false;
    }
}

static void spoil(Solver *solver, bool *is_odd)
{
    solver->changed |= !*is_odd;
    *is_odd = true;
}

static void spoil_parameters(Solver *solver, const IrFunction *function)
{
    VEC_EACH (parameter, function->parameters)
        spoil(solver, &solver->functions[function->object->id].odd_temps[parameter->value->id]);
}

static bool returns_whole(const Solver *solver, const IrInst *call)
{
    static const char *const allocators[] = {"p_malloc", "p_calloc", "p_realloc"};
    const IrObject *callee = ir_callee(call);
    const IrFunction *function = callee ? callee->function : NULL;
    if (function)
        return callee->linkage == IR_INTERNAL && function->result.value &&
               function->result.value->type == call->dst->type &&
               alignment_is_whole(&solver->functions[callee->id], function->result.value);
    for (size_t i = 0; callee && call->call->is_library && i < COUNT_OF(allocators); i++)
        if (strcmp(callee->name, allocators[i]) == 0)
            return true;
    return false;
}

/* An object is followed only if it is nothing but longs, such as pointers to plural data. */
static bool is_long_of(const IrInst *access, const IrAddress *address)
{
    return address_access_type(access) == IR_I64 && address->from_object % 8 == 0 &&
           address->stride % 8 == 0;
}

static bool loads_whole(const Solver *solver, const IrInst *load)
{
    IrAddress address = address_of(load->memory.address);
    const IrObject *object = address.object;
    return object && !object->is_plural && object->is_private && !object->image &&
           !object->relocations.count && !load->memory.is_volatile && is_long_of(load, &address) &&
           !solver->odd_objects[object->id];
}

static bool gives_whole(const Solver *solver, const IrInst *inst)
{
    bool a = inst->a && alignment_is_whole(solver->own, inst->a);
    bool b = inst->b && alignment_is_whole(solver->own, inst->b);
    switch (inst->op) {
    case IR_MOVE:
    case IR_SEXT:
    case IR_ZEXT: return a;
    case IR_ADD:
    case IR_SUB:
    case IR_OFFSET: return a && b;
    case IR_MUL:
    case IR_AND: return a || b;
    case IR_SELECT: return b && alignment_is_whole(solver->own, inst->c);
    case IR_ALLOCATE: return inst->stack.on_pe;
    case IR_LOAD: return loads_whole(solver, inst);
    case IR_CALL: return returns_whole(solver, inst);
    default: return false;
    }
}

static void pass_arguments(Solver *solver, const IrCall *call, const IrFunction *function)
{
    for (size_t i = 0; i < function->parameters.count; i++) {
        const IrValue *parameter = function->parameters.items[i].value;
        const IrValue *argument = i < call->arguments.count ? call->arguments.items[i].value : NULL;
        if (!argument || argument->type != parameter->type) {
            spoil_parameters(solver, function);
            return;
        }
        if (!alignment_is_whole(solver->own, argument))
            spoil(solver, &solver->functions[function->object->id].odd_temps[parameter->id]);
    }
}

static void visit(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Solver *solver = context;
    IR_EACH_OPERAND (operand, inst)
        if ((*operand)->kind == IR_ADDRESS && (*operand)->object->function &&
            !(inst->op == IR_CALL && operand == &inst->call->callee))
            spoil_parameters(solver, (*operand)->object->function);
    const IrObject *callee = inst->op == IR_CALL ? ir_callee(inst) : NULL;
    if (callee && callee->function)
        pass_arguments(solver, inst->call, callee->function);
    if (inst->op == IR_STORE) {
        IrAddress address = address_of(inst->memory.address);
        if (address.object &&
            !(is_long_of(inst, &address) && alignment_is_whole(solver->own, inst->memory.value)))
            spoil(solver, &solver->odd_objects[address.object->id]);
    }
    if (!inst->dst || gives_whole(solver, inst))
        return;
    /* A temp is set before its uses, so this walk sees to them. */
    if (inst->dst->kind == IR_TEMP)
        solver->own->odd_temps[inst->dst->id] = true;
    else
        spoil(solver, &solver->own->odd_variables[inst->dst->id]);
}

static void trust_nothing(Solver *solver, const IrModule *module)
{
    memset(solver->odd_objects, true, (size_t)module->object_count);
    VEC_EACH (function, module->functions) {
        spoil_parameters(solver, *function);
        VEC_EACH (variable, (*function)->variables)
            solver->functions[(*function)->object->id].odd_variables[(*variable)->id] = true;
    }
}

FunctionAlignment *alignment_compute(Arena *arena, const IrModule *module)
{
    Solver solver = {.functions = ARENA_ARRAY(arena, FunctionAlignment, module->object_count),
                     .odd_objects = ARENA_ARRAY(arena, bool, module->object_count)};
    VEC_EACH (entry, module->functions) {
        const IrFunction *function = *entry;
        solver.functions[function->object->id] =
            (FunctionAlignment){ARENA_ARRAY(arena, bool, function->temp_count),
                                ARENA_ARRAY(arena, bool, function->variables.count)};
        if (function->object->linkage != IR_INTERNAL || function->is_main ||
            function->is_constructor || function->is_destructor)
            spoil_parameters(&solver, function);
    }
    VEC_EACH (object, module->globals)
        VEC_EACH (relocation, (*object)->relocations)
            if (relocation->target->function)
                spoil_parameters(&solver, relocation->target->function);
    solver.changed = true;
    for (int walks = 0; solver.changed; walks++) {
        if (walks == MOST_WALKS)
            trust_nothing(&solver, module);
        solver.changed = false;
        VEC_EACH (function, module->functions) {
            solver.own = &solver.functions[(*function)->object->id];
            ir_walk(&(*function)->body, visit, &solver);
        }
    }
    return solver.functions;
}
