#include "passes/kernels/relays.h"

#include "ir/kernel.h"

typedef struct Finder {
    bool *is_relay, *is_called;
    const IrFunction *function;
    const IrObject *framed; /* a relay with a frame, which `function` calls */
} Finder;

/* What a waiting kernel reads must outlast the call, and the function's own ACU variables do not.
 */
static void inspect(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    const Finder *finder = context;
    bool *is_relay = &finder->is_relay[finder->function->object->id];
    *is_relay &= inst->op != IR_CALL || !ir_callee(inst) || !ir_callee(inst)->function;
    if (inst->op == IR_KERNEL)
        VEC_EACH (access, inst->kernel->accesses)
            *is_relay &= access->on_pe;
}

/* Every use must be a call that knows of the waiting kernels, and leaves them their active set. Two
   frames would lay out the same memory differently, so a caller has one relay with a frame. */
static void note_uses(void *context, IrList *list, IrInst *inst)
{
    (void)list;
    Finder *finder = context;
    IR_EACH_OPERAND (operand, inst) {
        const IrObject *object = (*operand)->kind == IR_ADDRESS ? (*operand)->object : NULL;
        if (!object || !finder->is_relay[object->id])
            continue;
        finder->is_called[object->id] = true;
        bool has_frame = object->function->frame_size;
        finder->is_relay[object->id] = inst->op == IR_CALL && operand == &inst->call->callee &&
                                       !inst->mask && !inst->call->signature &&
                                       finder->function->uses_pes &&
                                       !(has_frame && finder->framed && finder->framed != object);
        if (has_frame && finder->is_relay[object->id])
            finder->framed = object;
    }
}

bool *relays_find(Arena *arena, const IrModule *module)
{
    bool *is_relay = ARENA_ARRAY(arena, bool, module->object_count);
    bool *is_called = ARENA_ARRAY(arena, bool, module->object_count);
    VEC_EACH (entry, module->functions) {
        IrFunction *function = *entry;
        is_relay[function->object->id] =
            function->uses_pes && function->object->linkage == IR_INTERNAL &&
            !function->signature && !ir_takes_turn(function) && !function->is_main &&
            !function->is_constructor && !function->is_destructor && !function->calls_setjmp &&
            !function->moves_pe_stack;
        ir_walk(&function->body, inspect, &(Finder){is_relay, is_called, function, NULL});
    }
    VEC_EACH (object, module->globals)
        VEC_EACH (relocation, (*object)->relocations)
            is_relay[relocation->target->id] = false;
    VEC_EACH (function, module->functions)
        ir_walk(&(*function)->body, note_uses, &(Finder){is_relay, is_called, *function, NULL});
    for (int id = 0; id < module->object_count; id++)
        is_relay[id] &= is_called[id];
    return is_relay;
}
